package io.github.avrojoin.random;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Diffs and upserts, of a table and a changed copy of it. */
final class Reconciling {
  private static final Column VERSION = new Column("seq", Type.LONG, 0, 9);

  private final Job job;
  private final Dice dice;
  private final Format leftFormat;
  private final Format rightFormat;
  private final boolean typed;
  private final List<Column> keys;
  private final List<Column> values;
  private final List<Column> columns;
  private final int size;

  Reconciling(Job job) {
    this.job = job;
    this.dice = job.dice;
    leftFormat = Format.random(dice);
    rightFormat = Format.random(dice);
    typed = !leftFormat.isText() && !rightFormat.isText();
    keys = Keys.random(dice, "");
    values = Stream.concat(Stream.of(VERSION), Column.random(dice, "v", typed).stream()).toList();
    columns = dice.shuffled(Stream.concat(keys.stream(), values.stream()).toList());
    size = 2 + Table.randomSize(dice);
  }

  /** A row for each key. The first may have a null in it. */
  private List<Map<String, Object>> rows() {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (int n = 0; n < size; n++) {
      rows.add(Table.randomRow(dice, columns, typed));
      Keys.set(rows.get(n), keys, n);
    }
    Keys.blank(dice, rows.get(0), keys);
    return rows;
  }

  /** Most of the rows, and always the last, in order or not. */
  private List<Map<String, Object>> most(List<Map<String, Object>> rows) {
    int kept = dice.pick(30, 80, 100);
    List<Map<String, Object>> some =
        IntStream.range(0, rows.size())
            .filter(i -> i == rows.size() - 1 || dice.percent(kept))
            .mapToObj(rows::get)
            .toList();
    return dice.percent(50) ? some : dice.shuffled(some);
  }

  private Map<String, Object> changed(Map<String, Object> row) {
    Map<String, Object> copy = new LinkedHashMap<>(row);
    if (dice.percent(50)) {
      copy.putAll(Table.randomRow(dice, dice.some(values, 3), typed));
    }
    return copy;
  }

  private void call(String command, Table left, Table right, boolean keyed)
      throws IOException, SQLException {
    Inputs.Input first = job.write(left);
    Inputs.Input second = job.write(right);
    job.words.addAll(List.of(command, first.path().toString(), second.path().toString()));
    job.options.addAll("left-", first.options());
    job.options.addAll("right-", second.options());
    if (keyed) {
      job.options.add("on", Column.names(keys));
      Plans.random(dice, job.options, true);
    }
    job.expectCount("/rows_read", left.rows().size() + right.rows().size());
  }

  Job.Expected diff() throws IOException, SQLException {
    List<Map<String, Object>> before = rows();
    List<Map<String, Object>> after = before.stream().map(this::changed).toList();
    boolean keyed = dice.percent(75);
    call(
        "diff",
        new Table("l", leftFormat, columns, keyed ? most(before) : copies(before)),
        new Table("r", rightFormat, dice.shuffled(columns), keyed ? most(after) : copies(after)),
        keyed);
    String all = Column.names(columns);
    String meet = Keys.meet(keys, keys, true);
    String removed =
        job.stage(
            keyed
                ? "from l anti join r on " + meet
                : "from l except all select " + all + " from r");
    String added =
        job.stage(
            "select "
                + all
                + (keyed ? " from r anti join l on " + meet : " from r except all from l"));
    job.expectCount("/diff/removed", job.count(removed));
    job.expectCount("/diff/added", job.count(added));
    job.expectCount("/diff/same", job.count("(from l intersect all select " + all + " from r)"));
    String whole =
        "select 'removed' as change, * from "
            + removed
            + " union all select 'added', * from "
            + added;
    if (!keyed) {
      return new Job.Expected(whole, false);
    }
    String differing =
        "l join r on " + meet + " where not (" + Keys.meet(values, values, true) + ")";
    job.expectCount("/diff/changed", job.count(differing));
    if (dice.percent(40)) {
      job.options.flag("rows");
      return new Job.Expected(
          whole + " union all select 'changed', " + of("r", columns) + " from " + differing, false);
    }
    List<String> parts = new ArrayList<>();
    for (Column column : values) {
      String text = column.type().isNested() ? "to_json(#)::varchar" : "#::varchar";
      parts.add(
          "select 'changed' as change, %s, '%s' as \"column\", %s as old, %s as new from l join r on %s where l.%2$s is distinct from r.%2$s"
              .formatted(
                  of("l", keys),
                  column.name(),
                  text.replace("#", "l." + column.name()),
                  text.replace("#", "r." + column.name()),
                  meet));
    }
    parts.add("select change, " + Column.names(keys) + ", null, null, null from (" + whole + ")");
    return new Job.Expected(String.join(" union all ", parts), false, this::withTypedCells);
  }

