package io.github.avrojoin.mapreduce.task;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Hands Hadoop the splits that the driver cut. Mappers pull rows straight from the files, so its
 * records only carry progress.
 */
public final class TableInputFormat extends InputFormat<NullWritable, NullWritable> {
  /**
   * Hadoop asks for the splits on the thread that submits. In the configuration they would be sent
   * to every task.
   */
  private static final ThreadLocal<List<InputSplit>> SUBMITTING = new ThreadLocal<>();

  public static void submit(Job job, List<InputSplit> splits)
      throws IOException, InterruptedException {
    SUBMITTING.set(splits);
    try {
      job.submit();
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    } finally {
      SUBMITTING.remove();
    }
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) {
    return SUBMITTING.get();
  }

  @Override
  public RecordReader<NullWritable, NullWritable> createRecordReader(
      InputSplit split, TaskAttemptContext context) {
    return new RecordReader<>() {
      @Override
      public void initialize(InputSplit same, TaskAttemptContext task) {}

      @Override
      public boolean nextKeyValue() {
        return false;
      }

      @Override
      public NullWritable getCurrentKey() {
        return NullWritable.get();
      }

      @Override
      public NullWritable getCurrentValue() {
        return NullWritable.get();
      }

      @Override
      public float getProgress() {
        return Math.min(
            1, ((TableSplit) split).bytesRead.get() / (((TableSplit) split).getLength() + 1f));
      }

      @Override
      public void close() {}
    };
  }
}
