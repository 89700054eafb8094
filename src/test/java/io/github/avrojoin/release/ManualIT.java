package io.github.avrojoin.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the manual's commands that need bash and the launcher. {@link ManualTest} runs the rest. */
class ManualIT {
  @TempDir Path clone;

  @BeforeEach
  void linkTheCheckout() throws IOException {
    for (String folder : List.of("tools", "data", "schemas")) {
      Files.createSymbolicLink(clone.resolve(folder), Shell.CHECKOUT.resolve(folder));
    }
  }

  @Test
  void theFirstJoinPrintsWhatIsShown() throws Exception {
    String block = new Page("README.md").blocks().get(0).text();
    List<String> commands =
        block.lines().filter(line -> line.startsWith("$ ")).map(line -> line.substring(2)).toList();
    List<String> shown =
        Page.withoutTimes(block).lines().filter(line -> !line.startsWith("$ ")).toList();
    assertThat(shown).isNotEmpty();
    assertThat(Page.withoutTimes(Shell.run(clone, String.join("\n", commands))).lines())
        .containsAll(shown);
  }

  @Test
  void shellBlocksSucceed() throws Exception {
    int blocks = 0;
    for (Page page : Page.all()) {
      for (Page.Block block : page.blocks()) {
        if (block.runsInShell()) {
          assertThat(Shell.run(clone, block.text())).isNotBlank();
          blocks++;
        }
      }
    }
    assertThat(blocks).isPositive();
  }
}
