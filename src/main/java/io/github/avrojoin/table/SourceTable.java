package io.github.avrojoin.table;

import io.github.avrojoin.format.DataFile;
import io.github.avrojoin.format.avro.AvroLayout;
import io.github.avrojoin.row.Column;
import java.util.List;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.Path;

/**
 * A table whose files have been found and described.
 *
 * @param name what messages call it
 * @param roots the files and folders that its paths name
 * @param links the symbolic links below those
 * @param typesUsed those of the request's types that name one of its columns
 */
public record SourceTable(
    String name,
    Scan scan,
    List<DataFile> files,
    List<Path> roots,
    List<Path> links,
    Set<String> typesUsed) {
  public Schema schema() {
    return scan.schema();
  }

  public List<Column> columns() {
    return Column.of(schema());
  }

  /** The stored size. */
  public long bytes() {
    return files.stream().mapToLong(DataFile::length).sum();
  }

  public boolean isAvro() {
    return files.stream().anyMatch(file -> file.layout() instanceof AvroLayout);
  }

  /** The same files, without the table's conditions. */
  public SourceTable unfiltered() {
    return new SourceTable(
        name,
        new Scan(schema(), scan.untyped(), scan.spelling(), List.of()),
        files,
        roots,
        links,
        typesUsed);
  }

  public SourceTable withFiles(List<DataFile> others) {
    return new SourceTable(name, scan, others, roots, links, typesUsed);
  }
}
