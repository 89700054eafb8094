package io.github.avrojoin.storage.database;

import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What rows come from: a table, by its quoted name, or a query. */
record Source(String sql, boolean isQuery) {
  private static final Pattern QUOTED_OR_COMMENT =
      Pattern.compile(
          "(?s)'[^']*+'|\"[^\"]*+\"|`[^`]*+`|\\$(\\w*)\\$.*?\\$\\1\\$|--[^\\n]*+|/\\*.*?\\*/");
  private static final Pattern ONE_SELECT =
      Pattern.compile("(?is)([\\s(]*+(?:select|with|values|table)\\b[^;]*+)[;\\s]*+");

  /**
   * Refuses what is plainly not one query. The read-only transaction stops whatever else would
   * write.
   */
  static Source ofQuery(String sql) {
    String bare =
        QUOTED_OR_COMMENT
            .matcher(sql)
            .replaceAll(
                found ->
                    ("-/".contains(found.group().substring(0, 1)) ? " " : "'")
                        .repeat(found.group().length()));
    Matcher select = ONE_SELECT.matcher(bare);
    if (!select.matches()) {
      throw Problem.invalid(Message.of("--query must be one SELECT. It runs read-only."))
          .within("query");
    }
    return new Source(sql.substring(0, select.end(1)), true);
  }

  /** The statement that gives all its columns. */
  String select() {
    return isQuery ? sql : "SELECT * FROM " + sql;
  }

  /** What can follow FROM. A query may end in a comment, hence the line break. */
  String relation() {
    return isQuery ? "(" + sql + "\n)" : sql;
  }
}
