package io.github.avrojoin.command;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.WorkFileStream;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Workspace;
import io.github.avrojoin.storage.publish.Publisher;
import io.github.avrojoin.storage.publish.StagedOutput;
import io.github.avrojoin.storage.publish.Target;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A workspace: a hidden folder of a session, which may be published. */
final class StagedFolder implements Workspace {
  private final Session session;
  private final Path folder;
  private final Publisher publisher;
  private final @Nullable Target target;

  /** A workspace for the output's folder, or a temporary one if the output is a stream. */
  StagedFolder(Session session, Output output, List<String> inputs) throws IOException {
    this.session = session;
    publisher = new Publisher(session.staging, session.conf, output.overwrite());
    Target named =
        output
            .path()
            .map(
                path ->
                    new Target(
                        Message.of("-o"), path, FileSystems.resolve(path, session.conf), true))
            .orElse(null);
    target = named;
    if (named == null) {
      folder = WorkFolder.choose(Optional.empty(), session.staging, session.capacity, session.conf);
    } else {
      inputs.forEach(
          input -> named.requireApartFrom(input, FileSystems.resolve(input, session.conf)));
      Outputs.requireOutsideLakeTables(named, session.conf);
      folder = publisher.prepare(named);
    }
  }

  @Override
  public String path(String relative) {
    URI uri = folder.toUri();
    return uri.getScheme()
        + "://"
        + Objects.requireNonNullElse(uri.getAuthority(), "")
        + uri.getPath()
        + "/"
        + relative;
  }

  @Override
  public void publish() {
    if (target == null) {
      return;
    }
    try {
      WorkFileStream.create(new Path(folder, Target.SUCCESS), session.conf).close();
      publisher.publish(
          List.of(StagedOutput.asItIs(folder, target, session.conf)), session.remarks::published);
    } catch (IOException | Problem e) {
      throw Engine.failure(e, session.conf);
    }
  }

  @Override
  public void close() {
    session.close();
  }
}
