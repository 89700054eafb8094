package io.github.avrojoin.cli.example;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapTask;

/** Keeps the bytes that the job's own serializer makes of each shuffled value. */
public final class ShuffleSpy<K, V> extends MapTask.MapOutputBuffer<K, V> {
  static final Queue<byte[]> VALUES = new ConcurrentLinkedQueue<>();

  private Serializer<V> serializer;

  @Override
  @SuppressWarnings("unchecked")
  public void init(MapOutputCollector.Context context) throws IOException, ClassNotFoundException {
    super.init(context);
    JobConf conf = context.getJobConf();
    serializer =
        new SerializationFactory(conf).getSerializer((Class<V>) conf.getMapOutputValueClass());
  }

  @Override
  public synchronized void collect(K key, V value, int partition) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    serializer.open(bytes);
    serializer.serialize(value);
    serializer.close();
    VALUES.add(bytes.toByteArray());
    super.collect(key, value, partition);
  }
}
