package io.github.avrojoin.planner.bind;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.expression.Builtin;
import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.expression.Node;
import io.github.avrojoin.data.row.AbsentFields;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.SchemaMerge;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.operator.reconcile.Gaps;
import io.github.avrojoin.spec.NamedExpression;
import io.github.avrojoin.storage.table.OpenTable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/**
 * Follows what the options of an upsert make of the columns of its changes, so that none is dropped
 * unasked.
 */
final class ChangeColumns {
  private final Relation changes;
  private final List<Gaps.Origin> origins = new ArrayList<>();
  private final List<List<String>> used = new ArrayList<>();
  private final AbsentFields ignored;
  private boolean hasRecordsOfArrays;

  ChangeColumns(OpenTable table, Relation changes, List<String> ignore) {
    this.changes = changes;
    Relation rows = new TableRelation(table);
    // What no file stores comes from a folder or a default, and is never left out.
    Set<String> stored =
        table.source().files().stream()
            .map(file -> file.layout().schema())
            .distinct()
            .flatMap(schema -> Column.names(Column.of(schema)).stream())
            .collect(Collectors.toSet());
    for (String name : ResolvedColumn.names(rows.columns())) {
      origins.add(
          stored.contains(name)
              ? new Gaps.Origin(List.of(List.of(name)), true)
              : new Gaps.Origin(List.of(), false));
    }
    for (String typed : table.request().unnest()) {
      unnest(KeyRef.resolve(typed, rows), rows);
      rows = UnnestedRelation.of(rows, typed);
    }
    for (NamedExpression added : table.request().add()) {
      Expression expression = Expression.parse(added.expression(), ResolvedColumn.scope(rows));
      Gaps.Origin origin = follow(expression.root(), rows);
      rows = ProjectedRelation.adding(rows, added);
      int position = ResolvedColumn.names(rows.columns()).indexOf(added.name());
      if (position < origins.size()) {
        origins.set(position, origin);
      } else {
        origins.add(origin);
      }
    }
    table.conditions().forEach(this::use);
    table
        .request()
        .filter()
        .forEach(text -> use(Expression.parse(text, ResolvedColumn.scope(changes))));
    ignored = new AbsentFields(ignore.stream().map(this::pathToIgnore).toList());
  }

  private void unnest(KeyRef ref, Relation rows) {
    Schema type = Types.valueType(ref.type());
    if (Kind.of(type) == Kind.RECORD) {
      type.getFields()
          .forEach(field -> origins.add(follow(ref.inner(field).expression().root(), rows)));
      return;
    }
    hasRecordsOfArrays |= !fieldsOf(type).isEmpty();
    if (ref.path().size() == 1) {
      origins.set(
          ref.path().get(0), new Gaps.Origin(origins.get(ref.path().get(0)).fields(), false));
    } else {
      origins.add(new Gaps.Origin(follow(ref.expression().root(), rows).fields(), false));
    }
  }

  /** Whether some changes are the records in an array. What those leave out is not known. */
  boolean hasRecordsOfArrays() {
    return hasRecordsOfArrays;
  }

  private List<String> pathToIgnore(String typed) {
    List<String> names = ResolvedColumn.names(changes.columns());
    int whole = ResolvedColumn.find(typed, changes.columns());
    if (whole >= 0) {
      return List.of(names.get(whole));
    }
    List<String> parts = List.of(typed.split("\\.", -1));
    int top = ResolvedColumn.find(parts.get(0), changes.columns());
    List<String> path =
        top < 0
            ? List.of()
            : exact(changes.columns().get(top).column(), parts.subList(1, parts.size()));
    if (path.size() < parts.size()) {
      throw Problem.invalid(Message.of("--ignore: {}", Names.missing(typed, names, changes.name())))
          .within("ignore");
    }
    return path;
  }

  /** The names of a column and of the fields that typed names lead to, as far as they do. */
  private static List<String> exact(Column top, List<String> typed) {
    List<String> path = new ArrayList<>(List.of(top.name()));
    Column column = top;
    for (String name : typed) {
      List<Column> fields = fieldsOf(column.type());
      int field = Names.find(name, Column.names(fields));
      if (field < 0) {
        break;
      }
      column = fields.get(field);
      path.add(column.name());
    }
    return path;
  }

  /** Those of a record, or of the records in an array or map. */
  private static List<Column> fieldsOf(Schema type) {
    Schema value = Types.valueType(type);
    return switch (Kind.of(value)) {
      case RECORD -> Column.of(value);
      case ARRAY, MAP -> fieldsOf(Types.parts(value).get(0));
      default -> List.of();
    };
  }

