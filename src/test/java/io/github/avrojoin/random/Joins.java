package io.github.avrojoin.random;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Joins, chains of them, and the shaping of one table. */
final class Joins {
  private static final List<String> TYPES =
      List.of("inner", "left", "right", "full", "semi", "anti");

  private final Job job;
  private final Dice dice;
  private final int leftRows;
  private final int rightRows;

  /** How many different keys there are: enough that most meet few partners. */
  private final int domain;

  /** The rows of the hot key on each side. They multiply, to a few thousand at most. */
  private final List<Integer> hot;

  Joins(Job job) {
    this.job = job;
    this.dice = job.dice;
    leftRows = Table.randomSize(dice);
    rightRows =
        leftRows > 1000 && dice.percent(40) ? dice.between(1025, 2500) : Table.randomSize(dice);
    domain =
        3
            + Math.max(
                Math.min(leftRows, rightRows) / dice.between(1, 3),
                Math.max(leftRows, rightRows) / dice.pick(2, 2, 40));
    int many = dice.percent(40) ? 0 : Math.max(leftRows, rightRows) / dice.between(2, 5);
    int few = many == 0 ? 0 : Math.min(Math.min(leftRows, rightRows) / 3, 1 + 2000 / many);
    hot = leftRows > rightRows ? List.of(many, few) : List.of(few, many);
  }

