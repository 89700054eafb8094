package io.github.avrojoin.planner.bind;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.expression.ValueType;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.operator.transform.Unnesting;
import io.github.avrojoin.planner.logical.Stage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/**
 * A row for each element of an array.
 *
 * @param array the position of the array in the input, which the element takes
 */
record UnnestedRelation(Relation input, int array, String typed, List<ResolvedColumn> columns)
    implements Relation {
  /** The rows with an array's elements, or with a record's fields as last columns. */
  static Relation of(Relation rows, String typed) {
    KeyRef ref = KeyRef.resolve(typed, rows);
    Schema type = Types.valueType(ref.type());
    if (Kind.of(type) == Kind.RECORD) {
      return with(rows, type.getFields().stream().map(ref::inner).toList(), typed);
    }
    if (Kind.of(type) != Kind.ARRAY) {
      throw Problem.invalid(
          Message.of("--unnest needs an array or a record, which {} is not.", ref));
    }
    boolean isColumn = ref.path().size() == 1;
    Relation input = isColumn ? rows : with(rows, List.of(ref), typed);
    int array = isColumn ? ref.path().get(0) : rows.columns().size();
    List<ResolvedColumn> columns = new ArrayList<>(input.columns());
    ResolvedColumn whole = columns.get(array);
    columns.set(
        array,
        whole.as(
            Column.of(whole.column().name(), ValueType.of(type.getElementType()).columnType())));
    return new UnnestedRelation(input, array, typed, columns);
  }

  private static Relation with(Relation rows, List<KeyRef> fields, String typed) {
    List<ProjectedRelation.Item> items = ProjectedRelation.Item.allOf(rows);
    Set<String> taken = new HashSet<>(ResolvedColumn.names(rows.columns()));
    for (KeyRef field : fields) {
      ProjectedRelation.Item item = ProjectedRelation.Item.of(rows, field);
      if (!taken.add(item.name())) {
        throw Problem.invalid(
            Message.of(
                "--unnest {} would give {} a second column {}.\n"
                    + "Reach it by its path instead, as in --select NEW={}.",
                Display.visible(typed),
                Display.visible(rows.name()),
                Display.quote(item.name()),
                Display.visible(field.typed())));
      }
      items.add(item);
    }
    return new ProjectedRelation(rows, items);
  }

  @Override
  public String name() {
    return input.name();
  }

  @Override
  public Relation prefiltered(Expression condition, boolean evaluate) {
    return condition.fields().contains(array)
        ? this
        : new UnnestedRelation(input.prefiltered(condition, evaluate), array, typed, columns);
  }

  @Override
  public Stage stage(List<Pick> wanted) {
    List<Integer> given = Relation.needed(wanted, Stream.of(array));
    Stage rows = input.reading(given);
    Schema output =
        Records.like(
            rows.schema(), given.stream().map(position -> columns.get(position).column()).toList());
    return Relation.picking(
        wanted,
        new Stage.Unnest(rows, new Unnesting(rows.schema(), given.indexOf(array), output, typed)),
        given);
  }
}
