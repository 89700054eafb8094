package io.github.avrojoin.data.row;

import io.github.avrojoin.common.display.Display;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;

/**
 * Reconciles the schemas of one table's files. It is stricter than Avro's resolution, which ignores
 * scales and units.
 */
public final class SchemaMerge {
  private static final List<Kind> PROMOTIONS =
      List.of(Kind.INT, Kind.LONG, Kind.FLOAT, Kind.DOUBLE);

  /** Two types of one field that no promotion reconciles. */
  public static final class ConflictException extends Exception {
    private static final long serialVersionUID = 1L;

    private ConflictException(String path, Schema a, Schema b) {
      super(
          "field "
              + Display.quote(path)
              + " is "
              + Types.describe(a)
              + " in the first and "
              + Types.describe(b)
              + " in the second");
    }
  }

  private final Map<List<String>, Schema> records = new HashMap<>();

  private SchemaMerge() {}

  /**
   * A record that the rows of both can be read as: the first one's fields, then those that only the
   * second has.
   */
  public static Schema merge(Schema first, Schema second) throws ConflictException {
    return Records.of(new SchemaMerge().mergeRecords("", first, second));
  }

  /**
   * The position of the column that has this one's name, else an alias in common, else alone has
   * that name in another letter case, else -1.
   */
  public static int find(Column wanted, List<Column> own, List<Column> among) {
    int byAlias = -1;
    int byCase = -1;
    int twins = 0;
    for (int i = 0; i < among.size(); i++) {
      Column candidate = among.get(i);
      if (candidate.name().equals(wanted.name())) {
        return i;
      }
      if (byAlias < 0
          && wanted.isAliasOf(candidate)
          && !Column.names(own).contains(candidate.name())) {
        byAlias = i;
      }
      if (candidate.name().equalsIgnoreCase(wanted.name())) {
        byCase = i;
        twins++;
      }
    }
    boolean alone =
        twins == 1
            && own.stream().filter(column -> column.name().equalsIgnoreCase(wanted.name())).count()
                == 1;
    return byAlias < 0 && alone ? byCase : byAlias;
  }

  /** Whether every value of the stored type reads as the wanted one with its meaning unchanged. */
  public static boolean readsAs(Schema stored, Schema wanted) {
    try {
      new SchemaMerge().mergeTypes("", stored, wanted);
    } catch (ConflictException e) {
      return false;
    }
    return SchemaCompatibility.checkReaderWriterCompatibility(
                wanted, Schema.applyAliases(stored, wanted))
            .getType()
        == SchemaCompatibility.SchemaCompatibilityType.COMPATIBLE;
  }

  private Schema mergeRecords(String path, Schema a, Schema b) throws ConflictException {
    List<String> pair = List.of(a.getFullName(), b.getFullName());
    Schema merged = records.get(pair);
    if (merged != null) {
      return merged;
    }
    merged =
        withAliases(
            Records.withProperties(
                Schema.createRecord(a.getFullName(), a.getDoc(), null, false), a),
            a,
            b);
    records.put(pair, merged);
    List<Column> first = Column.of(a);
    List<Column> second = Column.of(b);
    List<Column> columns = new ArrayList<>();
    BitSet paired = new BitSet();
    for (Column column : first) {
      int partner = find(column, first, second);
      if (partner < 0 || paired.get(partner)) {
        columns.add(optional(column));
      } else {
        paired.set(partner);
        columns.add(mergeColumns(path, column, second.get(partner)));
      }
    }
    for (int i = paired.nextClearBit(0); i < second.size(); i = paired.nextClearBit(i + 1)) {
      columns.add(optional(second.get(i)));
    }
    Set<String> taken = new HashSet<>();
    merged.setFields(
        columns.stream()
            .map(column -> column.asField(Names.claim(column.field().name(), taken), column.type()))
            .toList());
    return merged;
  }

  private Column mergeColumns(String path, Column a, Column b) throws ConflictException {
    // Of two names, the one that lists the other as its alias is the newer.
    boolean renamed = !a.name().equals(b.name()) && b.field().aliases().contains(a.field().name());
    boolean gainsDefault =
        a.name().equals(b.name()) && !a.field().hasDefaultValue() && b.field().hasDefaultValue();
    Column kept = renamed || gainsDefault ? b : a;
    Column merged =
        kept.retyped(kept.defaultFirst(mergeTypes(path + a.name(), a.type(), b.type())));
    a.field().aliases().forEach(merged.field()::addAlias);
    b.field().aliases().forEach(merged.field()::addAlias);
    return merged;
  }

