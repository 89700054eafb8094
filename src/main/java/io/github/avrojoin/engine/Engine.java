package io.github.avrojoin.engine;

import io.github.avrojoin.format.Disk;
import io.github.avrojoin.spec.AvroJoinException;
import io.github.avrojoin.spec.JobFailedException;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.Listener;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.spec.Workspace;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;

/** Gives each request a session of its own, and lets only the API's exceptions out. */
public record Engine(Configuration conf, Listener listener) {
  private interface Request<T> {
    T run(Session session) throws IOException;
  }

  public Report join(Join join, Output output) {
    return run(session -> JoinRun.run(join, output, session));
  }

  public Report convert(Table table, Output output) {
    return run(session -> ConvertRun.run(table, output, session));
  }

  public String explain(Join join, Output output) {
    return run(session -> Explanation.of(join, output, session));
  }

  public String inspect(Table table) {
    return run(session -> Inspection.of(table, session));
  }

  public Workspace workspace(Output output, List<String> inputs) {
    Session session = new Session(conf, listener);
    try {
      return new StagedFolder(session, output, inputs);
    } catch (IOException | RuntimeException e) {
      session.close();
      throw failure(e);
    }
  }

  private <T> T run(Request<T> request) {
    try (Session session = new Session(conf, listener)) {
      return request.run(session);
    } catch (StackOverflowError e) {
      throw new JobFailedException(
          "A schema is nested too deeply for the stack. Enlarge that with -Xss16m in JAVA_OPTS.",
          e);
    } catch (IOException | RuntimeException | FSError e) {
      throw failure(e);
    }
  }

  static AvroJoinException failure(Throwable thrown) {
    return thrown instanceof AvroJoinException known
        ? known
        : new JobFailedException("The run failed: " + Disk.reason(thrown) + ".", thrown);
  }
}
