package io.github.avrojoin.command;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.WriteFailure;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.common.problem.Terms;
import io.github.avrojoin.spec.AvroJoinException;
import io.github.avrojoin.spec.Diff;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.KeyCandidate;
import io.github.avrojoin.spec.Listener;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.spec.Upsert;
import io.github.avrojoin.spec.Workspace;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;

/** Gives each request a session of its own, and lets only the API's exceptions out. */
public record Engine(Configuration conf, Listener listener) {
  private interface Request<T> {
    T run(Session session) throws IOException;
  }

  public Report join(Join join, Output output) {
    return run(session -> CommandRun.run(new JoinCommand(join), output, session));
  }

  public Report convert(Join shaped, Output output) {
    return run(session -> CommandRun.run(new ConvertCommand(shaped), output, session));
  }

  public Report diff(Diff diff, Output output) {
    return run(session -> CommandRun.run(new DiffCommand(diff), output, session));
  }

  public Report upsert(Upsert upsert, Output output) {
    return run(session -> CommandRun.run(new UpsertCommand(upsert, output), output, session));
  }

  public List<KeyCandidate> keys(Table left, Table right) {
    return run(session -> KeySearch.of(left, right, session));
  }

  public String explain(Join join, Output output) {
    return run(session -> Explanation.of(join, output, session));
  }

  public String inspect(Table table, boolean profile) {
    return run(session -> Inspection.of(table, profile, session));
  }

  public Workspace workspace(Output output, List<String> inputs) {
    Session session = new Session(conf, listener);
    try {
      return new StagedFolder(session, output, inputs);
    } catch (IOException | RuntimeException e) {
      session.close();
      throw failure(e, conf);
    }
  }

  private <T> T run(Request<T> request) {
    try (Session session = new Session(conf, listener)) {
      try {
        return request.run(session);
      } catch (IOException | RuntimeException e) {
        Optional<WriteFailure> unwritten = WriteFailure.in(e);
        if (unwritten.isPresent()) {
          throw session.staging.explain(unwritten.get(), session.capacity.embedded()).because(e);
        }
        throw e;
      }
    } catch (IOException | RuntimeException | FSError | StackOverflowError e) {
      throw failure(e, conf);
    }
  }

  static AvroJoinException failure(Throwable thrown, Configuration conf) {
    if (thrown instanceof AvroJoinException known) {
      return known;
    }
    Problem problem =
        thrown instanceof Problem own
            ? own
            : Problem.failed(
                    thrown instanceof StackOverflowError
                        ? "A schema is nested too deeply for the stack. Enlarge that with -Xss16m"
                            + " in JAVA_OPTS."
                        : "The run failed: " + FileSystems.reason(thrown) + ".")
                .because(thrown);
    return problem.in(Terms.of(conf::get));
  }
}
