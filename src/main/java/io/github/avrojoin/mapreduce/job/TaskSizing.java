package io.github.avrojoin.mapreduce.job;

import io.github.avrojoin.mapreduce.task.FollowingLogic;
import io.github.avrojoin.mapreduce.task.JobSpec;
import io.github.avrojoin.planner.physical.Capacity;
import io.github.avrojoin.storage.table.SourceTable;
import java.util.function.LongUnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/** Sizes tasks to the heap and cores at hand. A setting that the user made always wins. */
public final class TaskSizing {
  private static final long MB = 1 << 20;
  private static final long LEAST_TASK_HEAP = 96 * MB;
  private static final long MOST_CLUSTER_BROADCAST = 512 * MB;
  private static final int MOST_SPLITS = 20_000;
  private static final String LOCAL_MAPS = "mapreduce.local.map.tasks.maximum";
  private static final String SPLIT_BYTES = "mapreduce.input.fileinputformat.split.";

  private TaskSizing() {}

  public static Capacity capacity(JobConf conf) {
    boolean embedded = JobSpec.isEmbedded(conf);
    long heap = Runtime.getRuntime().maxMemory();
    int slots =
        embedded
            ? conf.getInt(
                LOCAL_MAPS,
                (int)
                    Math.max(
                        1,
                        Math.min(
                            Runtime.getRuntime().availableProcessors(), heap / LEAST_TASK_HEAP)))
            : 1;
    long mapHeap = embedded ? heap / slots : containerHeap(conf, TaskType.MAP);
    long reduceHeap = embedded ? heap / slots : containerHeap(conf, TaskType.REDUCE);
    // Embedded tasks share one table, but each has its own hit counts.
    long broadcast =
        embedded
            ? heap * 2 / 5 * 12 / (10 + slots)
            : Math.min(MOST_CLUSTER_BROADCAST, Math.min(mapHeap, reduceHeap) * 2 / 5);
    return new Capacity(
        embedded,
        slots,
        mapHeap,
        reduceHeap,
        conf.getLongBytes("avrojoin.broadcast.bytes", broadcast),
        conf.getLongBytes("avrojoin.task.bytes", Math.min(mapHeap, reduceHeap) / 5));
  }

  private static long containerHeap(JobConf conf, TaskType type) {
    return JobConf.parseMaximumHeapSizeMB(conf.getTaskJavaOpts(type)) * MB;
  }

  /** A size that gives every core the same work, and lets a mapper's output fit its sort buffer. */
  static long splitBytes(
      JobRequest request, Capacity capacity, BlockMap blocks, Configuration conf) {
    long total = request.inputs.values().stream().mapToLong(SourceTable::bytes).sum();
    long wanted =
        capacity.embedded()
            ? Math.max(4 * MB, Math.min(128 * MB, total / capacity.slots() / 3))
            : blocks.largestBlock() > 0 ? blocks.largestBlock() : 256 * MB;
    if (request.expansion > 0 && capacity.embedded()) {
      wanted =
          Math.max(
              MB, Math.min(wanted, (long) (mostSortBytes(capacity) / request.expansion / 1.3)));
    }
    wanted =
        Math.max(
            Math.max(wanted, total / MOST_SPLITS),
            Math.max(request.leastSplitBytes, conf.getLongBytes(SPLIT_BYTES + "minsize", 1)));
    if (total > wanted && blocks.largestBlock() == 0) {
      long waves = (total + wanted * capacity.slots() - 1) / (wanted * capacity.slots());
      wanted = total / (waves * capacity.slots()) + 1;
    }
    return Math.max(
        1, Math.min(wanted, conf.getLongBytes(SPLIT_BYTES + "maxsize", Long.MAX_VALUE)));
  }

  private static long mostSortBytes(Capacity capacity) {
    return Math.min(capacity.mapHeap() / 4, capacity.embedded() ? 128 * MB : 1024 * MB);
  }

  static void tune(Configuration conf, JobRequest request, Capacity capacity, long largestSplit) {
    long sortBytes =
        Math.min(mostSortBytes(capacity), (long) (1.3 * request.expansion * largestSplit));
    prefer(conf, MRJobConfig.IO_SORT_MB, 1 + sortBytes / MB);
    prefer(conf, MRJobConfig.MAP_SORT_SPILL_PERCENT, 0.95);
    prefer(conf, MRJobConfig.IO_SORT_FACTOR, 64);
    // A reducer would otherwise take 70% of the whole heap, which embedded reducers share and the
    // join needs too.
    prefer(conf, MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, capacity.reduceHeap() / 3);
    prefer(conf, MRJobConfig.SHUFFLE_INPUT_BUFFER_PERCENT, 1.0);
    prefer(conf, MRJobConfig.SHUFFLE_MERGE_PERCENT, 0.9);
    prefer(conf, MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT, 1.0);
    // Version 2 makes a task's files visible one by one, so a retry could leave two attempts'
    // files.
    conf.setInt(FileOutputCommitter.FILEOUTPUTCOMMITTER_ALGORITHM_VERSION, 1);
    conf.setBoolean(FileOutputCommitter.SUCCESSFUL_JOB_OUTPUT_DIR_MARKER, false);
    // On S3 this one uploads straight from the tasks, and needs neither HDFS nor a rename.
    conf.set("fs.s3a.committer.name", "magic");
    if (capacity.embedded()) {
      // Under Kerberos, Hadoop reads an index back only with native code, and asks for a renewer of
      // tokens even where there is no YARN.
      prefer(conf, MRJobConfig.INDEX_CACHE_MEMORY_LIMIT, Integer.MAX_VALUE);
      prefer(conf, "yarn.resourcemanager.principal", "avrojoin");
      conf.setInt(LOCAL_MAPS, capacity.slots());
      prefer(conf, "mapreduce.local.reduce.tasks.maximum", capacity.slots());
      prefer(conf, MRJobConfig.TASK_PROGRESS_REPORT_INTERVAL, 250);
      prefer(conf, "io.file.buffer.size", 64 << 10);
      prefer(
          conf, MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR, EmbeddedJob.Collector.class.getName());
      prefer(conf, MRConfig.SHUFFLE_CONSUMER_PLUGIN, EmbeddedShuffle.class.getName());
    }
  }

  /** Sets a property unless the user, or the site's files, did. */
  private static void prefer(Configuration conf, String name, Object value) {
    String[] sources = conf.getPropertySources(name);
    if (sources == null || sources[sources.length - 1].endsWith("-default.xml")) {
      conf.set(name, value.toString());
    }
  }

  /**
   * The size of the next split on the threads of this process, for the bytes that are left. They
   * shrink toward the end, so that no core waits long for another, unless each becomes a file that
   * the user sees.
   */
  static LongUnaryOperator taperingSplits(
      JobRequest request, Capacity capacity, Configuration conf) {
    if (request.sink.writesFolders()) {
      long even = splitBytes(request, capacity, BlockMap.NONE, conf);
      return left -> even;
    }
    // A mapper's part of one file waits in memory for its turn.
    long most =
        request.sink.writesOneFile() && !(request.logic instanceof FollowingLogic)
            ? request.sink.result().format().format().partBytes()
            : 64 * MB;
    long least =
        Math.max(
            Math.max(MB, request.bytes() / MOST_SPLITS),
            conf.getLongBytes(SPLIT_BYTES + "minsize", 1));
    long limit = conf.getLongBytes(SPLIT_BYTES + "maxsize", Long.MAX_VALUE);
    return left ->
        Math.max(1, Math.min(limit, Math.max(least, Math.min(most, left / 2 / capacity.slots()))));
  }
}
