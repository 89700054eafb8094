package io.github.avrojoin.operator.reconcile;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.RowBatcher;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.expression.Filter;
import io.github.avrojoin.data.row.AbsentFields;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.NullTests;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.value.Printer;
import io.github.avrojoin.data.value.Printers;
import io.github.avrojoin.operator.group.PartialRows;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values that a change does not give. Its last field is {@link HiddenColumn#ABSENT}.
 *
 * @param origins for each field of a change that the result takes, where in its table it comes from
 */
public record Gaps(Map<Integer, Origin> origins, @Nullable Expression deleteWhen)
    implements PartialRows {
  /** What Debezium sends for a large value that an update has not changed. */
  static final String UNAVAILABLE = "__debezium_unavailable_value";

  /** That as it prints in text, in bytes and in an array. */
  private static final Set<String> UNAVAILABLE_FORMS =
      Set.of(
          UNAVAILABLE,
          Base64.getEncoder().encodeToString(UNAVAILABLE.getBytes(UTF_8)),
          "[\"" + UNAVAILABLE + "\"]");

  /**
   * The stored fields that a column is made from.
   *
   * @param copied whether it is the one field itself
   */
  public record Origin(List<List<String>> fields, boolean copied) implements Serializable {}

  @Override
  public Finder bind(Schema rows) {
    return new Finder(this, rows);
  }

  /** Each path that it gives starts with the name of a change's column. */
  public static final class Finder implements PartialRows.Reader {
    private final Map<Integer, Origin> origins;
    private final int[] taken;
    private final List<Column> columns;
    private final @Nullable Filter deletes;
    private final @Nullable Filter deletesAlone;
    private final RowBatcher single;
    private final Selection none = new Selection();
    private final List<Printer> printers;
    private final List<Predicate<Row>> nullTests;
    private final ByteSlice value = new ByteSlice();
    private final ByteBuilder text = new ByteBuilder();

    private Finder(Gaps gaps, Schema rows) {
      origins = new TreeMap<>(gaps.origins);
      taken = origins.keySet().stream().mapToInt(Integer::intValue).toArray();
      columns = Column.of(rows);
      deletes = gaps.deleteWhen == null ? null : gaps.deleteWhen.filter(columns);
      deletesAlone = gaps.deleteWhen == null ? null : gaps.deleteWhen.filter(columns);
      single = new RowBatcher(rows, 1);
      printers = columns.stream().map(column -> Printers.of(column.type())).toList();
      nullTests = rows.getFields().stream().map(field -> NullTests.of(rows, field.pos())).toList();
    }

    /** The deletes among some changes, until this is asked again. */
    Selection deletes(Batch changes) {
      return deletes == null || changes.size() == 0 ? none : deletes.select(changes);
    }

    boolean deletes(Row change) {
      if (deletesAlone == null) {
        return false;
      }
      single.add(change.bytes());
      return deletesAlone.select(single.take()).size() > 0;
    }

    @Override
    public AbsentFields gaps(Row change) {
      AbsentFields stored = AbsentFields.read(hidden(change));
      if (stored.paths().isEmpty() && !hasUnavailable(change)) {
        return AbsentFields.NONE;
      }
      List<List<String>> gaps = new ArrayList<>();
      origins.forEach(
          (field, origin) -> {
            String name = columns.get(field).name();
            boolean leftOut =
                !stored.paths().isEmpty()
                    && origin.fields.stream().anyMatch(stored::covers)
                    && (origin.copied || nullTests.get(field).test(change));
            if (leftOut || isUnavailable(change, field)) {
              gaps.add(List.of(name));
            } else if (origin.copied && !stored.paths().isEmpty()) {
              List<String> whole = origin.fields.get(0);
              stored.paths().stream()
                  .filter(path -> AbsentFields.isWithin(path, whole))
                  .forEach(
                      path ->
                          gaps.add(
                              Stream.concat(Stream.of(name), path.stream().skip(whole.size()))
                                  .toList()));
            }
          });
      // A delete leaves nothing to the changes before it.
      return gaps.isEmpty() || deletes(change) ? AbsentFields.NONE : new AbsentFields(gaps);
    }

    private boolean hasUnavailable(Row change) {
      for (int field : taken) {
        if (isUnavailable(change, field)) {
          return true;
        }
      }
      return false;
    }

    boolean isUnavailable(Row change, int field) {
      int length = change.field(field, value).length();
      if (length <= UNAVAILABLE.length() || length > 2 * UNAVAILABLE.length()) {
        return false;
      }
      text.clear();
      printers.get(field).print(value, text);
      return UNAVAILABLE_FORMS.contains(text.toString());
    }

    private ByteSlice hidden(Row change) {
      change.from(columns.size() - 1, value).takeInt();
      return value.takeSized(new ByteSlice());
    }

    @Override
    public ByteSlice carrying(Row change, List<byte[]> earlier) {
      ByteBuilder hidden = new ByteBuilder();
      hidden(change).copyTo(hidden);
      hidden.addLong(0);
      earlier.forEach(row -> ByteSlice.of(row).copySizedTo(hidden));
      ByteBuilder row = new ByteBuilder();
      row.add(
          change.bytes().array, change.bytes().from, change.from(columns.size() - 1, value).from);
      row.addLong(1);
      hidden.slice().copySizedTo(row);
      return row.slice();
    }

    /** The changes that one is {@link #carrying}. */
    List<ByteSlice> earlier(Row change) {
      ByteSlice hidden = hidden(change);
      AbsentFields.read(hidden);
      List<ByteSlice> rows = new ArrayList<>();
      while (!hidden.isEmpty()) {
        rows.add(hidden.takeSized(new ByteSlice()));
      }
      return rows;
    }
  }
}
