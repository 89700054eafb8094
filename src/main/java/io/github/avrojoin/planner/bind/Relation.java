package io.github.avrojoin.planner.bind;

import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.operator.stats.InputId;
import io.github.avrojoin.operator.transform.RowProjection;
import io.github.avrojoin.planner.logical.Stage;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rows whose columns have names and types, before it is known which of those are needed. A request
 * is bound from its tables forward into these. They then become stages from the result backward, so
 * that a column which nothing uses is never read or computed.
 */
interface Relation {
  /** A column that is wanted, and the name that it is to have. */
  record Pick(int position, String name) {}

  /** What messages call its rows. */
  String name();

  List<ResolvedColumn> columns();

  Stage stage(List<Pick> wanted);

  /**
   * The same, after leaving out what it can of the rows that a later filter will drop.
   *
   * @param evaluate whether testing each row pays, and not only skipping parts of files
   */
  default Relation prefiltered(Expression condition, boolean evaluate) {
    return this;
  }

  /**
   * The inputs of its joins that have all there is to the values of some columns, the latest join
   * first.
   */
  default List<InputId> sidesWith(Set<Integer> positions) {
    return List.of();
  }

  default List<Integer> all() {
    return IntStream.range(0, columns().size()).boxed().toList();
  }

  /** The stage with these columns under their own names. */
  default Stage reading(List<Integer> positions) {
    List<ResolvedColumn> columns = columns();
    return stage(
        positions.stream()
            .map(position -> new Pick(position, columns.get(position).column().name()))
            .toList());
  }

  /** The positions of the wanted columns and of some more, ascending. A row has at least one. */
  static List<Integer> needed(List<Pick> wanted, Stream<Integer> more) {
    List<Integer> needed =
        Stream.concat(wanted.stream().map(Pick::position), more).distinct().sorted().toList();
    return needed.isEmpty() ? List.of(0) : needed;
  }

  /** Where each of some ascending positions lies among them. */
  static IntUnaryOperator within(List<Integer> positions) {
    return position -> Math.max(-1, Collections.binarySearch(positions, position));
  }

  /** The wanted columns of a stage that has those at these ascending positions. */
  static Stage picking(List<Pick> wanted, Stage input, List<Integer> has) {
    List<Column> columns = Column.of(input.schema());
    List<Integer> fields =
        wanted.stream().map(pick -> within(has).applyAsInt(pick.position())).toList();
    List<Column> picked =
        IntStream.range(0, fields.size())
            .mapToObj(i -> columns.get(fields.get(i)).renamed(wanted.get(i).name()))
            .toList();
    return picked.equals(columns) && fields.equals(fields.stream().sorted().toList())
        ? input
        : new Stage.Project(
            input, new RowProjection(input.schema(), fields, Records.like(input.schema(), picked)));
  }
}
