package io.github.avrojoin.random;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.github.avrojoin.testing.AvroFiles;
import io.github.avrojoin.testing.Csv;
import io.github.avrojoin.testing.DuckDb;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.storage.common.type.HiveDecimal;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.ListColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.MapColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.apache.parquet.avro.AvroParquetWriter;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.io.LocalOutputFile;

/**
 * Writes tables with other programs' writers, in blocks, pages, row groups and stripes of any size.
 */
final class Inputs {
  private static final Configuration HADOOP = new Configuration();

  private final Dice dice;
  private final DuckDb duckDb;
  private final Path folder;

  Inputs(Dice dice, DuckDb duckDb, Path folder) {
    this.dice = dice;
    this.duckDb = duckDb;
    this.folder = folder;
  }

  /** Where a table is, and the options that read it with its types. */
  record Input(Path path, Options options) {}

  /** Writes a file, or a folder of them, and gives DuckDB the rows under the table's name. */
  Input write(Table table) throws IOException, SQLException {
    Path json = Files.writeString(folder.resolve(table.name() + ".oracle"), table.jsonLines(true));
    duckDb.execute(
        "create table %s as from read_json('%s', format = 'newline_delimited', columns = {%s})"
            .formatted(
                table.name(),
                json,
                table.columns().stream()
                    .map(column -> column.name() + ": '" + column.type().sql + "'")
                    .collect(joining(", "))));
    String extension = "." + table.format().extension();
    Path path = folder.resolve(table.name() + extension);
    if (table.rows().size() > 5 && dice.percent(20)) {
      path = Files.createDirectory(folder.resolve(table.name()));
      int parts = dice.between(2, 3);
      for (int i = 0; i < parts; i++) {
        writeFile(
            table.part(i, parts),
            table.rows().size() * i / parts,
            path.resolve("p" + i + extension));
      }
    } else {
      writeFile(table, 0, path);
    }
    return new Input(path, options(table));
  }

  private Options options(Table table) throws IOException {
    Options options = new Options();
    if (table.format().isText()) {
      boolean untypedStrings = dice.percent(60);
      options.add(
          "types",
          table.columns().stream()
              .filter(column -> !untypedStrings || column.type() != Type.STRING)
              .map(column -> column.name() + "=" + column.type().option)
              .collect(joining(",")));
      options.flag("header");
      if (table.format() != Format.XLSX) {
        options.add("delimiter", table.format().delimiter());
        options.add("quote", '"');
      }
    } else if (table.format() == Format.JSONL) {
      options.add(
          "schema",
          Files.writeString(folder.resolve(table.name() + ".avsc"), table.schema().toString())
              .toString());
    }
    return options;
  }

  private void writeFile(Table table, int firstRow, Path file) throws IOException, SQLException {
    int rowsInBlock = Math.max(1, table.rows().size() / dice.pick(1, 1, 2, 3, 7));
    switch (table.format()) {
      case CSV, TSV ->
          Files.writeString(
              file, Csv.print(table.texts(), table.format().delimiter(), dice.percent(30)));
      case JSONL -> Files.writeString(file, table.jsonLines(false));
      case XLSX -> Workbooks.write(file, table.texts());
      case AVRO -> avro(table, file, rowsInBlock);
      case ORC -> orc(table, file, rowsInBlock);
      case PARQUET -> {
        if (dice.percent(50)) {
          parquet(table, file, rowsInBlock);
        } else {
          duckDb.execute(
              "copy (from %s order by rowid limit %s offset %s) to '%s' (row_group_size 2048, compression %s, parquet_version %s)"
                  .formatted(
                      table.name(),
                      table.rows().size(),
                      firstRow,
                      file,
                      dice.pick("uncompressed", "snappy", "zstd", "gzip", "lz4_raw", "brotli"),
                      dice.pick("v1", "v2")));
        }
      }
    }
  }

  private void avro(Table table, Path file, int rowsInBlock) throws IOException {
    try (DataFileWriter<GenericRecord> writer = AvroFiles.writer()) {
      writer
          .setCodec(CodecFactory.fromString(dice.pick("null", "deflate", "snappy")))
          .create(table.schema(), file.toFile());
      int rows = 0;
      for (GenericRecord row : table.records()) {
        writer.append(row);
        if (++rows % rowsInBlock == 0) {
          writer.sync();
        }
      }
    }
  }

