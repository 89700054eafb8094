package io.github.avrojoin.mapreduce.job;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.PlainLocalFileSystem;
import io.github.avrojoin.mapreduce.shuffle.EncodedData;
import io.github.avrojoin.mapreduce.shuffle.HadoopShuffle;
import io.github.avrojoin.mapreduce.task.ChannelOutputFormat;
import io.github.avrojoin.mapreduce.task.JobSpec;
import io.github.avrojoin.mapreduce.task.JobState;
import io.github.avrojoin.mapreduce.task.TableInputFormat;
import io.github.avrojoin.mapreduce.task.TableMapper;
import io.github.avrojoin.mapreduce.task.TableReducer;
import io.github.avrojoin.mapreduce.task.TableSplit;
import io.github.avrojoin.planner.physical.Capacity;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.mapreduce.AvroJob;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.security.TokenCache;

/** Builds the Hadoop job for a request. */
final class JobSubmitter {
  private JobSubmitter() {}

  static Job submit(
      JobRequest request,
      JobSpec spec,
      List<TableSplit> splits,
      Capacity capacity,
      Configuration base)
      throws IOException, InterruptedException {
    Job job = Job.getInstance(base);
    Configuration conf = job.getConfiguration();
    String prefix = conf.get(MRJobConfig.JOB_NAME, "");
    job.setJobName((prefix.isEmpty() ? "avrojoin" : prefix) + ": " + Display.visible(request.name));
    job.setInputFormatClass(TableInputFormat.class);
    job.setOutputFormatClass(ChannelOutputFormat.class);
    job.setMapperClass(TableMapper.class);
    job.setNumReduceTasks(request.reducers);
    if (request.shuffled != null) {
      job.setReducerClass(TableReducer.class);
      job.setMapOutputKeyClass(BytesWritable.class);
      job.setPartitionerClass(HadoopShuffle.ByPrefix.class);
      AvroJob.setMapOutputValueSchema(job, request.shuffled.get());
      AvroJob.setDataModelClass(job, EncodedData.class);
    }
    spec.store(conf);
    Secrets.hide(job, spec.embedded());
    TaskSizing.tune(
        conf, request, capacity, splits.stream().mapToLong(TableSplit::getLength).max().orElse(0));
    if (spec.localFolder() != null) {
      keepLocalFilesIn(spec.localFolder(), conf);
      EmbeddedJob.submit(job, JobState.of(spec.folder()), List.copyOf(splits));
    } else {
      prepareForCluster(job, request, spec);
      TableInputFormat.submit(job, List.copyOf(splits));
    }
    return job;
  }

  /** The embedded runner's own folders are shared between runs and never emptied. */
  private static void keepLocalFilesIn(String folder, Configuration conf) {
    conf.set("mapreduce.jobtracker.staging.root.dir", folder + "/staging");
    conf.set("mapreduce.jobtracker.system.dir", folder + "/system");
    conf.set(MRConfig.LOCAL_DIR, folder + "/local");
    conf.set("fs.file.impl", PlainLocalFileSystem.class.getName());
    // The cache is the whole JVM's: it may hold the stock one already, and must not hand ours to
    // the caller.
    conf.setBoolean("fs.file.impl.disable.cache", true);
  }

  private static void prepareForCluster(Job job, JobRequest request, JobSpec spec)
      throws IOException {
    if (job.getJar() == null) {
      job.setJarByClass(JobSubmitter.class);
    }
    for (int i = 0; i < spec.sideFiles().size(); i++) {
      // Hadoop keeps these in one list, cut at commas.
      job.addCacheFile(
          URI.create(
              spec.sideFiles().get(i).uri().toASCIIString().replace(",", "%2C")
                  + "#"
                  + JobSpec.sideFileLink(i)));
    }
    Stream<Path> inputs =
        request.inputs.values().stream()
            .flatMap(table -> table.files().stream())
            .map(file -> file.path().getParent());
    TokenCache.obtainTokensForNamenodes(
        job.getCredentials(),
        Stream.concat(inputs, Stream.of(new Path(spec.folder()))).distinct().toArray(Path[]::new),
        job.getConfiguration());
  }
}
