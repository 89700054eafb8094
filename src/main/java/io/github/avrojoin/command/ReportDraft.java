package io.github.avrojoin.command;

import io.github.avrojoin.command.report.Accounts;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.storage.output.Channel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a run has found, while its command adds to it and its outputs are put together. */
final class ReportDraft {
  final List<Report.Step> steps = new ArrayList<>();

  /** The broken expectations that withhold the result. */
  final List<String> broken = new ArrayList<>();

  /** Those that do not, since the result is their evidence. */
  final List<String> brokenButShown = new ArrayList<>();

  final Accounts accounts;
  final TaskStats stats;
  Optional<Report.Differences> diff = Optional.empty();
  Optional<Report.Changes> upsert = Optional.empty();
  private final Report.Request request;
  private final List<Report.Stage> jobs;

  ReportDraft(Accounts accounts, TaskStats stats, Report.Request request, List<Report.Stage> jobs) {
    this.accounts = accounts;
    this.stats = stats;
    this.request = request;
    this.jobs = jobs;
  }

  long rowsWritten() {
    return stats.rowsWritten(Channel.RESULT);
  }

  /** Adds a hint to the first step. */
  void hint(String text) {
    hint(0, text);
  }

  void hint(int index, String text) {
    Report.Step step = steps.get(index);
    steps.set(
        index,
        new Report.Step(
            step.table(),
            step.type(),
            step.plan(),
            step.left(),
            step.right(),
            Stream.concat(step.hints().stream(), Stream.of(text)).toList()));
  }

  /** The times are in seconds since the request. */
  Report complete(double combiningStart, double end, List<String> warnings) {
    List<Report.Stage> stages = new ArrayList<>(jobs);
    stages.add(
        0,
        new Report.Stage(
            "open the tables and plan",
            combiningStart - jobs.stream().mapToDouble(Report.Stage::seconds).sum()));
    stages.add(new Report.Stage("put the output together", end - combiningStart));
    Accounts.TableCounts total = accounts.total();
    return new Report(
        total.rows(),
        total.rejected(),
        total.filtered(),
        total.unnested(),
        rowsWritten(),
        end,
        steps,
        stages,
        Stream.concat(brokenButShown.stream(), broken.stream()).toList(),
        warnings,
        request,
        accounts.result(),
        !broken.isEmpty(),
        diff,
        upsert);
  }

  /** Whether it is of an upsert whose changes all had no effect. */
  boolean changesNoRow() {
    return upsert
        .filter(done -> done.inserted() + done.updated() + done.deleted() + done.missing() == 0)
        .isPresent();
  }
}
