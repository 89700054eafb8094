package io.github.avrojoin.spec;

import java.util.List;
import java.util.Optional;

/**
 * The account of a run. Counts are exact.
 *
 * @param rowsRead the rows of all input tables
 * @param rowsRejected those of them that were kept as rejects
 * @param rowsFiltered those of them that a condition left out
 * @param rowsUnnested the rows that their arrays added
 * @param rowsWritten the rows of the result
 * @param seconds the time from the request to the finished result
 * @param joins one entry for each step; none for a conversion
 * @param stages where the time went, in order
 * @param brokenExpectations one line for each
 * @param warnings the files and options that have a second plausible reading
 * @param request what was asked for
 * @param result what became of the joined rows
 * @param withheld whether the result was not written, for a broken expectation
 * @param diff what a diff found
 * @param upsert what became of an upsert's changes
 */
public record Report(
    long rowsRead,
    long rowsRejected,
    long rowsFiltered,
    long rowsUnnested,
    long rowsWritten,
    double seconds,
    List<Step> joins,
    List<Stage> stages,
    List<String> brokenExpectations,
    List<String> warnings,
    Request request,
    Result result,
    boolean withheld,
    Optional<Differences> diff,
    Optional<Changes> upsert) {
  /** Copies the lists. */
  public Report {
    joins = List.copyOf(joins);
    stages = List.copyOf(stages);
    brokenExpectations = List.copyOf(brokenExpectations);
    warnings = List.copyOf(warnings);
  }

  /**
   * How two tables differ.
   *
   * @param same the rows that both have alike
   * @param added the rows that only the new table has
   * @param removed the rows that only the old table has
   * @param changed the rows whose key both have, with other values
   * @param columns those that have changed cells, the most first
   * @param onlyOld the columns that only the old table has
   * @param onlyNew the columns that only the new table has
   */
  public record Differences(
      long same,
      long added,
      long removed,
      long changed,
      List<ChangedColumn> columns,
      List<String> onlyOld,
      List<String> onlyNew) {
    /** Copies the lists. */
    public Differences {
      columns = List.copyOf(columns);
      onlyOld = List.copyOf(onlyOld);
      onlyNew = List.copyOf(onlyNew);
    }
  }

  /**
   * A column whose values differ.
   *
   * @param name as the old table has it
   * @param cells how many differ
   * @param samples a few of them
   */
  public record ChangedColumn(String name, long cells, List<ChangedCell> samples) {
    /** Copies the list. */
    public ChangedColumn {
      samples = List.copyOf(samples);
    }
  }

  /**
   * A cell that differs, as text that may be cut short.
   *
   * @param key its row's
   * @param oldValue empty for null
   * @param newValue likewise
   */
  public record ChangedCell(String key, Optional<String> oldValue, Optional<String> newValue) {}

  /**
   * What became of the changes of an upsert. Each is counted once.
   *
   * @param inserted its key was new
   * @param updated it changed its row
   * @param unchanged its row had its values already
   * @param deleted it deleted its row
   * @param stale it was older than its row
   * @param superseded another change of its key won
   * @param absent it deleted a key that was not there
   * @param missing no change: a key of the base that was deleted since the changes lack it
   */
  public record Changes(
      long inserted,
      long updated,
      long unchanged,
      long deleted,
      long stale,
      long superseded,
      long absent,
      long missing) {}

  /**
   * The way from the join to the output.
   *
   * @param joined the rows that left the last join, or the good rows of a conversion
   * @param filtered those of them that a filter then dropped
   * @param steps the groupings and sorts that followed, in order
   */
  public record Result(long joined, long filtered, List<Shaping> steps) {
    /** Copies the list. */
    public Result {
      steps = List.copyOf(steps);
    }
  }

  /**
   * A grouping or a sort of the result.
   *
   * @param name what it did, such as {@code group by region}
   * @param rowsIn the rows that it got
   * @param rowsOut the rows that it gave
   */
  public record Shaping(String name, long rowsIn, long rowsOut) {}

  /**
   * What a run was asked to do.
   *
   * @param command such as {@code join} or {@code convert}
   * @param version of avrojoin
   * @param tables in the order in which they are joined
   * @param keys for each step its key columns, as {@code --on} takes each, and then any as-of time
   * @param output the result's path, or {@code -} for a stream
   */
  public record Request(
      String command, String version, List<Input> tables, List<List<String>> keys, String output) {
    /** Copies the lists. */
    public Request {
      tables = List.copyOf(tables);
      keys = keys.stream().map(List::copyOf).toList();
    }
  }

  /**
   * A table that a run read.
   *
   * @param paths as they were given, or {@code -} for a stream
   * @param format such as {@code avro} or {@code text}
   * @param conditions that its rows had to meet
   */
  public record Input(List<String> paths, String format, List<String> conditions) {
    /** Copies the lists. */
    public Input {
      paths = List.copyOf(paths);
      conditions = List.copyOf(conditions);
    }
  }

  /**
   * The account of one join.
   *
   * @param table the name of the table that it brought in, else its path
   * @param type its type
   * @param plan how it ran
   * @param left where the left rows went
   * @param right where the right rows went
   * @param hints what would have matched more, and warnings
   */
  public record Step(
      String table, JoinType type, Plan plan, Counts left, Counts right, List<String> hints) {
    /** Copies the list. */
    public Step {
      hints = List.copyOf(hints);
    }
  }

  /**
   * How a join ran.
   *
   * @param strategy never {@link Strategy#AUTO}
   * @param shuffledBytes what went from mappers to reducers
   * @param reducerRows the rows that each reducer of a repartition join received
   * @param reasons why, with the figures; the main one first
   */
  public record Plan(
      Strategy strategy, long shuffledBytes, List<Long> reducerRows, List<String> reasons) {
    /** Copies the lists. */
    public Plan {
      reducerRows = List.copyOf(reducerRows);
      reasons = List.copyOf(reasons);
    }
  }

  /**
   * Where the rows of one side went.
   *
   * @param name the table's name or path
   * @param matched rows with a partner
   * @param unmatched rows without one
   * @param nullKeys those of the unmatched rows whose key has a null
   * @param rejected bad rows
   * @param filtered rows that a condition, distinct, latest or totals left out
   * @param repeatedKeys the keys with the most rows, most first
   * @param unmatchedKeys a sample of the keys without a partner
   * @param superseded those of the filtered rows that distinct, latest or totals left out
   * @param unnested those of all its rows that its arrays added
   */
  public record Counts(
      String name,
      long matched,
      long unmatched,
      long nullKeys,
      long rejected,
      long filtered,
      List<KeyCount> repeatedKeys,
      List<String> unmatchedKeys,
      long superseded,
      long unnested) {
    /** Copies the lists. */
    public Counts {
      repeatedKeys = List.copyOf(repeatedKeys);
      unmatchedKeys = List.copyOf(unmatchedKeys);
    }

    /** All the rows that were read, and those that its arrays added. */
    public long rows() {
      return matched + unmatched + rejected + filtered;
    }
  }

  /**
   * A key and its rows.
   *
   * @param key the key as it is compared
   * @param rows how many rows have it
   * @param exact false if there may be more: rows without a partner are not always brought together
   */
  public record KeyCount(String key, long rows, boolean exact) {}

  /**
   * A part of the run's time.
   *
   * @param name what was done
   * @param seconds how long it took
   */
  public record Stage(String name, double seconds) {}
}
