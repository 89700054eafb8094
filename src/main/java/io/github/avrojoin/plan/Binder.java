package io.github.avrojoin.plan;

import static java.util.stream.Collectors.joining;

import io.github.avrojoin.display.Display;
import io.github.avrojoin.key.KeyColumn;
import io.github.avrojoin.key.KeySpec;
import io.github.avrojoin.key.Side;
import io.github.avrojoin.match.JoinSpec;
import io.github.avrojoin.match.SideSpec;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.row.Column;
import io.github.avrojoin.row.Records;
import io.github.avrojoin.row.SchemaMerge;
import io.github.avrojoin.row.SpecificRows;
import io.github.avrojoin.row.Types;
import io.github.avrojoin.spec.Cardinality;
import io.github.avrojoin.spec.Combiner;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.table.OpenTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecord;

/**
 * Resolves a join's names from the first step forward, then works back from the result so that only
 * needed columns travel.
 */
public final class Binder {
  private final Join join;
  private final List<OpenTable> tables;
  private final boolean statistics;
  private final List<StepBinding> steps = new ArrayList<>();

  private Binder(Join join, List<OpenTable> tables, boolean statistics) {
    this.join = join;
    this.tables = tables;
    this.statistics = statistics;
  }

  /** The stage of the last step. The tables are the first, then that of each step. */
  public static Stage bind(Join join, List<OpenTable> tables, boolean statistics) {
    return new Binder(join, tables, statistics).bind();
  }

  private Stage bind() {
    List<ResolvedColumn> columns = ResolvedColumn.of(tables.get(0).source(), join.first().name());
    for (JoinStep step : join.steps()) {
      int index = steps.size();
      try {
        steps.add(new StepBinding(step, columns, leftName(index), tables.get(index + 1).source()));
        if (step.combiner().isPresent()
            && (index + 1 < join.steps().size()
                || !join.select().isEmpty()
                || !join.drop().isEmpty())) {
          throw Problem.invalid(
              "A combiner builds the final rows: it belongs to the last step, with no select or"
                  + " drop.");
        }
        if (step.keyOrder() && index + 1 < join.steps().size()) {
          throw Problem.invalid("Key order belongs to the last step.");
        }
      } catch (Problem e) {
        throw e.within("joins", String.valueOf(index));
      }
      columns = steps.get(index).result;
    }
    return stage(steps.size() - 1, dropped(selected(columns), columns));
  }

  private String leftName(int step) {
    return tables.subList(0, step + 1).stream().map(OpenTable::name).collect(joining(" + "));
  }

  /** A step that gives the wanted columns, from inputs that have only what it needs for them. */
  private Stage stage(int index, List<ResolvedColumn> wanted) {
    StepBinding step = steps.get(index);
    List<Integer> leftNeeded = needed(step, Side.LEFT, wanted);
    Stage left =
        index == 0
            ? Stage.reading(tables.get(0), leftNeeded)
            : stage(index - 1, leftNeeded.stream().map(step.left::get).toList());
    Stage right = Stage.reading(tables.get(index + 1), needed(step, Side.RIGHT, wanted));
    return new Stage.Join(left, right, step.step, spec(index, wanted, left, right));
  }

  private List<ResolvedColumn> selected(List<ResolvedColumn> columns) {
    if (join.select().isEmpty()) {
      return columns;
    }
    try {
      List<ResolvedColumn> selected = new ArrayList<>();
      Set<String> taken = new HashSet<>();
      for (Join.Selected choice : join.select()) {
        ResolvedColumn resolved =
            columns.get(ResolvedColumn.require(choice.column(), columns, "The result"));
        String name = choice.newName().orElse(resolved.column().name());
        if (name.isEmpty() || !taken.add(name)) {
          throw Problem.invalid(
              Message.of(
                  "--select needs names that differ and are not empty, unlike {}. Rename one with"
                      + " new=old.",
                  Display.quote(name)));
        }
        selected.add(resolved.as(resolved.column().renamed(name)));
      }
      return selected;
    } catch (Problem e) {
      throw e.within("select");
    }
  }

  private List<ResolvedColumn> dropped(
      List<ResolvedColumn> selected, List<ResolvedColumn> columns) {
    try {
      Set<Integer> gone = new HashSet<>();
      join.drop()
          .forEach(
              name ->
                  gone.add(
                      ResolvedColumn.require(
                          name,
                          selected,
                          selected.size() == columns.size() ? "The result" : "The selection")));
      if (gone.size() == selected.size()) {
        throw Problem.invalid(Message.of("--drop leaves no column."));
      }
      return all(selected).stream()
          .filter(position -> !gone.contains(position))
          .map(selected::get)
          .toList();
    } catch (Problem e) {
      throw e.within("drop");
    }
  }

