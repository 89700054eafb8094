package io.github.avrojoin.planner.bind;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.key.CellKey;
import io.github.avrojoin.data.key.KeyColumn;
import io.github.avrojoin.data.key.KeyDomain;
import io.github.avrojoin.data.key.KeyNormalization;
import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Encodings;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.operator.group.Copies;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.MatchCondition;
import io.github.avrojoin.operator.match.SideSpec;
import io.github.avrojoin.operator.reconcile.ComparedColumn;
import io.github.avrojoin.operator.reconcile.DiffRows;
import io.github.avrojoin.operator.reconcile.Fingerprint;
import io.github.avrojoin.operator.reconcile.Tolerance;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.spec.Diff;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.JoinType;
import io.github.avrojoin.storage.table.OpenTable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Plans a diff: a full join, whose pairs are compared. */
public final class DiffBinder {
  private static final String CHANGE = "change";

  private final Diff diff;
  private final PairedTables tables;
  private final boolean hasText;
  private final Set<Integer> ignoredLeft = new HashSet<>();
  private final Set<Integer> ignoredRight = new HashSet<>();

  /** The columns that are compared, by their left positions, as they lie in the two tables. */
  private final Map<Integer, ComparedColumn> compared = new LinkedHashMap<>();

  private DiffBinder(Diff diff, List<OpenTable> open) {
    this.diff = diff;
    tables = PairedTables.ofDiff(open, diff.step());
    hasText =
        open.stream()
            .anyMatch(
                table ->
                    table.source().format().takes("null")
                        && (table.request().nulls().isEmpty()
                            || table.request().nulls().contains("")));
    diff.ignore().forEach(this::ignore);
    Map<Integer, Tolerance> tolerances = new HashMap<>();
    diff.tolerances()
        .forEach((name, amount) -> tolerances.put(tolerated(name), Tolerance.parse(amount)));
    Optional<Tolerance> general = diff.tolerance().map(Tolerance::parse);
    for (int position : tables.pairs.keySet()) {
      if (isCompared(position)) {
        compared.put(
            position,
            compare(
                position,
                tolerances.getOrDefault(
                    position, general.filter(any -> isNumeric(position)).orElse(null))));
      }
    }
    if (general.isPresent() && compared.keySet().stream().noneMatch(this::isNumeric)) {
      throw Problem.invalid(
          "A tolerance needs a compared column that may hold numbers, and there is none.");
    }
  }

  public static Stage bind(Diff diff, List<OpenTable> tables) {
    DiffBinder binder = new DiffBinder(diff, tables);
    return diff.step().keys().isEmpty() ? binder.byWholeRows() : binder.byKeys();
  }

  private void ignore(String name) {
    int old = ResolvedColumn.find(name, tables.left.columns());
    int fresh = ResolvedColumn.find(name, tables.right.columns());
    if (old < 0 && fresh < 0) {
      List<String> names =
          Stream.of(tables.left, tables.right)
              .flatMap(rows -> ResolvedColumn.names(rows.columns()).stream())
              .distinct()
              .toList();
      throw Problem.invalid(Message.of("--ignore: {}", Names.missing(name, names, "The diff")));
    }
    if (tables.keys.contains(old)) {
      throw Problem.invalid(
          Message.of("--ignore cannot leave out the key {}.", Display.quote(name)));
    }
    ignoredLeft.add(old);
    ignoredRight.add(fresh);
  }

  private boolean isCompared(int position) {
    return tables.pairs.containsKey(position)
        && !tables.keys.contains(position)
        && !ignoredLeft.contains(position)
        && !ignoredRight.contains(tables.partnerOf(position));
  }

  private int tolerated(String name) {
    int position = ResolvedColumn.require(name, tables.left.columns(), tables.left.name());
    if (!isCompared(position) || !isNumeric(position)) {
      throw Problem.invalid(
          "A tolerance is for a compared column that may hold numbers, which "
              + Display.quote(name)
              + " is not.");
    }
    return position;
  }

  private boolean isNumeric(int position) {
    return Stream.of(
            tables.ref(Side.LEFT, position), tables.ref(Side.RIGHT, tables.partnerOf(position)))
        .allMatch(ref -> ref.untyped() || isNumber(ref));
  }

