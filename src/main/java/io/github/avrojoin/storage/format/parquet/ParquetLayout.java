package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.key.ValueRange;
import io.github.avrojoin.spec.Codec;
import io.github.avrojoin.storage.format.BatchReader;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.FileLayout;
import io.github.avrojoin.storage.format.InputFile;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.format.ScanRequest;
import io.github.avrojoin.storage.format.Slice;
import io.github.avrojoin.storage.format.StoredForm;
import io.github.avrojoin.storage.format.Zone;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * What the driver keeps of a footer. Each task reads the rest for itself.
 *
 * @param splitPoints where its row groups start
 */
record ParquetLayout(
    Schema schema,
    List<Long> splitPoints,
    String codec,
    Map<String, String> facts,
    FooterDetails details)
    implements FileLayout {
  static ParquetLayout read(
      InputFile file,
      FSDataInputStream in,
      Function<FileMetaData, Schema> schemas,
      Map<List<Object>, FooterDetails> details)
      throws IOException {
    long length = file.version().length();
    FileMetaData metadata = Footer.read(file.name(), length, in);
    try {
      Schema schema = schemas.apply(metadata);
      long leaves =
          metadata.getSchema().stream()
              .skip(1)
              .filter(element -> element.getNum_children() == 0)
              .count();
      for (RowGroup group : metadata.getRow_groups()) {
        if (group.getColumnsSize() != leaves
            || group.getNum_rows() < 0
            || group.getColumns().stream()
                .anyMatch(chunk -> !chunk.isSetMeta_data() || chunk.isSetFile_path())) {
          throw new IllegalArgumentException("a row group does not hold the file's columns");
        }
      }
      Map<String, String> facts = new LinkedHashMap<>();
      facts.put("format", "Parquet, known by its first bytes");
      facts.put("row groups", Display.number(metadata.getRow_groupsSize()));
      facts.put("written by", Objects.requireNonNullElse(metadata.getCreated_by(), "unknown"));
      FooterDetails shared = FooterDetails.of(metadata, details);
      new ParquetFile(metadata, length).keep(shared, file.path().toUri());
      return new ParquetLayout(
          schema,
          metadata.getRow_groups().stream()
              .map(group -> Footer.start(group, length))
              .distinct()
              .sorted()
              .toList(),
          metadata.getRow_groups().stream()
              .flatMap(group -> group.getColumns().stream())
              .map(chunk -> String.valueOf(chunk.getMeta_data().getCodec()))
              .findFirst()
              .orElse("SNAPPY"),
          facts,
          shared);
    } catch (RuntimeException e) {
      throw Footer.corrupt(
              file.name(), Objects.requireNonNullElse(e.getMessage(), "its schema is incomplete"))
          .because(e);
    }
  }

  @Override
  public long dataStart() {
    return Footer.MAGIC.length;
  }

  @Override
  public boolean splittable() {
    return true;
  }

  @Override
  public boolean readsBlocks() {
    return false;
  }

  @Override
  public BatchReader open(
      Slice slice, ScanRequest request, FSDataInputStream in, RejectSink rejects)
      throws IOException {
    return new ParquetReader(slice, ParquetFile.of(slice.file(), details, in), request, in);
  }

  @Override
  public boolean numbersRows() {
    return true;
  }

  @Override
  public StoredForm storedForm() {
    return StoredForm.binary(
        "parquet",
        codec,
        Stream.of(Codec.SNAPPY, Codec.ZSTANDARD, Codec.DEFLATE, Codec.NULL)
            .collect(Collectors.toMap(known -> PageCodec.of(known).name(), known -> known)));
  }

  @Override
  public FileLayout withSchema(Schema given) {
    return new ParquetLayout(given, splitPoints, codec, facts, details);
  }

  @Override
  public boolean readsTimesInAnyUnit() {
    return true;
  }

  @Override
  public Set<String> nullColumns() {
    return details.nullColumns;
  }

  @Override
  public Map<String, String> units() {
    return details.units;
  }

  @Override
  public List<Zone> zones(DataFile file, int column, Configuration conf) throws IOException {
    ParquetFile footer;
    try (FSDataInputStream in = file.open(conf)) {
      footer = ParquetFile.of(file, details, in);
    }
    Optional<ColumnStatistics> statistics = ColumnStatistics.of(column, schema, footer);
    if (statistics.isEmpty()
        || !footer.groups.stream().map(ParquetFile.Group::start).toList().equals(splitPoints)) {
      return List.of();
    }
    List<Zone> zones = new ArrayList<>();
    for (int i = 0; i < splitPoints.size(); i++) {
      ValueRange values = statistics.get().in(footer.groups.get(i));
      Slice slice =
          new Slice(
              file,
              i == 0 ? dataStart() : splitPoints.get(i),
              i + 1 < splitPoints.size() ? splitPoints.get(i + 1) : file.length());
      long rows = footer.groups.get(i).rows();
      zones.add(
          values.mayHaveValues()
              ? new Zone(
                  slice,
                  rows,
                  valueOr(values.least(), Long.MIN_VALUE),
                  valueOr(values.greatest(), Long.MAX_VALUE),
                  values.mayHaveNulls())
              : new Zone(slice, rows, Long.MAX_VALUE, Long.MIN_VALUE, true));
    }
    return zones;
  }

  private static long valueOr(ValueRange.@Nullable Bound bound, long unbounded) {
    return bound == null ? unbounded : bound.value().slice().takeLong();
  }
}
