package io.github.avrojoin.bench.peer;

import io.github.avrojoin.bench.data.Folders;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryData;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.mapred.AvroValue;
import org.apache.avro.mapreduce.AvroJob;
import org.apache.avro.mapreduce.AvroKeyInputFormat;
import org.apache.avro.mapreduce.AvroKeyOutputFormat;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * The reduce-side inner join as the books teach it: generic records, a union as the shuffled value,
 * and a secondary sort that brings a key's right rows first.
 *
 * <p>Arguments: LEFT LEFT_KEY RIGHT RIGHT_KEY OUT.
 */
@SuppressWarnings("SameNameButDifferent") // Hadoop gives Mapper and Reducer each a Context.
public final class TextbookJoin {
  private static final String LEFT_RECORD = "textbook.left.record";
  private static final String LEFT_KEY = "textbook.left.key";
  private static final String RIGHT_KEY = "textbook.right.key";
  private static final int KEY_FIELD = 0;
  private static final int SIDE_FIELD = 1;
  private static final int RIGHT_SIDE = 0;
  private static final int LEFT_SIDE = 1;

  private TextbookJoin() {}

  public static void main(String[] args) throws Exception {
    Schema left = schemaOf(args[0]);
    Schema right = schemaOf(args[2]);
    int cores = Runtime.getRuntime().availableProcessors();
    Configuration conf = localRunnerOn(cores);
    conf.set(LEFT_RECORD, left.getFullName());
    conf.set(LEFT_KEY, args[1]);
    conf.set(RIGHT_KEY, args[3]);

    Job job = Job.getInstance(conf, "textbook join");
    AvroJob.setDataModelClass(job, GenericData.class);
    job.setInputFormatClass(AvroKeyInputFormat.class);
    FileInputFormat.setInputPaths(job, new Path(args[0]), new Path(args[2]));

    job.setMapperClass(TaggingMapper.class);
    AvroJob.setMapOutputKeySchema(job, taggedKey(right.getField(args[3]).schema()));
    AvroJob.setMapOutputValueSchema(job, Schema.createUnion(left, right));
    job.setPartitionerClass(KeyPartitioner.class);
    job.setGroupingComparatorClass(KeyGrouping.class);

    job.setReducerClass(JoiningReducer.class);
    job.setNumReduceTasks(cores);
    AvroJob.setOutputKeySchema(job, joined(left, right));
    job.setOutputFormatClass(AvroKeyOutputFormat.class);
    FileOutputFormat.setOutputPath(job, new Path(args[4]));
    FileOutputFormat.setCompressOutput(job, true);
    job.getConfiguration().set(AvroJob.CONF_OUTPUT_CODEC, "snappy");
    System.exit(job.waitForCompletion(false) ? 0 : 1);
  }

  /** By default the local runner uses one core, polls slowly and spills each map task's output. */
  private static Configuration localRunnerOn(int cores) {
    long heapPerTask = Runtime.getRuntime().maxMemory() / cores;
    var conf = new Configuration();
    conf.setInt("mapreduce.local.map.tasks.maximum", cores);
    conf.setInt("mapreduce.local.reduce.tasks.maximum", cores);
    conf.setInt("mapreduce.client.completion.pollinterval", 10);
    // Just enough for a split's rows: each map task allocates and clears a buffer of its own.
    conf.setLong("mapreduce.task.io.sort.mb", Math.min(160, (heapPerTask / 2) >> 20));
    conf.setInt("mapreduce.task.io.sort.factor", 100);
    conf.setLong("mapreduce.reduce.memory.totalbytes", heapPerTask);
    conf.setFloat("mapreduce.reduce.input.buffer.percent", 0.7f);
    conf.setInt("io.file.buffer.size", 128 * 1024);
    return conf;
  }

  private static Schema schemaOf(String folder) throws IOException {
    File first = Folders.parts(new File(folder).toPath()).get(0).toFile();
    try (var reader = new DataFileReader<>(first, new GenericDatumReader<>())) {
      return reader.getSchema();
    }
  }

  private static Schema taggedKey(Schema key) {
    return SchemaBuilder.record("TaggedKey")
        .fields()
        .name("key")
        .type(key)
        .noDefault()
        .requiredInt("side")
        .endRecord();
  }

