package io.github.avrojoin.storage.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.common.fs.WorkFileStream;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

class PublisherTest extends Sandbox {
  @Test
  void aTableThatChangedAfterItWasReadIsNotReplaced() throws IOException {
    Configuration conf = new Configuration();
    Target target =
        new Target(
            Message.of("-o"), "base.csv", FileSystems.fromLocal(write("base.csv", "read")), false);
    try (Staging staging = new Staging(conf)) {
      Publisher publisher = new Publisher(staging, conf, false);
      publisher.revising(target, Snapshot.of(target.path(), conf));
      WorkFile mine = WorkFileStream.write(publisher.prepare(target), "mine".getBytes(UTF_8), conf);
      Files.move(write("theirs.csv", "else"), path("base.csv"), StandardCopyOption.ATOMIC_MOVE);
      assertThatThrownBy(
              () -> publisher.publish(List.of(StagedOutput.file(mine, target)), () -> {}))
          .hasMessageContaining("changed by something else");
    }
    assertThat(read("base.csv")).isEqualTo("else\n");
  }

  @Test
  void aFailureAfterAFolderWasSwappedPutsItBack() throws IOException {
    Configuration conf = new Configuration();
    write("out/_SUCCESS", "old");
    Target first = new Target(Message.of("-o"), "out", FileSystems.fromLocal(path("out")), true);
    Target second =
        new Target(
            Message.of("--rejects"), "bad.csv", FileSystems.fromLocal(path("new/bad.csv")), false);
    try (Staging staging = new Staging(conf)) {
      Publisher publisher = new Publisher(staging, conf, true);
      Path folder = publisher.prepare(first);
      WorkFileStream.write(new Path(folder, "_SUCCESS"), "new".getBytes(UTF_8), conf);
      WorkFile file = WorkFileStream.write(publisher.prepare(second), new byte[0], conf);
      // The second output fails, since what looks like its old checksum cannot be deleted.
      write("new/.bad.csv.crc/in-the-way", "");
      List<StagedOutput> outputs =
          List.of(StagedOutput.asItIs(folder, first, conf), StagedOutput.file(file, second));
      assertThatThrownBy(() -> publisher.publish(outputs, () -> {}))
          .isInstanceOf(DirectoryNotEmptyException.class);
    }
    Files.move(path("new/.bad.csv.crc"), path("new/moved"));
    assertThat(read("out/_SUCCESS")).isEqualTo("old\n");
  }
}