  private static List<Integer> all(List<ResolvedColumn> columns) {
    return IntStream.range(0, columns.size()).boxed().toList();
  }

  private static List<Integer> carried(StepBinding step, Side side, List<ResolvedColumn> wanted) {
    boolean whole =
        step.step.combiner().isPresent()
            || side.pick(step.step.leftUnmatched(), step.step.rightUnmatched()).isPresent();
    return whole
        ? all(side.pick(step.left, step.right))
        : wanted.stream()
            .map(resolved -> side.pick(resolved.left(), resolved.right()))
            .filter(position -> position >= 0)
            .distinct()
            .sorted()
            .toList();
  }

  private static List<Integer> needed(StepBinding step, Side side, List<ResolvedColumn> wanted) {
    return Stream.concat(
            carried(step, side, wanted).stream(),
            side.pick(step.keys.left, step.keys.right).stream().map(key -> key.path().get(0)))
        .distinct()
        .sorted()
        .toList();
  }

  private JoinSpec spec(int index, List<ResolvedColumn> wanted, Stage leftInput, Stage rightInput) {
    StepBinding binding = steps.get(index);
    JoinStep step = binding.step;
    List<Integer> leftCarried = carried(binding, Side.LEFT, wanted);
    List<Integer> rightCarried = carried(binding, Side.RIGHT, wanted);
    SideSpec left = side(binding, Side.LEFT, leftInput.schema(), wanted);
    SideSpec right = side(binding, Side.RIGHT, rightInput.schema(), wanted);
    Combiner<?, ?, ?> combiner = step.combiner().orElse(null);
    if (combiner != null) {
      requireReadable(left.payload(), combiner.left(), leftInput.name());
      requireReadable(right.payload(), combiner.right(), rightInput.name());
    }
    List<JoinSpec.Source> fields =
        wanted.stream()
            .map(
                resolved ->
                    new JoinSpec.Source(
                        position(leftCarried, resolved.left()),
                        position(rightCarried, resolved.right())))
            .toList();
    return new JoinSpec(
        index,
        step.type(),
        left,
        right,
        List.copyOf(binding.keys.domains),
        combiner == null ? record(wanted) : SpecificRows.schemaOf(combiner.result()),
        combiner == null ? fields : List.of(),
        combiner,
        binding.condition,
        statistics || step.expect().isPresent() || step.expectMatched().isPresent());
  }

  private static int position(List<Integer> sorted, int column) {
    return Math.max(-1, Collections.binarySearch(sorted, column));
  }

  private static Schema record(List<ResolvedColumn> columns) {
    return Records.of("avrojoin.Joined", columns.stream().map(ResolvedColumn::column).toList());
  }

  private static SideSpec side(
      StepBinding binding, Side side, Schema input, List<ResolvedColumn> wanted) {
    JoinStep step = binding.step;
    List<Integer> arriving = needed(binding, side, wanted);
    List<KeyColumn> key =
        side.pick(binding.keys.left, binding.keys.right).stream()
            .map(part -> part.at(position(arriving, part.path().get(0))))
            .toList();
    List<Integer> carried =
        carried(binding, side, wanted).stream().map(column -> position(arriving, column)).toList();
    boolean unique =
        step.expect()
            .filter(
                expected -> expected != side.pick(Cardinality.MANY_TO_ONE, Cardinality.ONE_TO_MANY))
            .isPresent();
    String time = step.asOf().map(pair -> side.pick(pair.left(), pair.right())).orElse(null);
    return new SideSpec(
        input,
        new KeySpec(key, step.nullsMatch(), time),
        carried,
        Records.project(input, carried),
        unique,
        side.pick(step.leftUnmatched(), step.rightUnmatched()).isPresent());
  }

  /** Refuses rows that cannot be decoded as a generated class. */
  public static void requireReadable(
      Schema rows, Class<? extends SpecificRecord> type, String owner) {
    Schema wanted = SpecificRows.schemaOf(type);
    if (!SchemaMerge.readsAs(Records.of(wanted.getFullName(), Column.of(rows)), wanted)
        && !rows.equals(wanted)) {
      throw Problem.invalid(
          "The rows of "
              + owner
              + " cannot be read as "
              + type.getName()
              + ".\nThey have "
              + fields(rows)
              + "; it needs "
              + fields(wanted)
              + ".");
    }
  }

  private static String fields(Schema record) {
    return Display.list(
        Column.of(record).stream()
            .map(
                column ->
                    column.name()
                        + " "
                        + Types.describe(column.type())
                        + (column.type().isNullable() ? " or null" : ""))
            .toList());
  }
}
