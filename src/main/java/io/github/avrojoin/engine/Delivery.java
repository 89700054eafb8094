package io.github.avrojoin.engine;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.format.Disk;
import io.github.avrojoin.job.Channel;
import io.github.avrojoin.job.JobRunner;
import io.github.avrojoin.job.Yield;
import io.github.avrojoin.publish.Assembly;
import io.github.avrojoin.publish.Publisher;
import io.github.avrojoin.publish.Target;
import io.github.avrojoin.report.ReportHtml;
import io.github.avrojoin.report.ReportJson;
import io.github.avrojoin.spec.BadDataException;
import io.github.avrojoin.spec.ExpectationException;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.words.Words;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Stages a run's outputs and its report, and then publishes them together. */
final class Delivery {
  private static final String REPORT = "_report.json";

  private final Session session;
  private final Outputs outputs;
  private final Publisher publisher;
  private final Map<Target, Path> stagedAt = new HashMap<>();

  /** Refuses outputs that may not be written. */
  Delivery(Session session, Outputs outputs) {
    this.session = session;
    this.outputs = outputs;
    publisher = new Publisher(session.staging, session.conf, outputs.options.overwrite());
    outputs.targets().forEach(target -> stagedAt.put(target, publisher.prepare(target)));
  }

  JobRunner runner() throws IOException {
    return session.runner(
        Optional.ofNullable(outputs.result().target()).map(Target::path), outputs.rejectPolicy());
  }

  /**
   * Publishes what the jobs wrote; only the evidence if an expectation is broken.
   *
   * @param draft the report, whose time and stages are completed here
   */
  Report deliver(Yield yielded, Map<String, Channel> channels, Report draft, boolean reportAsSteps)
      throws IOException {
    session.endJobs();
    if (draft.rowsRejected() > outputs.rejectPolicy().most()) {
      throw new BadDataException(
          outputs.rejectPolicy().tooMany()
              + " There are "
              + Words.number(draft.rowsRejected())
              + "; without that option they are all kept.");
    }
    boolean withheld = !draft.brokenExpectations().isEmpty();
    double assemblyStart = session.seconds();
    List<Publisher.Staged> staged = new ArrayList<>();
    List<Assembly> streamed = new ArrayList<>();
    for (Map.Entry<String, Destination> entry : outputs.destinations.entrySet()) {
      Target target = entry.getValue().target();
      String name = entry.getKey();
      if (withheld && (name.equals(Channel.RESULT) || name.equals(Channel.TEXT))) {
        continue;
      }
      Channel channel = requireNonNull(channels.get(name));
      Assembly assembly =
          new Assembly(
              yielded.parts(name, session.conf), channel.format().preamble(), session.conf);
      if (target == null) {
        streamed.add(assembly);
      } else {
        staged.add(stage(target, assembly, channel));
      }
    }
    Report report = completed(draft, assemblyStart);
    byte[] json = ReportJson.of(report, reportAsSteps);
    if (!withheld && outputs.result().isFolder()) {
      write(new Path(staged.get(staged.size() - 1).path(), REPORT), json);
    }
    if (outputs.report.isPresent()) {
      Target target = outputs.report.get();
      staged.add(0, new Publisher.Staged(requireNonNull(stagedAt.get(target)), target, 0));
      write(
          staged.get(0).path(),
          target.typed().toLowerCase(Locale.ROOT).endsWith(".html") ? ReportHtml.of(report) : json);
    }
    publisher.publish(staged);
    for (Assembly assembly : streamed) {
      assembly.into(outputs.options.stream().orElseThrow());
    }
    if (withheld) {
      throw new ExpectationException(String.join("\n", report.brokenExpectations()), report);
    }

    return report;
  }

  private Publisher.Staged stage(Target target, Assembly assembly, Channel channel)
      throws IOException {
    Path path = requireNonNull(stagedAt.get(target));
    if (target.folder()) {
      assembly.intoFolder(
          path,
          channel.partitionBy().isEmpty()
              ? Optional.of("part-r-00000" + channel.format().extension())
              : Optional.empty());
    } else {
      assembly.intoFile(path);
    }
    return new Publisher.Staged(path, target, channel.partitionBy().size());
  }

  private Report completed(Report draft, double assemblyStart) {
    double seconds = session.seconds();
    List<Report.Stage> stages = new ArrayList<>(draft.stages());
    stages.add(
        0,
        new Report.Stage(
            "open the tables and plan",
            assemblyStart - stages.stream().mapToDouble(Report.Stage::seconds).sum()));
    stages.add(new Report.Stage("put the output together", seconds - assemblyStart));
    return new Report(
        draft.rowsRead(),
        draft.rowsRejected(),
        draft.rowsFiltered(),
        draft.rowsWritten(),
        seconds,
        draft.joins(),
        stages,
        draft.brokenExpectations());
  }

  private void write(Path file, byte[] content) throws IOException {
    try (OutputStream out = Disk.create(file, session.conf)) {
      out.write(content);
    }
  }
}
