package io.github.avrojoin.command.report;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.operator.stats.InputId;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.spec.Report;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;

/** Follows the rows of each table, and those of the result, through the jobs of a plan. */
public final class Accounts {
  private static final TaskStats.ScanCounts NOTHING = new TaskStats.ScanCounts(0, 0, 0);

  /**
   * What the job of a stage counted.
   *
   * @param read its input, unless it is a join
   * @param made the rows that the stage gave
   * @param dropped those of them that a filter dropped on their way out
   */
  public record JobCounts(TaskStats.ScanCounts read, long made, long dropped) {}

  /**
   * The rows of one input, of which the {@code superseded} are among the {@code filtered}. The
   * {@code unnested} came on top of the {@code rows}.
   */
  public record TableCounts(
      long rows, long rejected, long filtered, long superseded, long unnested) {
    /** The rows that went on. */
    public long kept() {
      return rows + unnested - rejected - filtered;
    }

    TableCounts plus(TableCounts other) {
      return new TableCounts(
          rows + other.rows,
          rejected + other.rejected,
          filtered + other.filtered,
          superseded + other.superseded,
          unnested + other.unnested);
    }
  }

  private final Stage.Write root;
  private final TaskStats stats;
  private final IdentityHashMap<Stage, JobCounts> jobs;

  /** A job that only copies a table is under the root. */
  public Accounts(Stage.Write root, TaskStats stats, IdentityHashMap<Stage, JobCounts> jobs) {
    this.root = root;
    this.stats = stats;
    this.jobs = jobs;
  }

  /** In the order in which the plan has them. */
  public List<TableCounts> tables() {
    return below(root, NOTHING);
  }

  public TableCounts total() {
    return tables().stream().reduce(TableCounts::plus).orElseThrow();
  }

  /** One side of a join, which may be the result of those before. */
  TableCounts input(Stage.Join join, Side side) {
    TaskStats.ScanCounts read = stats.scanCounts(new InputId(join.spec().step(), side));
    List<Stage.Join> before = join.input(side).joins();
    if (before.isEmpty()) {
      return below(join.input(side), read).get(0);
    }
    // A join that shares its pass with the next has no job of its own.
    JobCounts job = jobs.get(before.get(before.size() - 1));
    long dropped = job == null ? 0 : job.dropped;
    return of(read).plus(new TableCounts(dropped, 0, dropped, 0, 0));
  }

  private static TableCounts of(TaskStats.ScanCounts read) {
    return new TableCounts(read.rows(), read.rejected(), read.filtered(), 0, read.unnested());
  }

  /** {@code read} is what the next job counted of this stage's rows. */
  private List<TableCounts> below(Stage stage, TaskStats.ScanCounts read) {
    if (stage instanceof Stage.Join join) {
      return Stream.of(Side.values())
          .flatMap(
              side ->
                  below(join.input(side), stats.scanCounts(new InputId(join.spec().step(), side)))
                      .stream())
          .toList();
    }
    if (!(stage instanceof Stage.Unary unary)) {
      return List.of(of(read));
    }
    JobCounts job = jobs.get(stage);
    List<TableCounts> tables = below(unary.input(), job == null ? read : job.read);
    if (job != null && stage instanceof Stage.GroupByKey group && group.supersedes()) {
      long superseded = job.read.kept() - job.made;
      return List.of(
          tables.get(0).plus(new TableCounts(0, 0, superseded + job.dropped, superseded, 0)));
    }
    return tables;
  }

  public Report.Result result() {
    List<Stage> stages = root.all();
    List<Stage.Join> joins = root.joins();
    List<Report.Shaping> steps = new ArrayList<>();
    for (Stage stage : stages) {
      String name =
          stage instanceof Stage.GroupByKey group
              ? group.grouping().description()
              : stage instanceof Stage.Sort sort ? sort.order().description() : "";
      if (!name.isEmpty() && stage.joins().size() == joins.size()) {
        JobCounts job = requireNonNull(jobs.get(stage));
        steps.add(new Report.Shaping(name, job.read.kept(), job.made));
      }
    }
    if (joins.isEmpty()) {
      TableCounts table = total();
      return new Report.Result(
          table.rows + table.unnested - table.rejected, table.filtered - table.superseded, steps);
    }
    JobCounts last = requireNonNull(jobs.get(joins.get(joins.size() - 1)));
    return new Report.Result(last.made, last.dropped, steps);
  }
}