  /**
   * The column as one that some files lack. Nested ones are filled in by Avro, which needs a
   * default.
   */
  private static Column optional(Column column) {
    if (column.field().hasDefaultValue()) {
      return column;
    }
    List<Schema> branches = new ArrayList<>(List.of(Types.NULL));
    branches.addAll(Types.valueBranches(column.type()));
    return column.retyped(Schema.createUnion(branches)).nullByDefault();
  }

  private Schema mergeTypes(String path, Schema a, Schema b) throws ConflictException {
    if (a.equals(b)) {
      return a;
    }
    if (a.isUnion() || b.isUnion() || a.isNullable() || b.isNullable()) {
      return mergeUnions(path, a, b);
    }
    Kind kind = Kind.of(a);
    Kind other = Kind.of(b);
    if (PROMOTIONS.contains(kind) && PROMOTIONS.contains(other)) {
      // A float holds only seven digits of a whole number.
      return kind != other && (kind == Kind.FLOAT || other == Kind.FLOAT)
          ? Types.named("double")
          : PROMOTIONS.indexOf(kind) >= PROMOTIONS.indexOf(other) ? a : b;
    }
    if (isText(kind) && isText(other)) {
      return kind == other ? a : Types.STRING;
    }
    if ((kind == Kind.BYTES && isText(other)) || (isText(kind) && other == Kind.BYTES)) {
      return kind == Kind.BYTES ? a : b;
    }
    if (kind != other
        || a.getType() != b.getType()
        || (a.getType() == Schema.Type.FIXED && a.getFixedSize() != b.getFixedSize())) {
      throw new ConflictException(path, a, b);
    }
    return switch (kind) {
      case RECORD -> mergeRecords(path + ".", a, b);
      case ARRAY ->
          Schema.createArray(mergeTypes(path + "[]", a.getElementType(), b.getElementType()));
      case MAP -> Schema.createMap(mergeTypes(path + "[]", a.getValueType(), b.getValueType()));
      case ENUM -> {
        Set<String> symbols = new LinkedHashSet<>(EnumSymbols.of(a));
        symbols.addAll(EnumSymbols.of(b));
        yield withAliases(EnumSymbols.create(a.getFullName(), List.copyOf(symbols), a), a, b);
      }
      default -> mergeLeaves(path, a, b);
    };
  }

  private static Schema mergeLeaves(String path, Schema a, Schema b) throws ConflictException {
    boolean decimal = Kind.of(a) == Kind.DECIMAL;
    if (decimal ? Types.scale(a) != Types.scale(b) : !Types.describe(a).equals(Types.describe(b))) {
      throw new ConflictException(path, a, b);
    }
    Schema wider = decimal && Types.precision(b) > Types.precision(a) ? b : a;
    if (wider.getType() != Schema.Type.FIXED) {
      return wider;
    }
    return withAliases(
        Records.withProperties(
            Schema.createFixed(a.getFullName(), a.getDoc(), null, a.getFixedSize()), wider),
        a,
        b);
  }

  private Schema mergeUnions(String path, Schema a, Schema b) throws ConflictException {
    List<Schema> branches = new ArrayList<>(Types.branches(a));
    // A union of several types may gain another. A single type that changed is a conflict.
    boolean single = Types.valueBranches(a).size() == 1 && Types.valueBranches(b).size() == 1;
    for (Schema branch : Types.branches(b)) {
      int partner = -1;
      for (int i = 0; i < branches.size(); i++) {
        Schema candidate = branches.get(i);
        if (candidate.getFullName().equals(branch.getFullName())
            || (single && !candidate.isNullable() && !branch.isNullable())) {
          partner = i;
        }
      }
      if (partner < 0) {
        branches.add(branch);
      } else {
        branches.set(partner, mergeTypes(path, branches.get(partner), branch));
      }
    }
    return Schema.createUnion(branches);
  }

  private static boolean isText(Kind kind) {
    return kind == Kind.STRING || kind == Kind.UUID_TEXT;
  }

  /** Avro resolves named types by name, so the merged type answers to both. */
  private static Schema withAliases(Schema merged, Schema a, Schema b) {
    a.getAliases().forEach(merged::addAlias);
    if (!b.getFullName().equals(a.getFullName())) {
      merged.addAlias(b.getName(), Objects.requireNonNullElse(b.getNamespace(), ""));
    }
    return merged;
  }
}
