package io.github.avrojoin.storage.lake;

import io.github.avrojoin.testing.DuckDb;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Rows for lake tables, and a form in which two readers' can be compared. */
final class Samples {
  private Samples() {}

  /** DuckDB's SQL for rows of each type that both formats have, with nulls and awkward text. */
  static String everyType(int first, int end) {
    return """
    select i as id, i::int as small, 'n' || i as "full name", case when i % 3 > 0 then 'é a/b=' || i % 2 || '%+:' end as name,
      (i * 1.25)::decimal(9,2) as price, (i * 1e17)::decimal(30,4) as huge, i / 4 as ratio,
      case when i % 5 = 3 then 'nan'::float else i::float end as odd, i % 2 = 0 as even, date '2024-02-27' + i::int as day,
      timestamptz '2024-03-01 00:00:00.000999+00' + to_hours(i) as seen, timestamp '1969-12-31 23:59:59' + to_microseconds(i * 500001) as clock,
      ('b' || i)::blob as raw, case when i % 2 = 0 then {'x': i, 'y': 'y' || i} end as point,
      [{'n': i}, null] as items, map {'k': i} as labels, null::varchar as empty
    from range(FIRST, END) as t(i)
    """
        .replace("FIRST", String.valueOf(first))
        .replace("END", String.valueOf(end));
  }

  /**
   * Each cell as text with its column's name, in the order of the names and of the ids. Avro's maps
   * have text keys, so the others are lists of pairs.
   */
  static List<List<String>> rows(DuckDb db, String from) throws SQLException {
    List<String> cells = new ArrayList<>();
    for (List<String> column : db.query("describe from " + from)) {
      String name = "\"" + column.get(0) + "\"";
      cells.add(
          "'"
              + column.get(0)
              + "=' || coalesce("
              + (column.get(1).startsWith("MAP(INTEGER") ? "map_entries(" + name + ")" : name)
              + "::varchar, 'NULL')");
    }
    Collections.sort(cells);
    return db.query("select " + String.join(", ", cells) + " from " + from + " order by id");
  }
}
