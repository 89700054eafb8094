package io.github.avrojoin.planner.logical;

import static java.util.stream.Collectors.joining;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.expression.Predicates;
import io.github.avrojoin.data.key.ColumnRange;
import io.github.avrojoin.data.key.OrderColumn;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.operator.group.Grouping;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.transform.ExpressionFilter;
import io.github.avrojoin.operator.transform.RowProjection;
import io.github.avrojoin.operator.transform.RowTransform;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.storage.output.Channel;
import io.github.avrojoin.storage.table.OpenTable;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/**
 * One step of a plan, which is a tree of these plain values. A command builds the tree, and one
 * runner cuts it into jobs.
 */
public sealed interface Stage {
  /** The record of the rows that it gives. */
  Schema schema();

  List<Stage> inputs();

  /** What messages call its rows. */
  default String name() {
    return inputs().stream().map(Stage::name).collect(joining(" + "));
  }

  /** The table that gives its rows, if it needs no job of its own. */
  default Optional<SourceTable> asTable() {
    return Optional.empty();
  }

  /** The stages of this tree, each after those below it. */
  default List<Stage> all() {
    return Stream.concat(inputs().stream().flatMap(input -> input.all().stream()), Stream.of(this))
        .toList();
  }

  /** The scans among those. */
  default List<Scan> scans() {
    return all().stream().filter(Scan.class::isInstance).map(Scan.class::cast).toList();
  }

  /** The joins among those. */
  default List<Join> joins() {
    return all().stream().filter(Join.class::isInstance).map(Join.class::cast).toList();
  }

  /** The rows of a table that meet its conditions, with all their columns. */
  static Stage reading(OpenTable table) {
    return reading(table, table.source().scan().columns(), List.of());
  }

  /**
   * The same, with these columns, whose positions ascend. A reader may skip rows by {@code hints}
   * too.
   */
  static Stage reading(OpenTable table, List<Integer> columns, List<ColumnRange> hints) {
    List<Expression> conditions = table.conditions();
    List<Integer> read =
        Stream.concat(
                columns.stream(),
                conditions.stream().flatMap(condition -> condition.fields().stream()))
            .distinct()
            .sorted()
            .toList();
    Stage stage =
        new Scan(
            table.source(),
            read,
            Stream.concat(
                    conditions.stream()
                        .flatMap(
                            condition ->
                                Predicates.of(condition, table.source().columns()).stream()),
                    hints.stream())
                .toList());
    if (!conditions.isEmpty()) {
      stage =
          new Filter(
              stage,
              new ExpressionFilter(
                  stage.schema(),
                  conditions.stream().map(condition -> condition.moved(read::indexOf)).toList(),
                  false));
    }
    return read.size() == columns.size()
        ? stage
        : new Project(
            stage, new RowProjection(stage.schema(), columns.stream().map(read::indexOf).toList()));
  }

  /**
   * Reads a table.
   *
   * @param predicates by which readers may skip rows; a {@link Filter} drops the rest
   */
  record Scan(SourceTable table, List<Integer> columns, List<ColumnRange> predicates)
      implements Stage {
    @Override
    public Schema schema() {
      return Records.project(table.schema(), columns);
    }

    @Override
    public List<Stage> inputs() {
      return List.of();
    }

    @Override
    public String name() {
      return table.name();
    }

    @Override
    public Optional<SourceTable> asTable() {
      return Optional.of(table.withScan(table.scan().of(columns, predicates)));
    }
  }

  /** A stage with one input. */
  sealed interface Unary extends Stage {
    Stage input();

    @Override
    default Schema schema() {
      return input().schema();
    }

    @Override
    default List<Stage> inputs() {
      return List.of(input());
    }
  }

  /** Works on each row alone, and so runs within the task before or after it. */
  sealed interface RowStage extends Unary {
    RowTransform transform();

    @Override
    default Schema schema() {
      return transform().output();
    }

    @Override
    default Optional<SourceTable> asTable() {
      return input().asTable().map(this::applyTo);
    }

    default SourceTable applyTo(SourceTable table) {
      return table.withScan(table.scan().then(transform()));
    }
  }

  /** Drops the rows that fail a condition. */
  record Filter(Stage input, RowTransform transform) implements RowStage {}

  /** Keeps, renames, computes or converts columns. */
  record Project(Stage input, RowTransform transform) implements RowStage {}

  /** Gives a row for each element of an array. It follows a scan, with no job between. */
  record Unnest(Stage input, RowTransform transform) implements RowStage {}

  /**
   * Joins two inputs. Its strategy is chosen when they exist.
   *
   * @param options what the request asks of its plan and its result
   */
  record Join(Stage left, Stage right, JoinStep options, JoinSpec spec) implements Stage {
    @Override
    public Schema schema() {
      return spec.result();
    }

    @Override
    public List<Stage> inputs() {
      return List.of(left, right);
    }

    public Stage input(Side side) {
      return side.pick(left, right);
    }

    /** This join, after those that feed its left side directly. They may share a pass. */
    public List<Join> chain() {
      return Stream.concat(
              left instanceof Join before ? before.chain().stream() : Stream.empty(),
              Stream.of(this))
          .toList();
    }
  }

  /**
   * Brings the rows of each key down to one.
   *
   * @param supersedes whether the rows that it leaves out count against their table
   */
  record GroupByKey(Stage input, Grouping grouping, boolean supersedes) implements Unary {
    @Override
    public Schema schema() {
      return grouping.output();
    }
  }

  /**
   * An order of rows, and how many of the first are kept.
   *
   * @param inInputOrder whether ties keep the order of a table's files, and do not go by their
   *     bytes
   */
  record Order(List<OrderColumn> columns, boolean inInputOrder, long limit)
      implements Serializable {
    public String description() {
      return Stream.of(
              columns.isEmpty()
                  ? ""
                  : "sort by "
                      + columns.stream()
                          .map(column -> column.name() + (column.descending() ? " desc" : ""))
                          .collect(joining(", ")),
              limit == Long.MAX_VALUE ? "" : "limit to " + Display.count(limit, "row"))
          .filter(part -> !part.isEmpty())
          .collect(joining(" and "));
    }
  }

  /** Sorts rows, and keeps the first. */
  record Sort(Stage input, Order order) implements Unary {}

  /**
   * Brings the rows of each key together, in so many sorted buckets.
   *
   * @param key the positions of its columns
   */
  record Bucketing(Stage input, List<Integer> key, int buckets) implements Unary {}

  /** Writes the result, and the rows that are set aside anywhere below it. It is the root. */
  record Write(Stage input, Map<String, Channel> channels) implements Unary {}
}