  private static boolean isNumber(KeyRef ref) {
    return KeyDomain.of(ref.type())
        .filter(domain -> domain == KeyDomain.NUMBER || domain == KeyDomain.FLOATING)
        .isPresent();
  }

  private ComparedColumn compare(int position, @Nullable Tolerance tolerance) {
    KeyRef old = tables.ref(Side.LEFT, position);
    KeyRef fresh = tables.ref(Side.RIGHT, tables.partnerOf(position));
    return new ComparedColumn(
        old.typed(),
        cellKey(old, fresh, tolerance != null),
        cellKey(fresh, old, tolerance != null),
        tolerance,
        old.untyped() && fresh.untyped());
  }

  private CellKey cellKey(KeyRef own, KeyRef other, boolean numeric) {
    Optional<KeyDomain> domain = KeyDomain.of(own.type());
    Optional<KeyDomain> theirs = KeyDomain.of(other.type());
    CellKey.Mode mode = CellKey.Mode.VALUE;
    Schema readAs = null;
    if (domain.isEmpty() && theirs.isEmpty()) {
      mode =
          Encodings.prefix(own.type(), other.type()).isPresent()
                  && Encodings.prefix(other.type(), own.type()).isPresent()
              ? CellKey.Mode.CONTENT
              : CellKey.Mode.NAMED_CONTENT;
    } else if (own.untyped() && other.untyped()) {
      readAs = numeric ? Types.named("long") : null;
    } else if (domain.isPresent()
        && theirs.isPresent()
        && (domain.equals(theirs) || own.untyped() || other.untyped())) {
      Schema type = Types.valueBranches(other.type()).stream().findFirst().orElse(Types.STRING);
      readAs =
          own.untyped() && (theirs.get() != KeyDomain.TEXT || Kind.of(type) == Kind.UUID_FIXED)
              ? type
              : null;
    } else if (isNumber(own) && isNumber(other)) {
      // A float is the number that it prints as, so that 1.0 equals 1.
      return new CellKey(
          new KeyColumn(own.path(), KeyNormalization.EXACT, Types.named("long"), ValueFormat.PLAIN),
          CellKey.Mode.TEXT,
          hasText);
    } else if (!own.isDateBeside(other) && !other.isDateBeside(own)) {
      // Those two are both seconds as values, so a date equals its midnight.
      mode = CellKey.Mode.TEXT;
    }
    return new CellKey(own.column(KeyNormalization.EXACT, readAs), mode, hasText);
  }

  private Stage byKeys() {
    JoinStep step = diff.step().withType(JoinType.FULL).withNullsMatch();
    JoinedRelation join =
        new JoinedRelation(
            0,
            new StepBinding(step, tables.left, tables.right, Optional.of(diff.old()), true),
            true);
    List<Integer> shown = List.copyOf(diff.rows() ? tables.pairs.keySet() : tables.keys);
    List<Integer> lefts =
        Stream.of(shown, tables.keys, compared.keySet())
            .flatMap(Collection::stream)
            .distinct()
            .sorted()
            .toList();
    List<Integer> rights = partners(lefts);
    List<ComparedColumn> columns =
        compared.values().stream()
            .map(
                column ->
                    new ComparedColumn(
                        column.name(),
                        column.old().moved(Relation.within(lefts)),
                        column.fresh().moved(Relation.within(rights)),
                        column.tolerance(),
                        column.untyped()))
            .toList();
    return join.joining(
        join.carrying(Side.LEFT, lefts, true),
        join.carrying(Side.RIGHT, rights, true),
        result(shown, diff.rows()),
        new DiffRows(
            sources(tables.keys, lefts),
            columns,
            sources(shown, lefts),
            diff.rows(),
            only(Side.LEFT),
            only(Side.RIGHT)));
  }

