package io.github.avrojoin.random;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Chooses shaping options, and does the same in SQL. */
final class Shaping {
  private final Job job;
  private final Dice dice;
  private final Options options;
  private Relation rows;

  Shaping(Job job, Options options, Relation rows) {
    this.job = job;
    this.dice = job.dice;
    this.options = options;
    this.rows = rows;
  }

  Relation rows() {
    return rows;
  }

  void add(String name) throws SQLException {
    Expressions.Computed value = Expressions.value(dice, rows.columns());
    options.add("add", name + "=" + value.sql());
    rows =
        new Relation(
            job.stage("select *, %s as %s from %s".formatted(value.sql(), name, rows.table())),
            Stream.concat(rows.columns().stream(), Stream.of(new Column(name, value.type())))
                .toList(),
            rows.identity());
  }

  void filter() throws SQLException {
    String condition = Expressions.condition(dice, rows.columns());
    options.add("filter", condition);
    rows = rows.at(job.stage("from " + rows.table() + " where " + condition));
  }

  void distinct() throws SQLException {
    options.flag("distinct");
    rows = rows.at(job.stage("select distinct * from " + rows.table()));
  }

  /** Keeps the last or first row of each key. Rows with a null in their key all stay. */
  void latest(List<Column> keys, boolean latest) throws SQLException {
    List<Column> times =
        rows.columns().stream()
            .filter(
                column ->
                    column.type().isNumber()
                        || column.type() == Type.DATE
                        || column.type() == Type.TIMESTAMP)
            .toList();
    List<Column> order =
        Stream.concat(dice.some(times, 2).stream(), rows.identity().stream()).distinct().toList();

    options.add(latest ? "latest" : "earliest", Column.names(order));
    rows =
        rows.at(
            job.stage(
                "from %s qualify %s or row_number() over (partition by %s order by %s) = 1"
                    .formatted(
                        rows.table(),
                        Keys.anyNull(keys),
                        Column.names(keys),
                        order.stream()
                            .map(column -> column.name() + (latest ? " desc" : "") + " nulls last")
                            .collect(joining(", ")))));
  }

  /** The steps that follow the filter: group, select, distinct, sort and limit. */
  Job.Expected finish(int chance) throws SQLException {
    if (dice.percent(chance)) {
      group();
    }
    boolean sorted = dice.percent(chance) && !rows.identity().isEmpty();
    List<Column> comparable =
        rows.columns().stream()
            .filter(
                column ->
                    !column.name().startsWith("mean") && !(sorted && column.type().isNested()))
            .toList();
    boolean distinct = dice.percent(chance / 2) && !comparable.isEmpty();
    List<Column> selected = rows.columns();
    if (distinct || dice.percent(35)) {
      selected = distinct ? dice.some(comparable, 3) : dice.some(selected, 6);
      options.add("select", Column.names(selected));
    }
    if (distinct) {
      options.flag("distinct");
    }
    String sql =
        "select "
            + (distinct ? "distinct " : "")
            + Column.names(selected)
            + " from "
            + rows.table();
    if (!sorted) {
      return new Job.Expected(sql, false);
    }
    List<Column> sortable =
        Column.scalars(rows.columns()).stream()
            .filter(column -> !column.name().startsWith("mean"))
            .toList();
    List<String> order =
        (distinct
                ? dice.shuffled(selected).stream()
                : Stream.concat(dice.some(sortable, 2).stream(), rows.identity().stream())
                    .distinct())
            .map(column -> column.name() + dice.pick("", " desc"))
            .toList();
    options.add("sort-by", String.join(",", order));
    sql += " order by " + String.join(" nulls last, ", order) + " nulls last";
    if (dice.percent(40)) {
      int limit = dice.pick(1, 10, 1025, dice.between(1, 1 + (int) job.count(rows.table())));
      options.add("limit", limit);
      sql += " limit " + limit;
    }
    return new Job.Expected(sql, true);
  }

  private void group() throws SQLException {
    List<Column> scalars = Column.scalars(rows.columns());
    List<Column> keys = dice.percent(15) ? List.of() : dice.some(scalars, 2);
    List<Column> columns = new ArrayList<>(keys);
    List<String> items = new ArrayList<>(keys.stream().map(Column::name).toList());
    if (!keys.isEmpty()) {
      options.add("group-by", Column.names(keys));
    }
    for (int i = dice.between(1, 5); i > 0; i--) {
      Column of = dice.oneOf(scalars);
      String function =
          of.type().isNumber()
              ? dice.pick(
                  "sum(#)", "sum(#)", "avg(#)", "min(#)", "max(#)", "count(#)", "count(distinct #)")
              : dice.pick("min(#)", "max(#)", "count(*)", "count(#)", "count(distinct #)");
      String name = (function.startsWith("avg") ? "mean" : "total") + i;
      String sql = function.replace("#", of.name());
      options.add("agg", name + "=" + sql);
      items.add(sql + " as " + name);
      columns.add(new Column(name, function.startsWith("count") ? Type.LONG : of.type()));
    }
    rows =
        new Relation(
            job.stage(
                "select " + String.join(", ", items) + " from " + rows.table() + " group by all"),
            columns,
            keys);
  }
}
