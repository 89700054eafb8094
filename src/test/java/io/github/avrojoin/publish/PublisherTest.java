package io.github.avrojoin.publish;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.avrojoin.fs.FileSystems;
import io.github.avrojoin.fs.WorkFile;
import io.github.avrojoin.fs.WorkFileStream;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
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
}
