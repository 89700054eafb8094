package io.github.avrojoin.mapreduce.task;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.storage.output.TaskOutputs;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;

/** Supplies the committer. Tasks write their channels themselves, through {@link TaskOutputs}. */
public final class ChannelOutputFormat extends OutputFormat<NullWritable, NullWritable> {
  @Override
  public RecordWriter<NullWritable, NullWritable> getRecordWriter(TaskAttemptContext context) {
    return new NullOutputFormat<NullWritable, NullWritable>().getRecordWriter(context);
  }

  @Override
  public void checkOutputSpecs(JobContext job) {}

  @Override
  public OutputCommitter getOutputCommitter(TaskAttemptContext context) throws IOException {
    Path folder = JobSpec.folder(context.getConfiguration());
    return FileSystems.isS3(folder)
        ? PathOutputCommitterFactory.createCommitter(folder, context)
        : new FileOutputCommitter(folder, context);
  }
}
