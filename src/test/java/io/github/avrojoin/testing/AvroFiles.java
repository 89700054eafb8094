package io.github.avrojoin.testing;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;

/** Writes and reads container files with stock Avro. */
public final class AvroFiles {
  private AvroFiles() {}

  /** A record schema from fields such as {@code id:'long'}: a name, then JSON in single quotes. */
  public static Schema schema(String... fields) {
    String json =
        Stream.of(fields)
            .map(field -> "{'name':'" + field.replaceFirst(":", "','type':") + "}")
            .collect(joining(",", "{'type':'record','name':'Row','fields':[", "]}"));
    return type(json);
  }

  /** A schema from JSON in single quotes. */
  public static Schema type(String json) {
    return new Schema.Parser().parse(json.replace('\'', '"'));
  }

  public static GenericRecord row(Schema schema, Object... values) {
    GenericRecord row = new GenericData.Record(schema);
    for (int i = 0; i < values.length; i++) {
      row.put(i, values[i]);
    }
    return row;
  }

  public static DataFileWriter<GenericRecord> writer() {
    return new DataFileWriter<>(new GenericDatumWriter<>());
  }

  public static void write(Path file, GenericRecord... rows) throws IOException {
    write(file, rows[0].getSchema(), List.of(rows));
  }

  /** Writes deflated blocks of a few rows each, so that even a small file can be split. */
  public static void write(Path file, Schema schema, List<GenericRecord> rows) throws IOException {
    Files.createDirectories(file.getParent());
    try (DataFileWriter<GenericRecord> writer = writer()) {
      writer.setCodec(CodecFactory.deflateCodec(1)).create(schema, file.toFile());
      for (int i = 0; i < rows.size(); i++) {
        writer.append(rows.get(i));
        if (i % 3 == 2) {
          writer.sync();
        }
      }
    }
  }

  /** The rows of a file, or of all Avro files below a folder. */
  public static List<GenericRecord> read(Path path) throws IOException {
    List<GenericRecord> rows = new ArrayList<>();
    for (Path file : files(path)) {
      try (DataFileReader<GenericRecord> reader = reader(file)) {
        reader.forEach(rows::add);
      }
    }
    return rows;
  }

  /** Each row as JSON in single quotes. */
  public static List<String> texts(Path path) throws IOException {
    return read(path).stream().map(row -> row.toString().replace('"', '\'')).toList();
  }

  public static Schema schemaOf(Path path) throws IOException {
    try (DataFileReader<GenericRecord> reader = reader(files(path).get(0))) {
      return reader.getSchema();
    }
  }

  public static DataFileReader<GenericRecord> reader(Path file) throws IOException {
    return new DataFileReader<>(file.toFile(), new GenericDatumReader<>());
  }

  public static List<Path> files(Path path) throws IOException {
    try (Stream<Path> all = Files.walk(path)) {
      return all.filter(file -> file.toString().endsWith(".avro")).sorted().toList();
    }
  }
}