  private Table table(String name, int size, int hotRows, List<Column> keys, List<Column> more) {
    Format format =
        size == 0
            ? dice.pick(Format.CSV, Format.AVRO, Format.PARQUET, Format.ORC)
            : Format.random(dice);
    Column id = id(name);
    List<Column> columns =
        dice.shuffled(
            Stream.of(List.of(id), keys, more, Column.random(dice, name, !format.isText()))
                .flatMap(List::stream)
                .toList());
    List<Map<String, Object>> rows = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      Map<String, Object> row = Table.randomRow(dice, columns, !format.isText());
      row.put(id.name(), (long) i);
      Keys.set(row, keys, dice.below(size) < hotRows ? 2 : dice.below(domain));
      // Few enough that they may match each other.
      if (!keys.isEmpty() && dice.below(size) < Math.min(30, size / 8)) {
        Keys.blank(dice, row, keys);
      }
      rows.add(more.isEmpty() && i > 0 && dice.percent(8) ? dice.oneOf(rows) : row);
    }
    return new Table(name, format, columns, rows);
  }

  private static Column id(String table) {
    return new Column(table + "id", Type.LONG, 0, 60);
  }

  private static Relation relation(Table table) {
    return new Relation(table.name(), table.columns(), List.of(id(table.name())));
  }

  Job.Expected convert() throws IOException, SQLException {
    List<Column> keys = Keys.random(dice, "a");
    Table table =
        table(
            "a", Math.max(leftRows, rightRows), Math.max(hot.get(0), hot.get(1)), keys, List.of());
    Inputs.Input input = job.write(table);
    job.words.addAll(List.of("convert", input.path().toString()));
    job.options.addAll("", input.options());
    job.expectCount("/rows_read", table.rows().size());
    Shaping shaping = new Shaping(job, job.options, relation(table));
    if (dice.percent(50)) {
      shaping.unnest(true);
    }
    if (dice.percent(25)) {
      shaping.latest(keys, true);
      job.options.add("per", Column.names(keys));
      return shaping.finish(20);
    }
    return shape(shaping, dice.percent(50), 50);
  }

  Job.Expected equal() throws IOException, SQLException {
    List<Column> leftKeys = Keys.random(dice, "a");
    boolean merge = dice.percent(15);
    boolean shared = dice.percent(35);
    List<Column> rightKeys = shared ? leftKeys : Keys.comparable(dice, leftKeys, "b");
    boolean nullsMatch = !merge && dice.percent(15);
    boolean shaped = !merge && !nullsMatch;
    Side left =
        side("left", table("a", leftRows, hot.get(0), leftKeys, List.of()), leftKeys, shaped);
    Side right =
        side("right", table("b", rightRows, hot.get(1), rightKeys, List.of()), rightKeys, shaped);
    job.options.add("on", Keys.option(leftKeys, rightKeys));
    if (nullsMatch) {
      job.options.flag("nulls-match");
    }
    if (merge) {
      job.options.add("strategy", "merge");
      call(job.bucket(left.input, leftKeys), job.bucket(right.input, rightKeys));
    } else {
      Plans.random(dice, job.options, true);
      call(left.input, right.input);
    }
    boolean filtered = dice.percent(25);
    if (!filtered && !nullsMatch) {
      job.expectCount(
          "/left/null_keys", job.count(left.rows.table() + " where " + Keys.anyNull(leftKeys)));
      job.expectCount(
          "/right/null_keys", job.count(right.rows.table() + " where " + Keys.anyNull(rightKeys)));
    }
    return finish(
        left, right, Keys.meet(leftKeys, rightKeys, nullsMatch), dice.oneOf(TYPES), filtered);
  }

  /** An as-of join or a range join. */
  Job.Expected ordered() throws IOException, SQLException {
    List<Column> leftKeys =
        leftRows * rightRows < 20_000 && dice.percent(35) ? List.of() : Keys.random(dice, "a");
    List<Column> rightKeys = Keys.comparable(dice, leftKeys, "b");
    Type time = dice.pick(Type.INT, Type.DECIMAL, Type.DOUBLE, Type.DATE, Type.TIMESTAMP);
    int span = 2 * rightRows + 5;
    Table a =
        table("a", leftRows, hot.get(0), leftKeys, List.of(new Column("moment", time, 10, span)));
    Table b =
        table(
            "b",
            rightRows,
            hot.get(1),
            rightKeys,
            List.of(new Column("low", time), new Column("high", time)));
    List<Integer> starts = dice.shuffled(IntStream.range(0, span).boxed().toList());
    for (int i = 0; i < rightRows; i++) {
      int start = starts.get(i);
      int end = Math.max(0, start + dice.between(-2, dice.pick(4, span / 2)));
      b.rows().get(i).replace("low", dice.percent(5) ? null : time.key(start));
      b.rows().get(i).replace("high", dice.percent(5) ? null : time.key(end));
    }
    Side left = side("left", a, leftKeys, false);
    Side right = side("right", b, rightKeys, false);
    call(left.input, right.input);
    Plans.random(dice, job.options, false);
    if (!leftKeys.isEmpty()) {
      job.options.add("on", Keys.option(leftKeys, rightKeys));
    }
    String keys = Keys.meet(leftKeys, rightKeys, false);
    return dice.percent(50)
        ? finish(left, right, keys + asOf(time), dice.pick("inner", "left"), dice.percent(20))
        : finish(left, right, keys + range(), dice.oneOf(TYPES), dice.percent(20));
  }

  private String asOf(Type time) {
    String direction = dice.pick("backward", "forward", "nearest");
    String distance =
        time == Type.TIMESTAMP ? "abs(epoch(moment) - epoch(low))" : "abs(moment - low)";
    job.options.add("as-of", "moment=low");
    job.options.add("direction", direction);
    String condition =
        " and "
            + Map.of(
                    "backward",
                    "low <= moment",
                    "forward",
                    "low >= moment",
                    "nearest",
                    distance + " is not null")
                .get(direction);
    if (dice.percent(40)) {
      int tolerance = dice.between(1, 20);
      job.options.add(
          "tolerance",
          tolerance + Map.of(Type.DATE, "d", Type.TIMESTAMP, "s").getOrDefault(time, ""));
      condition += " and " + distance + " <= " + tolerance;
    }
    return condition
        + " qualify row_number() over (partition by l.rowid order by "
        + distance
        + ", low) = 1";
  }

  private String range() {
    String bounds = dice.pick("[)", "[]", "(]", "()");
    job.options.add("between", "moment=low,high");
    job.options.add("bounds", bounds);
    return " and moment is not null and (low is null or moment %s low) and (high is null or moment %s high)"
        .formatted(bounds.startsWith("[") ? ">=" : ">", bounds.endsWith("]") ? "<=" : "<");
  }

  /** Three or four tables in a job file. Each step takes the key of any table before it. */
  Job.Expected chain() throws IOException, SQLException {
    List<List<Column>> keys = new ArrayList<>(List.of(Keys.random(dice, "a")));
    Map<String, Object> tables = new LinkedHashMap<>();
    List<Object> steps = new ArrayList<>();
    Relation rows = declare(tables, table("a", leftRows, hot.get(0), keys.get(0), List.of()));
    boolean filtered = dice.percent(25);
    for (String name : List.of("b", "c", "d").subList(0, dice.pick(2, 2, 3))) {
      List<Column> leftKeys = dice.oneOf(keys);
      List<Column> rightKeys = Keys.comparable(dice, keys.get(0), name);
      Relation right =
          declare(
              tables,
              steps.isEmpty()
                  ? table(name, rightRows, hot.get(1), rightKeys, List.of())
                  : table(name, Math.min(domain, 1500), 0, rightKeys, List.of()));
      String type = dice.percent(40) ? "left" : dice.oneOf(TYPES);
      Options step = new Options();
      step.add("table", name);
      step.add("on", Keys.option(leftKeys, rightKeys));
      step.add("type", type);
      if (dice.percent(50)) {
        Plans.random(dice, step, true);
      }
      String pairs = pairs(rows, right, Keys.meet(leftKeys, rightKeys, false));
      if (!filtered) {
        expectMatches("/joins/" + steps.size(), rows, right, pairs);
      }
      rows = joined(rows, right, pairs, type);
      steps.add(step.keys());
      if (rows.columns().containsAll(rightKeys)) {
        keys.add(rightKeys);
      }
    }
    Options top = new Options();
    top.add("tables", tables);
    top.add("from", "a");
    top.add("joins", steps);
    Job.Expected expected = shape(new Shaping(job, top, rows), filtered, 25);
    // JSON is YAML.
    String text = Cells.JSON.writeValueAsString(top.keys());
    job.note("job.yaml: " + text);
    job.words.addAll(List.of("run", job.box.write("job.yaml", text).toString()));
    return expected;
  }

  private Relation declare(Map<String, Object> tables, Table table)
      throws IOException, SQLException {
    Inputs.Input input = job.write(table);
    input.options().add("path", input.path().toString());
    tables.put(table.name(), input.options().keys());
    return relation(table);
  }

  /**
   * One table of a join, and its rows after its own shaping. What a filter skips before its rows
   * are unnested depends on the files, and so is not counted here.
   */
  private record Side(
      String name,
      Inputs.Input input,
      long all,
      long unnested,
      long superseded,
      boolean isCounted,
      Relation rows) {}

  private Side side(String name, Table table, List<Column> keys, boolean shaped)
      throws IOException, SQLException {
    Inputs.Input input = job.write(table);
    Shaping shaping = new Shaping(job, input.options(), relation(table));
    boolean unnests = shaped && dice.percent(40) && shaping.unnest(name.equals("left"));
    long all = job.count(shaping.rows().table());
    if (shaped && dice.percent(15)) {
      shaping.add(name + "_added");
    }
    boolean filters = shaped && dice.percent(20);
    if (filters) {
      shaping.filter();
    }
    long kept = job.count(shaping.rows().table());
    if (shaped && dice.percent(10)) {
      shaping.distinct();
    }
    if (shaped && dice.percent(10)) {
      shaping.latest(keys, dice.percent(60));
    }
    if (shaped && dice.percent(15)) {
      shaping.totalBy(keys, name);
    }
    if (!unnests) {
      job.expectCount("/" + name + "/rows", all);
    }
    return new Side(
        name,
        input,
        all,
        all - table.rows().size(),
        kept - job.count(shaping.rows().table()),
        !(unnests && filters),
        shaping.rows());
  }

  private void call(Inputs.Input left, Inputs.Input right) {
    job.words.addAll(List.of("join", left.path().toString(), right.path().toString()));
    job.options.addAll("left-", left.options());
    job.options.addAll("right-", right.options());
  }

  /**
   * A filter of the result may run before the join, so the plan then decides most of the counts.
   */
  private Job.Expected finish(
      Side left, Side right, String condition, String type, boolean filtered) throws SQLException {
    job.options.add("type", type);
    String pairs = pairs(left.rows, right.rows, condition);
    if (!filtered) {
      expectMatches("", left.rows, right.rows, pairs);
      for (Side side : List.of(left, right)) {
        if (side.isCounted) {
          job.expectCount("/" + side.name + "/filtered", side.all - job.count(side.rows.table()));
          job.expectCount("/" + side.name + "/unnested", side.unnested);
        }
        job.expectCount("/" + side.name + "/superseded", side.superseded);
      }
    }
    return shape(
        new Shaping(job, job.options, joined(left.rows, right.rows, pairs, type)), filtered, 20);
  }

  private Job.Expected shape(Shaping shaping, boolean filtered, int chance) throws SQLException {
    for (int i = 0; i < 2 && dice.percent(chance); i++) {
      shaping.add("added" + i);
    }
    if (filtered) {
      shaping.filter();
    }
    return shaping.finish(chance);
  }

  private String pairs(Relation left, Relation right, String condition) throws SQLException {
    return job.stage(
        "select l.rowid as left_row, r.rowid as right_row from %s l, %s r where %s"
            .formatted(left.table(), right.table(), condition));
  }

  private void expectMatches(String step, Relation left, Relation right, String pairs)
      throws SQLException {
    for (String side : List.of("left", "right")) {
      long matched = job.count("(select distinct " + side + "_row from " + pairs + ")");
      job.expectCount(step + "/" + side + "/matched", matched);
      job.expectCount(
          step + "/" + side + "/unmatched",
          job.count((side.equals("left") ? left : right).table()) - matched);
    }
  }

  private Relation joined(Relation left, Relation right, String pairs, String type)
      throws SQLException {
    if (type.equals("semi") || type.equals("anti")) {
      return left.at(
          job.stage(
              "from %s l %s join %s on l.rowid = left_row".formatted(left.table(), type, pairs)));
    }
    List<Column> columns =
        Stream.concat(left.columns().stream(), right.columns().stream()).distinct().toList();
    String items =
        columns.stream()
            .map(
                column ->
                    left.columns().contains(column) && right.columns().contains(column)
                        ? "coalesce(l.%1$s, r.%1$s) as %1$s".formatted(column.name())
                        : column.name())
            .collect(joining(", "));
    return new Relation(
        job.stage(
            "select %s from %s l left join %s on l.rowid = left_row %s join %s r on r.rowid = right_row"
                .formatted(items, left.table(), pairs, type, right.table())),
        columns,
        Stream.concat(left.identity().stream(), right.identity().stream()).toList());
  }
}