  private static Schema joined(Schema left, Schema right) {
    List<Schema.Field> fields =
        Stream.concat(left.getFields().stream(), right.getFields().stream())
            .map(field -> new Schema.Field(field, field.schema()))
            .toList();
    return Schema.createRecord("Joined", null, "textbook", false, fields);
  }

  static final class TaggingMapper
      extends Mapper<
          AvroKey<GenericRecord>, NullWritable, AvroKey<GenericRecord>, AvroValue<GenericRecord>> {
    private final AvroKey<GenericRecord> taggedKey = new AvroKey<>();
    private final AvroValue<GenericRecord> value = new AvroValue<>();
    private int keyPosition;

    @Override
    protected void map(AvroKey<GenericRecord> input, NullWritable nothing, Context context)
        throws IOException, InterruptedException {
      GenericRecord row = input.datum();
      if (taggedKey.datum() == null) {
        learnSide(row.getSchema(), context.getConfiguration());
      }
      Object key = row.get(keyPosition);
      if (key != null) {
        taggedKey.datum().put(KEY_FIELD, key);
        value.datum(row);
        context.write(taggedKey, value);
      }
    }

    /** A task reads one file, so its first row tells the side of all. */
    private void learnSide(Schema schema, Configuration conf) {
      boolean isLeft = schema.getFullName().equals(conf.get(LEFT_RECORD));
      keyPosition = schema.getField(conf.get(isLeft ? LEFT_KEY : RIGHT_KEY)).pos();
      taggedKey.datum(new GenericData.Record(AvroJob.getMapOutputKeySchema(conf)));
      taggedKey.datum().put(SIDE_FIELD, isLeft ? LEFT_SIDE : RIGHT_SIDE);
    }
  }

  static final class KeyPartitioner
      extends Partitioner<AvroKey<GenericRecord>, AvroValue<GenericRecord>> {
    @Override
    public int getPartition(
        AvroKey<GenericRecord> key, AvroValue<GenericRecord> row, int partitions) {
      return Math.floorMod(key.datum().get(KEY_FIELD).hashCode(), partitions);
    }
  }

  /** Compares the key, which is encoded first, and ignores the side after it. */
  static final class KeyGrouping extends Configured
      implements RawComparator<AvroKey<GenericRecord>> {
    private Schema key;

    @Override
    public void setConf(Configuration conf) {
      super.setConf(conf);
      if (conf != null) {
        key = AvroJob.getMapOutputKeySchema(conf).getFields().get(KEY_FIELD).schema();
      }
    }

    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      return BinaryData.compare(a, aStart, aLength, b, bStart, bLength, key);
    }

    @Override
    public int compare(AvroKey<GenericRecord> a, AvroKey<GenericRecord> b) {
      return GenericData.get().compare(a.datum().get(KEY_FIELD), b.datum().get(KEY_FIELD), key);
    }
  }

  static final class JoiningReducer
      extends Reducer<
          AvroKey<GenericRecord>, AvroValue<GenericRecord>, AvroKey<GenericRecord>, NullWritable> {
    private final List<GenericRecord> rightRows = new ArrayList<>();
    private final AvroKey<GenericRecord> joined = new AvroKey<>();

    @Override
    protected void setup(Context context) {
      joined.datum(new GenericData.Record(AvroJob.getOutputKeySchema(context.getConfiguration())));
    }

    @Override
    protected void reduce(
        AvroKey<GenericRecord> key, Iterable<AvroValue<GenericRecord>> values, Context context)
        throws IOException, InterruptedException {
      rightRows.clear();
      for (AvroValue<GenericRecord> value : values) {
        GenericRecord row = value.datum();
        if ((Integer) key.datum().get(SIDE_FIELD) == RIGHT_SIDE) {
          // Hadoop refills the same record on each step.
          rightRows.add(GenericData.get().deepCopy(row.getSchema(), row));
          continue;
        }
        int leftWidth = copyFields(row, 0);
        for (GenericRecord right : rightRows) {
          copyFields(right, leftWidth);
          context.write(joined, NullWritable.get());
        }
      }
    }

    private int copyFields(GenericRecord row, int offset) {
      int width = row.getSchema().getFields().size();
      for (int i = 0; i < width; i++) {
        joined.datum().put(offset + i, row.get(i));
      }
      return width;
    }
  }
}