  private List<Map<String, Object>> copies(List<Map<String, Object>> rows) {
    return dice.shuffled(
        most(rows).stream()
            .flatMap(row -> Collections.nCopies(dice.pick(1, 1, 1, 2, 3), row).stream())
            .toList());
  }

  private static String of(String table, List<Column> columns) {
    return columns.stream().map(column -> table + "." + column.name()).collect(joining(", "));
  }

  /** The old and the new cell are text, which each program spells in its own way. */
  private List<Object> withTypedCells(List<Object> row) {
    List<Object> cells = new ArrayList<>(row);
    for (Column column : values) {
      for (int i = row.size() - 2; i < row.size(); i++) {
        if (column.name().equals(row.get(row.size() - 3)) && row.get(i) instanceof String text) {
          cells.set(i, Cells.parse(column.type().sql, text));
        }
      }
    }
    return cells;
  }

  Job.Expected upsert() throws IOException, SQLException {
    List<Map<String, Object>> base = rows();
    boolean versioned = dice.percent(60);
    List<Map<String, Object>> changes = new ArrayList<>();
    for (Map<String, Object> row : most(base.subList(1, size))) {
      long version = (Long) row.get(VERSION.name()) - dice.below(3);
      for (int i = versioned ? dice.pick(1, 1, 2, 3) : 1; i > 0; i--) {
        Map<String, Object> change = changed(row);
        if (versioned) {
          change.put(VERSION.name(), version++);
        }
        changes.add(change);
      }
    }
    List<Column> sent =
        columns.stream()
            .filter(column -> keys.contains(column) || column.nulls() == 0 || dice.percent(80))
            .toList();
    call(
        "upsert",
        new Table("l", leftFormat, columns, most(base)),
        new Table("r", rightFormat, dice.shuffled(sent), dice.shuffled(changes)),
        true);
    if (leftFormat != Format.ORC
        && leftFormat != Format.XLSX
        && Files.isRegularFile(Path.of(job.words.get(1)))
        && dice.percent(50)
        && canBeReplaced(leftFormat)) {
      job.replaceFirstTable(leftFormat);
    }
    String deletes = "false";
    if (dice.percent(60)) {
      deletes = Expressions.condition(dice, sent);
      job.options.add("delete-when", deletes);
    }
    if (versioned) {
      job.options.add("order-by", VERSION.name());
    }
    String winners =
        job.stage(
            "select *, coalesce(%s, false) as deletes from r qualify row_number() over (partition by %s order by seq desc) = 1"
                .formatted(deletes, Column.names(keys)));
    String fate =
        "case when r.seq is null then 'kept' when l.seq is null then if(deletes, 'absent', 'inserted') when %s and r.seq < l.seq then 'stale' when deletes then 'deleted' when %s then 'unchanged' else 'updated' end"
            .formatted(versioned, Keys.meet(sent, sent, true));
    String items =
        columns.stream()
            .map(
                column ->
                    (sent.contains(column)
                            ? "case when fate in ('inserted', 'updated') then r.# else l.# end as #"
                            : "l.#")
                        .replace("#", column.name()))
            .collect(joining(", "));
    String merged =
        job.stage(
            "select %s as fate, %s from l full join %s r on %s"
                .formatted(fate, items, winners, Keys.meet(keys, keys, false)));
    for (String each : List.of("inserted", "updated", "unchanged", "deleted", "stale", "absent")) {
      job.expectCount("/upsert/" + each, job.count(merged + " where fate = '" + each + "'"));
    }
    job.expectCount("/upsert/superseded", changes.size() - job.count(winners));
    return new Job.Expected(
        "select * exclude (fate) from " + merged + " where fate not in ('deleted', 'absent')",
        false);
  }

  /** JSON is read with a schema here, and some of Parquet's codecs are only read. */
  private boolean canBeReplaced(Format format) throws SQLException {
    return format != Format.JSONL
        && (format != Format.PARQUET
            || job.count(
                    "parquet_metadata('"
                        + job.words.get(1)
                        + "') where compression in ('LZ4_RAW', 'BROTLI')")
                == 0);
  }
}
