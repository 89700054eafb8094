package io.github.avrojoin.bench.peer;

import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** The least that a MapReduce program can do: copy IN to OUT, with every default. */
public final class BareHadoopJob {
  private BareHadoopJob() {}

  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance();
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
