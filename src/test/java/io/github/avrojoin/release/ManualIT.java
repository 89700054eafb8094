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
  @ValueSource(strings = {"README.md", "docs/examples.md", "docs/recipes.md"})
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
        int end = 1;
        while (lines.get(end - 1).endsWith("\\")) {
          end++;
        }
        String command = String.join("\n", lines.subList(0, end)).substring("$ ".length());
        String printed =
            Shell.run(clone, page.endsWith("recipes.md") ? inRecipes(command) : command);
        assertThat(withoutTimes(printed))
            .contains(withoutTimes(String.join("\n", lines.subList(end, lines.size()))));
      }
    }
  }

  /** The recipes run in a copy of their folder, with the launcher on the path. */
  private static String inRecipes(String command) {
    return "PATH=$PWD/tools:$PATH; cp -R data/recipes .; cd recipes; " + command;
  }

  private static String withoutTimes(String text) {
    return text.replaceAll("in [0-9.]+ s", "in some time");
  }
}
