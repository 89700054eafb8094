package io.github.avrojoin.mapreduce.task;

import io.github.avrojoin.data.row.ByteSlice;
import java.io.IOException;
import org.apache.avro.mapred.AvroValue;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Runs the map side of a job's {@link TaskLogic}. */
public final class TableMapper
    extends Mapper<NullWritable, NullWritable, BytesWritable, AvroValue<ByteSlice>> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    HadoopHost.run(context, Task.mapping());
  }
}
