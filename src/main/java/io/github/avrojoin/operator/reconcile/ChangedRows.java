package io.github.avrojoin.operator.reconcile;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.batch.RowBatcher;
import io.github.avrojoin.data.expression.Conversions;
import io.github.avrojoin.data.expression.ValueFault;
import io.github.avrojoin.data.key.KeyEncoder;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.AbsentFields;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.HiddenColumn;
import io.github.avrojoin.data.row.Recoder;
import io.github.avrojoin.data.row.Resolution;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.spec.Absent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Builds the row that one change makes of the row before it. */
final class ChangedRows {
  private final UpsertRows upsert;
  private final JoinSpec spec;
  private final Gaps.Finder gaps;
  private final List<Column> columns;
  private final List<Column> given;
  private final Row change;
  private final Row before;
  private final List<Field> fields = new ArrayList<>();
  private final ByteBuilder out = new ByteBuilder();
  private final ByteSlice value = new ByteSlice();

  /** {@code change} is the view of whichever change is being applied. */
  ChangedRows(UpsertRows upsert, JoinSpec spec, Gaps.Finder gaps, Row change) {
    this.upsert = upsert;
    this.spec = spec;
    this.gaps = gaps;
    this.change = change;
    Schema result = HiddenColumn.TEXT.cutFrom(spec.result());
    columns = Column.of(result);
    given = Column.of(spec.right().payload());
    before = new Row(result);
    columns.forEach(column -> fields.add(new Field(column)));
  }

  /**
   * The new row, until the next call.
   *
   * @param old null if the key has no row
   * @param asks whether a value that the change leaves out is in doubt, and is not simply kept
   */
  ByteSlice build(@Nullable ByteSlice old, boolean asks) {
    if (old != null) {
      before.wrap(old);
    }
    AbsentFields leftOut = gaps.gaps(change);
    out.clear();
    for (Field field : fields) {
      field.add(
          old == null ? null : before.field(field.column.field().pos(), field.old), leftOut, asks);
    }
    return out.slice();
  }

  /** A key that lies within a record, in either table. */
  private record InnerKey(NestedField source, Optional<NestedField> target, Recoder conversion) {}

  /** One column of the result. */
  private final class Field {
    final Column column;
    final ByteSlice old = new ByteSlice();
    private final int source;
    private final boolean isKey;
    private final @Nullable Recoder conversion;
    private final List<InnerKey> innerKeys = new ArrayList<>();
    private final Map<List<String>, Optional<NestedField>> nested = new HashMap<>();

    /** The fields of its record that the changes' record lacks. */
    private final List<List<String>> neverGiven;

    private byte @Nullable [] fallback;

    Field(Column column) {
      this.column = column;
      int position = column.field().pos();
      source = upsert.sources().get(position);
      conversion = source < 0 ? null : conversion(given.get(source).type(), column, source);
      neverGiven =
          source < 0 || upsert.absent() == Absent.NULL
              ? List.of()
              : AbsentFields.of(column.type(), given.get(source).type()).paths();
      isKey = upsert.keys().stream().anyMatch(key -> key.base().equals(List.of(position)));
      for (UpsertRows.KeyPaths key : upsert.keys()) {
        if (key.base().get(0) == position && key.base().size() + key.change().size() > 2) {
          NestedField from = new NestedField(spec.right().payload(), key.change());
          Optional<NestedField> to =
              isKey
                  ? Optional.empty()
                  : Optional.of(
                      new NestedField(column.type(), key.base().subList(1, key.base().size())));
          innerKeys.add(
              new InnerKey(
                  from,
                  to,
                  conversion(
                      from.column().type(),
                      to.map(NestedField::column).orElse(column),
                      key.change().get(0))));
        }
      }
    }

    void add(@Nullable ByteSlice old, AbsentFields leftOut, boolean asks) {
      int start = out.length();
      if (old != null && (isKey || conversion == null)) {
        old.copyTo(out);
        return;
      }
      if (conversion == null) {
        if (innerKeys.isEmpty()) {
          addFallback();
        }
      } else if (!isKey
          && !leftOut.paths().isEmpty()
          && leftOut.covers(List.of(given.get(source).name()))) {
        keep(old, asks);
      } else {
        convert(conversion, change.from(source, value), column, out);
        if (old != null && (!neverGiven.isEmpty() || !leftOut.paths().isEmpty())) {
          keepWithin(old, start, leftOut, asks);
        }
      }
      for (InnerKey key : innerKeys) {
        addKey(key, old, start);
      }
    }

    private void addFallback() {
      fallback = fallback == null ? fallbackOf(column) : fallback;
      out.add(fallback);
    }

    private void keep(@Nullable ByteSlice old, boolean asks) {
      boolean unavailable = gaps.isUnavailable(change, source);
      if (old == null && unavailable) {
        throw Problem.badData(
            Message.of(
                "The change of the key {} has {} in the column {}, but {} has no row whose value it"
                    + " could keep. To insert null, use nullif in --right-add.",
                describeKey(),
                Gaps.UNAVAILABLE,
                Display.quote(column.name()),
                spec.left().name()));
      } else if (old == null) {
        addFallback();
      } else {
        requireNoDoubt(asks && !unavailable, old, column.type(), column.name());
        old.copyTo(out);
      }
    }

