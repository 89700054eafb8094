package io.github.avrojoin.mapreduce.job;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.Merger;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.jspecify.annotations.Nullable;

/**
 * Merges a reducer's input straight from the mappers' files. Hadoop's own embedded shuffle needs
 * native code under Kerberos, and after a failure tries again for as long as the JVM lives.
 */
public final class EmbeddedShuffle<K, V> implements ShuffleConsumerPlugin<K, V> {
  private @Nullable Context<K, V> context;

  @Override
  public void init(Context<K, V> given) {
    context = given;
  }

  @Override
  public RawKeyValueIterator run() throws IOException {
    try {
      return merge(requireNonNull(context));
    } catch (Throwable e) {
      EmbeddedJob.report(e);
      throw e;
    }
  }

  @SuppressWarnings("unchecked") // The job declares its classes without their types.
  private RawKeyValueIterator merge(Context<K, V> reduce) throws IOException {
    JobConf conf = reduce.getJobConf();
    List<Merger.Segment<K, V>> segments = new ArrayList<>();
    for (MapOutputFile output : reduce.getLocalMapFiles().values()) {
      segments.add(segment(output.getOutputFile(), reduce));
    }
    reduce.getCopyPhase().complete();
    return Merger.merge(
        conf,
        reduce.getLocalFS(),
        (Class<K>) conf.getMapOutputKeyClass(),
        (Class<V>) conf.getMapOutputValueClass(),
        reduce.getCodec(),
        segments,
        conf.getInt(MRJobConfig.IO_SORT_FACTOR, MRJobConfig.DEFAULT_IO_SORT_FACTOR),
        new Path(reduce.getReduceId().toString()),
        (RawComparator<K>) conf.getOutputKeyComparator(),
        reduce.getReporter(),
        /* sortSegments= */ true,
        reduce.getSpilledRecordsCounter(),
        null,
        reduce.getMergePhase(),
        TaskType.REDUCE);
  }

  /** The index has three numbers for each reducer: an offset, a raw length and a stored length. */
  private Merger.Segment<K, V> segment(Path file, Context<K, V> reduce) throws IOException {
    try (FSDataInputStream index = reduce.getLocalFS().open(file.suffix(".index"))) {
      index.seek(3L * Long.BYTES * reduce.getReduceId().getTaskID().getId());
      long offset = index.readLong();
      index.skipNBytes(Long.BYTES);
      return new Merger.Segment<>(
          reduce.getJobConf(),
          reduce.getLocalFS(),
          file,
          offset,
          index.readLong(),
          reduce.getCodec(),
          /* preserve= */ true);
    }
  }

  @Override
  public void close() {}
}
