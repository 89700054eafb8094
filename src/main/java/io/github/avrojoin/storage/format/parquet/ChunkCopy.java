package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.storage.format.GivenTypes;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * Copies a column chunk into another file without decompressing it. Its page indexes and Bloom
 * filter stay behind.
 */
final class ChunkCopy {
  private final GroupRows source;
  private final Nesting.Leaf from;
  private final Nesting.Leaf to;
  private final ColumnMetaData chunk;
  private final ChunkPages pages;

  /** The chunk of the source's current row group. */
  ChunkCopy(GroupRows source, Nesting.Leaf from, Nesting.Leaf to) {
    this.source = source;
    this.from = from;
    this.to = to;
    chunk = source.group().chunk(from);
    pages = source.pages(chunk);
  }

  /** Whether what is stored for a field of the source means the same in a part of another file. */
  static boolean fits(
      GroupRows source, int field, Nesting target, ValueDecoders.Calendars calendars) {
    return !hasGivenType(source.type(field))
        && areAlike(source.part(field), target, source.footer().calendars.equals(calendars));
  }

  /** Such values may be cut as they are read. */
  private static boolean hasGivenType(Schema type) {
    return Types.valueBranches(type).stream()
        .anyMatch(
            value ->
                Kind.of(value).isNested()
                    ? Types.parts(value).stream().anyMatch(ChunkCopy::hasGivenType)
                    : GivenTypes.isGiven(value));
  }

  private static boolean areAlike(Nesting a, Nesting b, boolean sameCalendars) {
    if (a instanceof Nesting.Leaf one && b instanceof Nesting.Leaf other) {
      return areAlike(one.type(), other.type(), sameCalendars);
    }
    return a.getClass() == b.getClass()
        && a.parts().size() == b.parts().size()
        && IntStream.range(0, a.parts().size())
            .allMatch(i -> areAlike(a.parts().get(i), b.parts().get(i), sameCalendars));
  }

  /**
   * Writers have several annotations for one type, so the one that avrojoin would choose counts
   * too.
   */
  private static boolean areAlike(
      SchemaElement stored, SchemaElement wanted, boolean sameCalendars) {
    if (sameCalendars
        && stored.equals(wanted)
        && !(stored.isSetLogicalType() && stored.getLogicalType().isSetUNKNOWN())) {
      return true;
    }
    Schema type = AvroSchema.of(stored);
    Kind kind = Kind.of(type);
    boolean isTime = kind == Kind.TIME || kind == Kind.TIMESTAMP || kind == Kind.LOCAL_TIMESTAMP;
    return stored.getType() == wanted.getType()
        && PlainValues.width(stored) == PlainValues.width(wanted)
        && kind != Kind.NULL
        && (sameCalendars || !(isTime || kind == Kind.DATE))
        && (!isTime || AvroSchema.perSecond(stored) == AvroSchema.perSecond(wanted))
        && (haveOneAnnotation(stored, wanted)
            || haveOneAnnotation(ParquetSchema.ofField("", type).get(0), wanted));
  }

  private static boolean haveOneAnnotation(SchemaElement a, SchemaElement b) {
    return a.getConverted_type() == b.getConverted_type()
        && Objects.equals(a.getLogicalType(), b.getLogicalType())
        && a.getScale() == b.getScale()
        && a.getPrecision() == b.getPrecision();
  }

  long bytes() {
    return chunk.getTotal_compressed_size();
  }

  /**
   * Writes the chunk, which will lie at this offset. Each page is checked by its checksum, or is
   * given one.
   */
  ColumnMetaData writeTo(OutputStream out, long offset) throws IOException {
    ColumnMetaData copy =
        new ColumnMetaData(
                chunk.getType(), chunk.getEncodings(), to.path(), chunk.getCodec(), 0, 0, 0, 0)
            .setStatistics(statistics());
    ByteBuilder head = new ByteBuilder();
    while (copy.getNum_values() < chunk.getNum_values()) {
      ChunkPages.Page page = nextPage(chunk.getNum_values() - copy.getNum_values());
      long at = offset + copy.getTotal_compressed_size();
      if (page.header().getType() == PageType.DICTIONARY_PAGE) {
        copy.setDictionary_page_offset(at);
      } else if (page.hasData()) {
        copy.setData_page_offset(copy.getData_page_offset() == 0 ? at : copy.getData_page_offset())
            .setNum_values(copy.getNum_values() + page.entries());
      }
      head.clear();
      Util.writePageHeader(page.header(), head.asStream());
      out.write(head.array(), 0, head.length());
      for (int done = 0; done < page.storedSize(); done += ChunkPages.PIECE_BYTES) {
        ByteSlice piece = piece(page, done);
        out.write(piece.array, piece.from, piece.length());
      }
      copy.setTotal_compressed_size(
          copy.getTotal_compressed_size() + head.length() + page.storedSize());
      copy.setTotal_uncompressed_size(
          copy.getTotal_uncompressed_size() + head.length() + page.size());
    }
    return copy;
  }

  /** The next page, with the header that its copy has. */
  private ChunkPages.Page nextPage(long entriesLeft) {
    try {
      ChunkPages.Page page = pages.next();
      PageHeader header = page.header();
      if (page.hasData() && (page.entries() < 0 || page.entries() > entriesLeft)) {
        throw new MalformedRowException("a page claims " + page.entries() + " values");
      }
      header.setCrc(pages.verify(page));
      if (header.isSetData_page_header()) {
        header.getData_page_header().unsetStatistics();
      }
      if (header.isSetData_page_header_v2()) {
        header.getData_page_header_v2().unsetStatistics();
      }
      return page;
    } catch (IOException | RuntimeException e) {
      throw source.fault(e);
    }
  }

  private ByteSlice piece(ChunkPages.Page page, int start) {
    try {
      return page.storedSize() <= ChunkPages.PIECE_BYTES
          ? pages.lastPiece()
          : pages.piece(page, start);
    } catch (IOException e) {
      throw source.fault(e);
    }
  }

  /** Those that hold under the order which the other file declares. */
  private Statistics statistics() {
    Statistics given = Objects.requireNonNullElse(chunk.getStatistics(), new Statistics());
    Statistics kept = new Statistics();
    if (given.isSetNull_count()) {
      kept.setNull_count(given.getNull_count());
    }
    if (isSound(given.getMin_value()) && isSound(given.getMax_value())) {
      kept.setMin_value(given.getMin_value()).setMax_value(given.getMax_value());
      if (given.isSetIs_min_value_exact()) {
        kept.setIs_min_value_exact(given.isIs_min_value_exact());
      }
      if (given.isSetIs_max_value_exact()) {
        kept.setIs_max_value_exact(given.isIs_max_value_exact());
      }
    }
    return kept;
  }

  private boolean isSound(byte @Nullable [] bound) {
    int width = PlainValues.width(from.type());
    if (bound == null
        || !source.footer().isOrdered(from)
        || (width >= 0 && bound.length != width)) {
      return false;
    }
    ByteBuffer number = ByteBuffer.wrap(bound).order(ByteOrder.LITTLE_ENDIAN);
    return switch (from.type().getType()) {
      case FLOAT -> !Float.isNaN(number.getFloat());
      case DOUBLE -> !Double.isNaN(number.getDouble());
      default -> true;
    };
  }
}
