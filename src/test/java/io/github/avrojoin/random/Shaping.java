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

  /** Unnests a list or, if its fields' names are free, a record. It says whether there was one. */
  boolean unnest(boolean mayAddColumns) throws SQLException {
    List<Column> nested =
        rows.columns().stream()
            .filter(
                column ->
                    column.type() == Type.LIST || (mayAddColumns && column.type() == Type.RECORD))
            .toList();
    if (nested.isEmpty()) {
      return false;
    }
    Column whole = dice.oneOf(nested);
    List<Column> columns = new ArrayList<>(rows.columns());
    String elements = "unnest(if(len(#) > 0, #, [null]))";
    Column element =
        whole.type() == Type.LIST
            ? new Column(whole.name(), Type.LONG)
            : new Column("tags", Type.STRING);
    String items;
    if (whole.type() == Type.LIST) {
      options.add("unnest", whole.name());
      columns.set(columns.indexOf(whole), element);
      items = "* replace (" + elements + " as #)";
    } else {
      boolean byFields = dice.percent(50);
      options.add("unnest", whole.name() + (byFields ? ",tags" : ".tags"));
      columns.addAll(byFields ? List.of(new Column("n", Type.LONG), element) : List.of(element));
      items = "*, " + (byFields ? "#.n as n, " : "") + elements.replace("#", "#.tags") + " as tags";
    }
    rows =
        new Relation(
            job.stage("select " + items.replace("#", whole.name()) + " from " + rows.table()),
            columns,
            Stream.concat(rows.identity().stream(), Stream.of(element)).toList());
    return true;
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
      group(
          dice.percent(15) ? List.of() : dice.some(Column.scalars(rows.columns()), 2),
          true,
          "total");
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

  /** Totals one table of a join by its keys, which need not be named. */
  void totalBy(List<Column> keys, String table) throws SQLException {
    group(keys, dice.percent(50), table + "_total");
  }

  private void group(List<Column> keys, boolean namesKeys, String prefix) throws SQLException {
    List<Column> scalars = Column.scalars(rows.columns());
    List<Column> columns = new ArrayList<>(keys);
    List<String> items = new ArrayList<>(keys.stream().map(Column::name).toList());
    if (namesKeys && !keys.isEmpty()) {
      options.add("group-by", Column.names(keys));
    }
    for (int i = dice.between(1, 5); i > 0; i--) {
      Column of = dice.oneOf(scalars);
      String function =
          of.type().isNumber()
              ? dice.pick(
                  "sum(#)", "sum(#)", "avg(#)", "min(#)", "max(#)", "count(#)", "count(distinct #)")
              : dice.pick("min(#)", "max(#)", "count(*)", "count(#)", "count(distinct #)");
      // Each program rounds a mean in its own way, so nothing may be computed from one.
      function = function.startsWith("avg") && !prefix.equals("total") ? "sum(#)" : function;
      Type type = function.startsWith("count") ? Type.LONG : of.type();
      if (of.type() == Type.STRING
          && of.variety() > 0
          && job.count(rows.table()) < 300
          && dice.percent(50)) {
        function =
            dice.pick(
                "string_agg(#, '|' order by #)",
                "string_agg(distinct #, ', ' order by # desc)",
                "string_agg(#, '' order by "
                    + dice.oneOf(keys.isEmpty() ? List.of(of) : scalars).name()
                    + " desc, #)");
        type = Type.STRING;
      }
      String name = (function.startsWith("avg") ? "mean" : prefix) + i;
      String sql = function.replace("#", of.name());
      if (dice.percent(25)) {
        sql += " filter (where " + Expressions.condition(dice, rows.columns()) + ")";
      }
      if (type.isNumber() && !function.startsWith("avg") && dice.percent(25)) {
        sql =
            dice.pick("# - count(*)", "coalesce(#, 0)", "case when count(*) > 1 then # end")
                .replace("#", sql);
      }
      options.add("agg", name + "=" + sql);
      items.add(sql + " as " + name);
      columns.add(new Column(name, type));
    }
    rows =
        new Relation(
            job.stage(
                "select " + String.join(", ", items) + " from " + rows.table() + " group by all"),
            columns,
            keys);
  }
}
