package io.github.avrojoin.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the commands that the manual shows, so that they stay true. */
class ManualIT {
  private static final Pattern BLOCK =
      Pattern.compile("```(sh|console)\\n(.*?)```", Pattern.DOTALL);

  @TempDir Path clone;

  @ParameterizedTest
  @ValueSource(strings = {"README.md", "docs/examples.md"})
  void commandsSucceedAndPrintWhatIsShown(String page) throws Exception {
    for (String folder : List.of("tools", "data", "schemas")) {
      Files.createSymbolicLink(clone.resolve(folder), Shell.CHECKOUT.resolve(folder));
    }
    List<MatchResult> blocks =
        BLOCK.matcher(Files.readString(Shell.CHECKOUT.resolve(page))).results().toList();
    assertThat(blocks).isNotEmpty();
    for (MatchResult block : blocks) {
      List<String> lines = block.group(2).lines().toList();
      if (block.group(1).equals("sh")) {
        assertThat(Shell.run(clone, block.group(2))).isNotBlank();
      } else {
        String printed = Shell.run(clone, lines.get(0).substring("$ ".length()));
        assertThat(withoutTimes(printed))
            .contains(withoutTimes(String.join("\n", lines.subList(1, lines.size()))));
      }
    }
  }

  private static String withoutTimes(String text) {
    return text.replaceAll("in [0-9.]+ s", "in some time");
  }
}
