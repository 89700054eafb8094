package io.github.avrojoin.mapreduce.task;

import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.mapreduce.shuffle.HadoopShuffle;
import java.io.IOException;
import org.apache.avro.mapred.AvroValue;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;

/** Runs the reduce side of a job's {@link TaskLogic}. */
public final class TableReducer
    extends Reducer<BytesWritable, AvroValue<ByteSlice>, NullWritable, NullWritable> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    HadoopHost.run(
        context,
        Task.reducing(
            context.getTaskAttemptID().getTaskID().getId(), HadoopShuffle.receiving(context)));
  }
}
