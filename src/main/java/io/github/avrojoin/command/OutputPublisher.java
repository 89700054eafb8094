package io.github.avrojoin.command;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.command.report.JoinReporter;
import io.github.avrojoin.command.report.ReportHtml;
import io.github.avrojoin.command.report.ReportJson;
import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.WorkFileStream;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.mapreduce.job.JobResult;
import io.github.avrojoin.mapreduce.job.JobRunner;
import io.github.avrojoin.mapreduce.strategy.UntouchedFiles;
import io.github.avrojoin.spec.ExpectationException;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.output.Channel;
import io.github.avrojoin.storage.publish.KeptFiles;
import io.github.avrojoin.storage.publish.PartCombiner;
import io.github.avrojoin.storage.publish.Publisher;
import io.github.avrojoin.storage.publish.StagedOutput;
import io.github.avrojoin.storage.publish.Target;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Stages a run's outputs and its report, and then publishes them together. */
final class OutputPublisher {
  private static final String REPORT = "_report.json";

  private final Session session;
  private final Outputs outputs;
  private final Publisher publisher;
  private final Map<Path, Path> stagedAt = new HashMap<>();

  /** Refuses outputs that may not be written. */
  OutputPublisher(Session session, Outputs outputs) {
    this.session = session;
    this.outputs = outputs;
    publisher = new Publisher(session.staging, session.conf, outputs.options.overwrite());
    outputs.inPlace.ifPresent(base -> publisher.revising(base.target(), base.before()));
    outputs.targets().forEach(target -> stagedAt.put(target.path(), publisher.prepare(target)));
  }

  JobRunner runner() throws IOException {
    return session.runner(Optional.ofNullable(outputs.result().target()), outputs.rejectPolicy());
  }

  /** Publishes what the jobs wrote; only the evidence if an expectation is broken. */
  Report deliver(
      JobResult result, Map<String, Channel> channels, ReportDraft draft, boolean reportAsSteps)
      throws IOException {
    session.endJobs();
    long rejected = draft.accounts.total().rejected();
    if (outputs.options.isInPlace() && draft.accounts.tables().get(0).rejected() > 0) {
      throw Problem.badData(
          Message.of(
              "--in-place would lose the {} of {}, which is left as it was. Write to another path"
                  + " with -o.",
              Display.count(draft.accounts.tables().get(0).rejected(), "bad row"),
              requireNonNull(outputs.result().target()).typed()));
    }
    if (rejected > outputs.rejectPolicy().most()) {
      throw Problem.badData(
          Message.of(
              "{} There are {}; without that option they are all kept.",
              outputs.rejectPolicy().tooMany(),
              Display.number(rejected)));
    }
    JoinReporter.requireAll("the bad rows", rejected, result.stats().rowsWritten(Channel.REJECTS));
    brokenGuards(draft.rowsWritten()).forEach(guard -> draft.broken.add(guard.in(session.terms)));
    boolean withheld = !draft.broken.isEmpty();
    double combiningStart = session.seconds();
    List<StagedOutput> staged = new ArrayList<>();
    List<PartCombiner> streamed = new ArrayList<>();
    Publisher.Commit commit = () -> {};
    List<DataFile> kept =
        outputs.inPlace.stream()
            .flatMap(base -> base.mayStay().stream())
            .filter(file -> UntouchedFiles.stays(file, result))
            .toList();
    for (Map.Entry<String, Destination> entry : outputs.destinations.entrySet()) {
      Target target = entry.getValue().target();
      String name = entry.getKey();
      if (withheld && (name.equals(Channel.RESULT) || name.equals(Channel.TEXT))) {
        continue;
      }
      Channel channel = requireNonNull(channels.get(name));
      PartCombiner combiner = new PartCombiner(result.parts(name), channel.format(), session.conf);
      if (target == null) {
        streamed.add(combiner);
      } else if (name.equals(Channel.RESULT) && outputs.lake.isPresent()) {
        LakeOutput table = outputs.lake.get();
        if (table.isStaged()) {
          Path folder = requireNonNull(stagedAt.get(target.path()));
          table.commit(result, channel, false, Optional.of(folder));
          staged.add(StagedOutput.asItIs(folder, target, session.conf));
        } else {
          commit = () -> table.commit(result, channel, draft.changesNoRow(), Optional.empty());
        }
      } else {
        staged.add(
            stage(target, combiner, channel, name.equals(Channel.RESULT) ? kept : List.of()));
      }
    }
    Report report = draft.complete(combiningStart, session.seconds(), session.remarks.warnings());

    if (!withheld && outputs.result().isFolder() && outputs.lake.isEmpty()) {
      StagedOutput folder = staged.remove(staged.size() - 1);
      staged.add(
          folder.with(
              WorkFileStream.write(
                  new Path(folder.path(), REPORT),
                  ReportJson.countsOf(report, reportAsSteps),
                  session.conf)));
    }
    if (outputs.report.isPresent()) {
      Target target = outputs.report.get();
      Path path = requireNonNull(stagedAt.get(target.path()));
      byte[] page =
          target.typed().toLowerCase(Locale.ROOT).endsWith(".html")
              ? ReportHtml.of(report)
              : ReportJson.of(report, reportAsSteps);
      staged.add(0, StagedOutput.file(WorkFileStream.write(path, page, session.conf), target));
    }
    // What a stream got cannot be taken back, and a stream can fail. So it comes between the
    // checks and the renames.
    for (PartCombiner combiner : streamed) {
      publisher.check(staged);
      combiner.into(outputs.options.stream().orElseThrow());
    }
    publisher.publish(staged, commit, session.remarks::published);
    if (!report.brokenExpectations().isEmpty()) {
      throw new ExpectationException(String.join("\n", report.brokenExpectations()), report);
    }

    return report;
  }

  private List<Message> brokenGuards(long rows) {
    Output options = outputs.options;
    List<Message> broken = new ArrayList<>();
    if (rows < options.leastRows() || rows > options.mostRows()) {
      broken.add(
          Message.of(
              "--expect-rows {}..{} is broken: the result has {}.",
              options.leastRows() > 0 ? options.leastRows() : "",
              options.mostRows() < Long.MAX_VALUE ? options.mostRows() : "",
              Display.count(rows, "row")));
    }
    if (options.strict() && !session.remarks.warnings().isEmpty()) {
      broken.add(
          Message.of(
              "--strict is broken: the run has {}.",
              Display.count(session.remarks.warnings().size(), "warning")));
    }
    return broken;
  }

  private StagedOutput stage(
      Target target, PartCombiner combiner, Channel channel, List<DataFile> kept)
      throws IOException {
    Path path = requireNonNull(stagedAt.get(target.path()));

    int depth = channel.partitionBy().size();
    List<PartCombiner.Part> links = new ArrayList<>();
    for (DataFile file : kept) {
      file.requireUnchanged(session.conf);
      links.add(KeptFiles.keep(file.path(), target, path, session.conf));
    }
    return target.folder()
        ? new StagedOutput(path, target, depth, combiner.intoFolder(path, depth > 0, links))
        : StagedOutput.file(combiner.intoFile(path), target);
  }
}