  private void parquet(Table table, Path file, int rowsInBlock) throws IOException {
    Configuration conf = new Configuration(false);
    conf.setBoolean("parquet.avro.write-old-list-structure", false);
    try (var writer =
        AvroParquetWriter.<GenericRecord>builder(new LocalOutputFile(file))
            .withConf(conf)
            .withSchema(table.schema())
            .withDataModel(GenericData.get())
            .withWriterVersion(dice.pick(WriterVersion.values()))
            .withDictionaryEncoding(dice.percent(70))
            .withDictionaryPageSize(dice.pick(200, 4000, 1 << 20))
            .withPageRowCountLimit(dice.pick(7, 100, 1000, 20_000))
            .withMinRowCountForPageSizeCheck(1)
            .withRowGroupRowCountLimit(rowsInBlock)
            .build()) {
      for (GenericRecord row : table.records()) {
        writer.write(row);
      }
    }
  }

  private void orc(Table table, Path file, int rowsInBlock) throws IOException {
    TypeDescription type =
        TypeDescription.fromString(
            table.columns().stream()
                .map(column -> column.name() + ":" + column.type().orc)
                .collect(joining(",", "struct<", ">")));
    try (Writer writer =
        OrcFile.createWriter(
            new org.apache.hadoop.fs.Path(file.toUri()),
            OrcFile.writerOptions(HADOOP)
                .setSchema(type)
                .useUTCTimestamp(true)
                .bufferSize(4096)
                .compress(
                    dice.pick(CompressionKind.NONE, CompressionKind.ZLIB, CompressionKind.SNAPPY))
                .fileSystem(FileSystem.getLocal(HADOOP).getRaw()))) {
      for (int first = 0; first < table.rows().size(); first += rowsInBlock) {
        VectorizedRowBatch batch = type.createRowBatch(rowsInBlock);
        batch.size = Math.min(rowsInBlock, table.rows().size() - first);
        for (int row = 0; row < batch.size; row++) {
          for (int i = 0; i < batch.numCols; i++) {
            set(
                batch.cols[i],
                row,
                table.rows().get(first + row).get(table.columns().get(i).name()));
          }
        }
        writer.addRowBatch(batch);
        writer.writeIntermediateFooter();
      }
    }
  }

  private static void set(ColumnVector vector, int row, Object value) {
    if (row >= vector.isNull.length) {
      vector.ensureSize(2 * row + 1, true);
    }
    if (value == null) {
      vector.noNulls = false;
      vector.isNull[row] = true;
    } else if (vector instanceof LongColumnVector longs) {
      longs.vector[row] =
          value instanceof Boolean truth
              ? (truth ? 1 : 0)
              : value instanceof LocalDate date ? date.toEpochDay() : ((Number) value).longValue();
    } else if (vector instanceof DoubleColumnVector doubles) {
      doubles.vector[row] = (Double) value;
    } else if (vector instanceof DecimalColumnVector decimals) {
      decimals.set(row, HiveDecimal.create((BigDecimal) value));
    } else if (vector instanceof BytesColumnVector texts) {
      byte[] bytes = value.toString().getBytes(UTF_8);
      texts.setRef(row, bytes, 0, bytes.length);
    } else if (vector instanceof TimestampColumnVector times) {
      times.setIsUTC(true);
      times.set(row, Timestamp.from(((LocalDateTime) value).toInstant(ZoneOffset.UTC)));
    } else if (vector instanceof ListColumnVector lists) {
      lists.offsets[row] = lists.childCount;
      lists.lengths[row] = ((List<?>) value).size();
      ((List<?>) value).forEach(item -> set(lists.child, lists.childCount++, item));
    } else if (vector instanceof MapColumnVector maps) {
      maps.offsets[row] = maps.childCount;
      maps.lengths[row] = ((Map<?, ?>) value).size();
      ((Map<?, ?>) value)
          .forEach(
              (key, item) -> {
                set(maps.keys, maps.childCount, key);
                set(maps.values, maps.childCount++, item);
              });
    } else {
      int field = 0;
      for (Object item : ((Map<?, ?>) value).values()) {
        set(((StructColumnVector) vector).fields[field++], row, item);
      }
    }
  }
}
