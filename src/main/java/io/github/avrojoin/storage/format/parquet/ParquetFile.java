package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.storage.format.DataFile;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.net.URI;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Type;

/** A parsed footer, which the readers of all the file's slices share. */
final class ParquetFile {
  /** Of footers as they are stored. Parsed, they take some ten times as much. */
  private static final long MOST_KEPT_BYTES = 2 << 20;

  /** However large, so many are kept: one for each table that is being read. */
  private static final int LEAST_KEPT = 4;

  private static final int BYTES_PER_CHUNK = 100;

  private record Kept(SoftReference<ParquetFile> file, long bytes) {}

  /**
   * The details are those of one listing, so that a later job never meets an earlier one's footer.
   */
  private static final Map<Map.Entry<FooterDetails, URI>, Kept> RECENT =
      new LinkedHashMap<>(16, 0.75f, true);

  private static long keptBytes;

  /**
   * A row group.
   *
   * @param start the offset by which it belongs to a slice
   * @param firstRow how many of the file's rows lie before it
   */
  record Group(RowGroup stored, long start, long firstRow) {
    long rows() {
      return stored.getNum_rows();
    }

    ColumnMetaData chunk(Nesting.Leaf leaf) {
      return stored.getColumns().get(leaf.column()).getMeta_data();
    }

    long bytes() {
      long bytes = 0;
      for (ColumnChunk column : stored.getColumns()) {
        bytes += column.getMeta_data().getTotal_compressed_size();
      }
      return bytes;
    }
  }

  final FileMetaData metadata;
  final Nesting.Group root;
  final ValueDecoders.Calendars calendars;
  final List<Group> groups = new ArrayList<>();

  ParquetFile(FileMetaData metadata, long length) {
    this.metadata = metadata;
    root = NestingParser.parse(metadata.getSchema());
    calendars = ValueDecoders.Calendars.of(metadata);
    long rows = 0;
    for (RowGroup group : metadata.getRow_groups()) {
      groups.add(new Group(group, Footer.start(group, length), rows));
      rows += group.getNum_rows();
    }
  }

  static ParquetFile of(DataFile file, FooterDetails listing, FSDataInputStream in)
      throws IOException {
    Kept kept;
    synchronized (RECENT) {
      kept = RECENT.get(Map.entry(listing, file.uri()));
    }
    ParquetFile parsed = kept == null ? null : kept.file().get();
    if (parsed == null) {
      parsed = new ParquetFile(Footer.read(file.name(), file.length(), in), file.length());
      parsed.keep(listing, file.uri());
    }
    return parsed;
  }

  /** Keeps it for the next reader, and forgets those that were used longest ago. */
  void keep(FooterDetails listing, URI uri) {
    long bytes = (groups.size() + 1L) * metadata.getSchemaSize() * BYTES_PER_CHUNK;
    synchronized (RECENT) {
      Kept replaced =
          RECENT.put(Map.entry(listing, uri), new Kept(new SoftReference<>(this), bytes));
      keptBytes += bytes - (replaced == null ? 0 : replaced.bytes());
      for (Iterator<Kept> oldest = RECENT.values().iterator();
          keptBytes > MOST_KEPT_BYTES && RECENT.size() > LEAST_KEPT; ) {
        keptBytes -= oldest.next().bytes();
        oldest.remove();
      }
    }
  }

  /**
   * Whether a column's statistics are in its type's order. Without a declared one, old writers
   * compared bytes as signed.
   */
  boolean isOrdered(Nesting.Leaf leaf) {
    return metadata.getColumn_ordersSize() > leaf.column()
        && metadata.getColumn_orders().get(leaf.column()).isSetTYPE_ORDER()
        && leaf.type().getType() != Type.INT96;
  }
}
