package io.github.avrojoin.mapreduce.task;

import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.storage.format.SharedValue;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * What many splits of a job have in common, such as their files' schemas. A split names each by its
 * number, and the tasks get them once, as a side file.
 */
public final class SharedValues {
  private static final int LEAST_SCHEMA_LENGTH = 64;

  private final Map<Object, Reference> references = new LinkedHashMap<>();

  private record Reference(int index) implements Serializable {}

  byte[] serialize(List<InputSlice> split) throws IOException {
    return JavaSerialization.toBytes(
        split.toArray(InputSlice[]::new),
        value ->
            isShared(value)
                ? references.computeIfAbsent(value, absent -> new Reference(references.size()))
                : value);
  }

  /** Avro serializes a schema as its JSON. */
  private static boolean isShared(Object value) {
    return value instanceof SharedValue
        || (value instanceof String text
            && text.length() >= LEAST_SCHEMA_LENGTH
            && text.startsWith("{"));
  }

  /** Stores the values of all the splits so far. */
  public WorkFile write(Path file, Configuration conf) throws IOException {
    return JavaSerialization.write(references.keySet().toArray(), file, conf);
  }

  static List<InputSlice> deserialize(byte[] split, Object[] values, Configuration conf)
      throws IOException {
    return List.of(
        JavaSerialization.read(
            new ByteArrayInputStream(split),
            InputSlice[].class,
            conf,
            value -> value instanceof Reference reference ? values[reference.index()] : value));
  }
}
