package io.github.avrojoin.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.avrojoin.AvroJoin;
import io.github.avrojoin.example.avro.Order;
import io.github.avrojoin.spec.Format;
import io.github.avrojoin.spec.JobFailedException;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.testing.Sandbox;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * One mapper runs at a time, so when the last order is written the earlier tasks have committed.
 */
class ChangedFilesTest extends Sandbox {
  private static final int FIRST = 100_000;
  private static final int LAST = 199_999;
  private static final String COMMITTED = ".*/task_[^/]*/";

  private final Configuration conf = new Configuration();

  @BeforeEach
  void writeOrders() throws IOException {
    conf.set("avrojoin.tmp.dir", scratch.toString());
    conf.setBoolean("avrojoin.hadoop.jobs", true);
    conf.setInt("mapreduce.local.map.tasks.maximum", 1);
    conf.setInt("mapreduce.input.fileinputformat.split.maxsize", 400_000);
    write(
        "in.csv",
        IntStream.rangeClosed(FIRST, LAST).mapToObj(id -> id + ",1,1").toArray(String[]::new));
    write("out.csv", "earlier");
  }

  @Test
  void anUndisturbedRunIsPublished() throws IOException {
    convert(LAST, () -> {});
    assertThat(read("out.csv").lines())
        .containsExactlyElementsOf(
            IntStream.rangeClosed(FIRST, LAST).mapToObj(String::valueOf).toList());
  }

  @Test
  void aRemovedPart() throws IOException {
    fails(LAST, () -> Files.delete(parts().get(0)), "part-m-000000", "was removed");
  }

  @Test
  void aRemovedTask() throws IOException {
    fails(
        LAST,
        () -> {
          Files.delete(parts().get(0));
          Files.delete(Tampering.files(folder, COMMITTED + "results/.*").get(0));
        },
        "m-000000 has left no record");
  }

  @Test
  void aCutPart() throws IOException {
    fails(LAST, () -> Tampering.cut(parts().get(1), 0.5), "part-m-000001", "went from");
  }

  @Test
  void aPartThatIsCutWhileItIsWritten() throws IOException {
    fails(
        FIRST + 30_000,
        () -> Tampering.cut(Tampering.files(folder, ".*/part-m-.*").get(0), 0),
        "was cut");
  }

  @Test
  void aReplacedPart() throws IOException {
    fails(LAST, () -> Tampering.replace(parts().get(0)), "part-m-000000", "replaced");
  }

  @Test
  void aFileThatNoTaskWrote() throws IOException {
    fails(
        LAST,
        () -> Files.copy(parts().get(0), parts().get(0).resolveSibling("part-m-9")),
        "no task wrote");
  }

  @Test
  void aResultThatIsCutWhileThreadsAddToIt() throws IOException {
    conf.setBoolean("avrojoin.hadoop.jobs", false);
    fails(
        LAST,
        () -> {
          while (Tampering.files(folder, ".*/result/part-.*").stream()
              .noneMatch(file -> file.toFile().length() > 0)) {
            Thread.onSpinWait();
          }
          Tampering.cut(Tampering.files(folder, ".*/result/part-.*").get(0), 0);
        },
        "was cut");
  }

  @Test
  void aPartOfAFolderThatIsRemovedUnderThreads() {
    conf.setBoolean("avrojoin.hadoop.jobs", false);
    Output output =
        Output.to(path("out") + "/")
            .withFormat(Format.CSV)
            .withLines(
                Hook.at(
                    LAST, () -> Files.delete(Tampering.files(folder, ".*/result/part-.*").get(0))));
    assertThatThrownBy(() -> AvroJoin.using(conf).convert(orders(), output))
        .hasMessageContainingAll("part-m-000000", "was removed");
    assertThat(path("out")).doesNotExist();
  }

  @Test
  void aCutInput() throws IOException {
    fails(FIRST, () -> Tampering.cut(path("in.csv"), 0.5), "in.csv went from");
  }

  @Test
  void aReplacedInput() throws IOException {
    fails(FIRST, () -> Tampering.replace(path("in.csv")), "in.csv was rewritten or replaced");
  }

  @Test
  void aStagedFileThatChangesWhileAStreamIsWritten() throws IOException {
    OutputStream stream =
        new ByteArrayOutputStream() {
          @Override
          public void flush() throws IOException {
            Tampering.cut(Tampering.files(folder, ".*/staged-\\d+").get(0), 0.5);
          }
        };
    Output output =
        Output.to(path("out.csv").toString())
            .withOverwrite()
            .withTextOutput("-")
            .withStream(stream);
    assertThatThrownBy(() -> AvroJoin.using(conf).convert(orders(), output))
        .hasMessageContaining("went from");
    assertFile("out.csv", "earlier");
  }

  private List<Path> parts() {
    return Tampering.files(folder, COMMITTED + "result/part-.*");
  }

  private void fails(int order, Hook.Action action, String... words) throws IOException {
    assertThatThrownBy(() -> convert(order, action))
        .isInstanceOf(JobFailedException.class)
        .hasMessageContainingAll(words);
    assertFile("out.csv", "earlier");
  }

  private Table orders() {
    return Table.at(path("in.csv").toString()).withSchema(Order.getClassSchema());
  }

  private void convert(int order, Hook.Action action) {
    AvroJoin.using(conf)
        .convert(
            orders(),
            Output.to(path("out.csv").toString())
                .withOverwrite()
                .withLines(Hook.at(order, action)));
  }
}
