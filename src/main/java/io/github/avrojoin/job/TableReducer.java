package io.github.avrojoin.job;

import io.github.avrojoin.row.Span;
import java.io.IOException;
import org.apache.avro.mapred.AvroValue;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Reducer;

/** Runs the reduce side of a job's {@link Work}. */
public final class TableReducer
    extends Reducer<BytesWritable, AvroValue<Span>, NullWritable, NullWritable> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Task.run(
        context,
        (work, task) -> work.reduce(task, new Shuffled(context, task.shuffleTotals, task::tick)));
  }
}