  private Stage byWholeRows() {
    JoinStep step = diff.step();
    boolean needsKeys =
        diff.tolerance().isPresent()
            || !diff.tolerances().isEmpty()
            || step.trimKeys()
            || step.ignoreCase()
            || step.numericKeys()
            || step.normalizeKeys()
            || step.expectMatched().isPresent()
            || Stream.of(diff.old(), step.table())
                .anyMatch(table -> !table.latest().isEmpty() || !table.earliest().isEmpty());
    if (needsKeys) {
      throw Problem.invalid(
          Message.of(
              "A tolerance, latest rows and the options for keys need keys: name them with --on."));
    }
    if (compared.isEmpty()) {
      throw Problem.invalid(
          tables.left.name()
              + " and "
              + tables.right.name()
              + " have no column in common to compare.");
    }
    StepBinding.checkPlan(step);
    List<Integer> lefts = List.copyOf(tables.pairs.keySet());
    Stage old = counted(tables.left, lefts, ComparedColumn::old);
    Stage fresh = counted(tables.right, partners(lefts), ComparedColumn::fresh);
    DiffRows rows =
        new DiffRows(
            List.of(), List.of(), sources(lefts, lefts), true, only(Side.LEFT), only(Side.RIGHT));
    return new Stage.Join(
        old,
        fresh,
        step,
        new JoinSpec(
            0,
            JoinType.FULL,
            byFingerprint(old),
            byFingerprint(fresh),
            List.of(KeyDomain.BYTES),
            result(lefts, true),
            rows,
            new MatchCondition.Equal(),
            false));
  }

  /** One of each equal row, followed by its fingerprint and its number of copies. */
  private Stage counted(
      Relation table, List<Integer> read, Function<ComparedColumn, CellKey> side) {
    Stage rows = table.reading(read);
    List<CellKey> cells =
        compared.values().stream()
            .map(side)
            .map(cell -> cell.moved(Relation.within(read)))
            .toList();
    Stage marked =
        new Stage.Project(
            rows,
            new Fingerprint(rows.schema(), cells, plus(rows.schema(), "fingerprint", "bytes")));
    return new Stage.GroupByKey(marked, new Copies(plus(marked.schema(), "copies", "long")), true);
  }

  private static Schema plus(Schema record, String name, String type) {
    List<Column> columns = new ArrayList<>(Column.of(record));
    columns.add(
        Column.of(Names.claim(name, new HashSet<>(Column.names(columns))), Types.named(type)));
    return Records.like(record, columns);
  }

  private static SideSpec byFingerprint(Stage rows) {
    int fingerprint = rows.schema().getFields().size() - 2;
    List<Integer> carried =
        IntStream.range(0, fingerprint + 2).filter(field -> field != fingerprint).boxed().toList();
    return new SideSpec(
        rows.name(),
        rows.schema(),
        KeySpec.exact(List.of(fingerprint)),
        carried,
        Records.project(rows.schema(), carried),
        false,
        false);
  }

  private List<Integer> partners(List<Integer> lefts) {
    return lefts.stream().map(tables::partnerOf).distinct().sorted().toList();
  }

  /** Where some columns lie in payloads that have {@code lefts} and their partners. */
  private List<JoinSpec.Source> sources(Collection<Integer> columns, List<Integer> lefts) {
    IntUnaryOperator inRight = Relation.within(partners(lefts));
    return columns.stream()
        .map(
            position ->
                new JoinSpec.Source(
                    Relation.within(lefts).applyAsInt(position),
                    inRight.applyAsInt(tables.partnerOf(position))))
        .toList();
  }

  private List<String> only(Side side) {
    return tables.unpaired(side).stream()
        .filter(position -> !side.pick(ignoredLeft, ignoredRight).contains(position))
        .map(position -> tables.name(side, position))
        .toList();
  }

  private Schema result(List<Integer> shown, boolean wholeRows) {
    List<String> last = wholeRows ? List.of() : DiffRows.CELL_FIELDS;
    Set<String> taken = new HashSet<>(last);
    taken.add(CHANGE);
    shown.forEach(position -> taken.add(tables.name(Side.LEFT, position)));
    List<Column> columns = new ArrayList<>(List.of(Column.of(CHANGE, Types.STRING)));
    for (int position : shown) {
      Column column =
          SharedKey.of(
              tables.left.columns().get(position).column(),
              tables.right.columns().get(tables.partnerOf(position)).column());
      columns.add(
          column.name().equals(CHANGE) || last.contains(column.name())
              ? column.renamed(Names.claim(column.name(), taken))
              : column);
    }
    last.forEach(name -> columns.add(Column.of(name, Types.nullable(Types.STRING))));
    return Records.of("avrojoin.Difference", columns);
  }
}