  /** Notes what an expression uses, and gives the stored fields behind that. */
  private Gaps.Origin follow(Node node, Relation rows) {
    List<String> inner = new ArrayList<>();
    Node at = node;
    while (at instanceof Node.Call call
        && call.callee() == Builtin.FIELD
        && call.arguments().get(1) instanceof Node.Literal name) {
      inner.add(0, name.text());
      at = call.arguments().get(0);
    }
    if (at instanceof Node.Field field) {
      List<String> path = exact(rows.columns().get(field.position()).column(), inner);
      used.add(path);
      Gaps.Origin whole = origins.get(field.position());
      return !whole.copied()
          ? whole
          : new Gaps.Origin(
              List.of(
                  Stream.concat(whole.fields().get(0).stream(), path.stream().skip(1)).toList()),
              path.size() > inner.size());
    }
    List<Node> arguments = at instanceof Node.Call call ? call.arguments() : List.of();
    return new Gaps.Origin(
        arguments.stream().flatMap(argument -> follow(argument, rows).fields().stream()).toList(),
        false);
  }

  void use(Expression expression) {
    follow(expression.root(), changes);
  }

  void use(KeyRef ref) {
    used.add(
        Stream.concat(Stream.of(ref.top().column().name()), ref.fieldNames().stream()).toList());
  }

  Gaps.Origin origin(int position) {
    return origins.get(position);
  }

  boolean ignores(int position) {
    return ignored.covers(List.of(changes.columns().get(position).column().name()));
  }

  /**
   * Refuses what the result would drop.
   *
   * @param targets the column of the result that each position of the changes fills
   * @param unfilled the base's columns that nothing fills
   */
  void requireAllUsed(Map<Integer, Column> targets, List<String> unfilled, String base) {
    List<List<String>> dropped = new ArrayList<>();
    for (int position : changes.all()) {
      Column column = changes.columns().get(position).column();
      List<String> path = List.of(column.name());
      Column target = targets.get(position);
      if (target != null) {
        findExtra(path, column.type(), target.type(), new HashSet<>(), dropped);
        refuseIgnoredWithin(column, target);
      } else if (used.stream().noneMatch(each -> each.get(0).equals(column.name()))) {
        dropped.add(path);
      } else {
        findMeant(path, column.type(), unfilled, new HashSet<>(), dropped);
      }
    }
    List<String> names =
        dropped.stream()
            .filter(path -> !ignored.covers(path) && !used.contains(path))
            .map(path -> String.join(".", path))
            .toList();
    if (!names.isEmpty()) {
      throw Problem.invalid(
          Message.of(
              "{} has {} that {} lacks and no option uses: {}.\n"
                  + "Take a column in with --add-columns, give it to one of the base with"
                  + " --right-add NAME=COLUMN, or leave it out with --ignore.",
              Display.visible(changes.name()),
              Display.count(names.size(), "column"),
              Display.visible(base),
              Display.list(names)));
    }
  }

  private void refuseIgnoredWithin(Column column, Column target) {
    for (List<String> path : ignored.paths()) {
      if (path.get(0).equals(column.name())
          && exact(target, path.subList(1, path.size())).size() == path.size()) {
        throw Problem.invalid(
                Message.of(
                    "--ignore cannot leave out {}, since the result takes {} whole.",
                    Display.quote(String.join(".", path)),
                    Display.quote(column.name())))
            .within("ignore");
      }
    }
  }

  /** The fields of a nested value that its column in the result lacks. */
  static void findExtra(
      List<String> path, Schema from, Schema to, Set<Schema> seen, List<List<String>> found) {
    List<Column> wanted = fieldsOf(to);
    if (wanted.isEmpty() || !seen.add(from)) {
      return;
    }
    List<Column> given = fieldsOf(from);
    Map<Integer, Column> targets = new HashMap<>();
    wanted.forEach(target -> targets.put(SchemaMerge.find(target, wanted, given), target));
    for (Column field : given) {
      Column target = targets.get(field.field().pos());
      if (target == null) {
        found.add(AbsentFields.below(path, field.name()));
      } else {
        findExtra(AbsentFields.below(path, field.name()), field.type(), target.type(), seen, found);
      }
    }
    seen.remove(from);
  }

  /**
   * The fields of a record that have the name of a column of the base, as those of a change event
   * do.
   */
  private static void findMeant(
      List<String> path,
      Schema type,
      List<String> unfilled,
      Set<Schema> seen,
      List<List<String>> found) {
    if (Kind.of(Types.valueType(type)) != Kind.RECORD || !seen.add(type)) {
      return;
    }
    for (Column field : fieldsOf(type)) {
      if (Names.find(field.name(), unfilled) >= 0) {
        found.add(AbsentFields.below(path, field.name()));
      } else {
        findMeant(AbsentFields.below(path, field.name()), field.type(), unfilled, seen, found);
      }
    }
    seen.remove(type);
  }

  /** Whether a column is just another name for this one, or for a field within it. */
  boolean copies(int position, KeyRef ref) {
    Gaps.Origin top = origins.get(ref.path().get(0));
    return top.copied()
        && origins
            .get(position)
            .equals(
                new Gaps.Origin(
                    List.of(
                        Stream.concat(top.fields().get(0).stream(), ref.fieldNames().stream())
                            .toList()),
                    true));
  }
}