    private void keepWithin(ByteSlice old, int start, AbsentFields leftOut, boolean asks) {
      List<List<String>> paths = new ArrayList<>(neverGiven);
      leftOut.paths().stream()
          .filter(path -> path.get(0).equals(given.get(source).name()))
          .forEach(path -> paths.add(path.subList(1, path.size())));
      for (List<String> path : paths) {
        NestedField field =
            nested
                .computeIfAbsent(path, names -> NestedField.named(column.type(), names))
                .orElse(null);
        ByteSlice kept = field == null ? null : field.get(old);
        if (field != null
            && kept != null
            && field.get(value.set(out.array(), start, out.length())) != null) {
          requireNoDoubt(
              asks
                  && innerKeys.stream()
                      .noneMatch(
                          key ->
                              key.target
                                  .filter(target -> target.column().equals(field.column()))
                                  .isPresent()),
              kept,
              field.column().type(),
              column.name() + "." + String.join(".", path));
          field.set(takeBack(start), kept, ChangedRows.this::fallbackOf, out);
        }
      }
    }

    /** An existing row keeps its own spelling of the key. */
    private void addKey(InnerKey key, @Nullable ByteSlice old, int start) {
      ByteSlice encoded =
          old == null ? null : key.target.map(target -> target.get(old)).orElse(null);
      if (encoded == null) {
        Column target = key.target.map(NestedField::column).orElse(column);
        ByteSlice given = key.source.get(change.bytes());
        ByteBuilder converted = new ByteBuilder();
        if (given == null) {
          converted.add(fallbackOf(target));
        } else {
          convert(key.conversion, given, target, converted);
        }
        encoded = converted.slice();
      }
      ByteSlice around = takeBack(start);
      if (key.target.isPresent()) {
        key.target
            .get()
            .set(around.isEmpty() ? null : around, encoded, ChangedRows.this::fallbackOf, out);
      } else {
        encoded.copyTo(out);
      }
    }
  }

  private ByteSlice takeBack(int start) {
    byte[] written = Arrays.copyOfRange(out.array(), start, out.length());
    out.setLength(start);
    return ByteSlice.of(written);
  }

  private void requireNoDoubt(boolean asks, ByteSlice old, Schema type, String name) {
    if (asks
        && !(type.isNullable() && old.compareWith(ByteSlice.of(Types.encodedNull(type))) == 0)) {
      throw Problem.badData(
          Message.of(
              "The change of the key {} in {} leaves out {}, which has a value.\n"
                  + "Say --absent keep to keep such values, or --absent null to erase them.",
              describeKey(),
              spec.right().name(),
              Display.quote(name)));
    }
  }

  private byte[] fallbackOf(Column column) {
    if (!column.field().hasDefaultValue() && !column.type().isNullable()) {
      throw Problem.badData(
          Message.of(
              "The new row of the key {} has no value for the column {}: {} lacks it, and it has no"
                  + " default and allows no null.",
              describeKey(),
              Display.quote(column.name()),
              spec.right().name()));
    }
    return Resolution.encodedDefault(column.field());
  }

  private Recoder conversion(Schema from, Column column, int source) {
    return Conversions.lossless(from, column.type(), upsert.valueFormats().get(source))
        .orElseThrow(
            () ->
                Problem.invalid(
                    "The column "
                        + Display.quote(column.name())
                        + " is "
                        + Types.describe(from)
                        + " in "
                        + spec.right().name()
                        + ", which cannot become the "
                        + Types.describe(column.type())
                        + " of "
                        + spec.left().name()
                        + "."));
  }

  private void convert(Recoder conversion, ByteSlice from, Column column, ByteBuilder to) {
    try {
      conversion.recode(from, to);
    } catch (ValueFault fault) {
      throw Problem.badData(
          Message.of(
              "The change of the key {} does not fit the column {} of {}: {}.",
              describeKey(),
              Display.quote(column.name()),
              spec.left().name(),
              fault.reason()));
    }
  }

  /** Gives a column that no change fills this encoded value in each new row. */
  void setFallback(int field, byte[] encoded) {
    fields.get(field).fallback = encoded;
  }

  private String describeKey() {
    return describeKey(spec, Side.RIGHT, change.bytes());
  }

  /** A row of an upsert travels with all the columns that are read of it, and so has its key. */
  static String describeKey(JoinSpec spec, Side side, ByteSlice row) {
    RowBatcher alone = new RowBatcher(spec.side(side).input(), 1);
    alone.add(row);
    Keys keys = new KeyEncoder(spec.side(side).input(), spec.side(side).key()).encode(alone.take());
    return Display.quote(spec.describe(keys.key(0, new ByteSlice())));
  }
}
