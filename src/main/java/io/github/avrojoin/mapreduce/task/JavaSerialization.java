package io.github.avrojoin.mapreduce.task;

import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.common.fs.WorkFileStream;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Java serialization between the driver and its own tasks, which run the same jar. Nothing is
 * stored in this form.
 */
public final class JavaSerialization {
  private JavaSerialization() {}

  static byte[] toBytes(Serializable value) throws IOException {
    return toBytes(value, UnaryOperator.identity());
  }

  /** Writes what {@code replacement} gives in the place of each object. */
  static byte[] toBytes(Serializable value, UnaryOperator<Object> replacement) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out =
        new ObjectOutputStream(bytes) {
          {
            enableReplaceObject(true);
          }

          @Override
          protected Object replaceObject(Object original) {
            return replacement.apply(original);
          }
        }) {
      out.writeObject(value);
    }
    return bytes.toByteArray();
  }

  public static WorkFile write(Serializable value, Path file, Configuration conf)
      throws IOException {
    return WorkFileStream.write(file, toBytes(value), conf);
  }

  /** Reads a value and closes the stream. */
  public static <T> T read(InputStream source, Class<T> type, Configuration conf)
      throws IOException {
    return read(source, type, conf, UnaryOperator.identity());
  }

  static <T> T read(
      InputStream source, Class<T> type, Configuration conf, UnaryOperator<Object> replacement)
      throws IOException {
    try (source;
        ObjectInputStream in =
            new ObjectInputStream(new BufferedInputStream(source)) {
              {
                enableResolveObject(true);
              }

              @Override
              protected Object resolveObject(Object written) {
                return replacement.apply(written);
              }

              // A user's function may be known only to the job's class loader.
              @Override
              protected Class<?> resolveClass(ObjectStreamClass described)
                  throws IOException, ClassNotFoundException {
                try {
                  return Class.forName(described.getName(), false, conf.getClassLoader());
                } catch (ClassNotFoundException e) {
                  return super.resolveClass(described);
                }
              }
            }) {
      return type.cast(in.readObject());
    } catch (ClassNotFoundException e) {
      throw new IOException("the class " + e.getMessage() + " is not in the job's jar", e);
    }
  }
}
