package io.github.avrojoin.job;

import io.github.avrojoin.row.Span;
import java.io.IOException;
import org.apache.avro.mapred.AvroValue;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** Runs the map side of a job's {@link Work}. */
public final class TableMapper
    extends Mapper<NullWritable, NullWritable, BytesWritable, AvroValue<Span>> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Task.run(
        context,
        (work, task) -> work.map(task, ((TableSplit) context.getInputSplit()).pieces(task.conf())));
  }
}
