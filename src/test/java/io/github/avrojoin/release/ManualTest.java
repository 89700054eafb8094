package io.github.avrojoin.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the manual's {@code console} blocks, and compares all that they print with the page. {@code
 * -Dmanual.update=true} writes what they print into the page instead.
 *
 * <p>A block may call avrojoin, {@code cat} a file, and {@code echo $?}, which must follow a
 * command that fails.
 */
class ManualTest {
  private static final Pattern STEP =
      Pattern.compile("(?m)^\\$ ((?:.*\\\\\\n)*.*)\\n((?:(?!\\$ ).*\\n)*)");

  /** A word that bash would pass on as it stands. */
  private static final Pattern WORD =
      Pattern.compile("\\G(?:'([^']*)'|\"((?:!=|[^\"$`\\\\!])*)\"|([\\w./,:=%-]+))(?: +|$)");

  private static final Pattern CALL =
      Pattern.compile(
          "(?m)(?:(?:^\\s*|\\$ |`|/)avrojoin|avrojoin[\\w-]*\\.jar)"
              + " +(?:-|(?:join|convert|diff|upsert|keys|inspect|run|example|add-s3|completion)\\b)");

  /** On a slow machine, a run tells how far it is. */
  private static final Pattern PROGRESS = Pattern.compile("(?m)^.*: \\d+%(, \\d+:\\d\\d left)?\\n");

  @TempDir static Path folder;
  private static FolderJvm jvm;

  private int status;

  @BeforeAll
  static void start() throws IOException {
    jvm = new FolderJvm(folder);
  }

  @AfterAll
  static void stop() {
    jvm.close();
  }

  static List<Page> pages() throws IOException {
    return Page.all();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void commandsPrintWhatIsShown(Page page) throws IOException {
    String text = page.text();
    FileUtils.cleanDirectory(folder.toFile());
    if (text.contains("$ tools/avrojoin")) {
      copy("data", folder.resolve("data"));
      copy("schemas", folder.resolve("schemas"));
    } else {
      copy("data/recipes", folder);
    }
    StringBuilder real = new StringBuilder();
    Matcher block = Page.BLOCK.matcher(text);
    while (block.find()) {
      if (block.group(1).equals("console")) {
        block.appendReplacement(
            real, Matcher.quoteReplacement("```console\n" + replay(block.group(2)) + "```"));
      }
    }
    block.appendTail(real);
    if (Boolean.getBoolean("manual.update")) {
      Files.writeString(page.path(), real);
    } else {
      assertThat(real.toString().lines()).containsExactlyElementsOf(text.lines().toList());
    }
  }

  /**
   * Only a block that is marked as needing a cluster or a store, and does, may go without a run.
   */
  @ParameterizedTest
  @MethodSource("pages")
  void noCommandEscapesTheTests(Page page) throws IOException {
    assertThat(page.prose()).doesNotContainPattern(CALL);
    for (Page.Block block : page.blocks()) {
      List<String> commands = block.text().replace("\\\n", "").lines().toList();
      switch (block.kind()) {
        case "console" -> assertThat(block.text()).startsWith("$ ");
        case "sh cluster" ->
            assertThat(commands).allMatch(line -> line.matches("(hadoop|tools/cluster) .*"));
        case "sh store" ->
            assertThat(commands).allMatch(line -> line.matches("avrojoin (add-s3|.*s3a://.*)"));
        default -> {
          if (!block.runsInShell()) {
            assertThat(block.text()).doesNotContainPattern(CALL);
          }
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadSomewhere(Page page) throws IOException {
    for (MatchResult link :
        Pattern.compile("]\\((?!http)([^)#]*)(?:#([^)]+))?\\)")
            .matcher(page.prose())
            .results()
            .toList()) {
      Path target =
          link.group(1).isEmpty() ? page.path() : page.path().resolveSibling(link.group(1));
      assertThat(target).exists();
      if (link.group(2) != null) {
        assertThat(anchors(target)).as(link.group()).contains(link.group(2));
      }
    }
  }

  private static Stream<String> anchors(Path page) throws IOException {
    return Files.readAllLines(page).stream()
        .filter(line -> line.startsWith("#"))
        .map(
            line ->
                line.replaceAll("^#+ |[^\\w -]", "").replace(' ', '-').toLowerCase(Locale.ROOT));
  }

  private static void copy(String source, Path target) throws IOException {
    FileUtils.copyDirectory(Shell.CHECKOUT.resolve(source).toFile(), target.toFile());
  }

  /**
   * The block with what its commands really print. Output that is as good as the shown stays as
   * shown.
   */
  private String replay(String block) throws IOException {
    StringBuilder real = new StringBuilder();
    String printed = "";
    status = 0;
    for (MatchResult step : STEP.matcher(block).results().toList()) {
      String command = step.group(1);
      if (command.equals("echo $?")) {
        printed = status + "\n";
        status = 0;
      } else {
        assertThat(status).as(printed).isZero();
        printed = run(words(command));
      }
      boolean same = comparable(command, printed).equals(comparable(command, step.group(2)));
      real.append("$ ").append(command).append('\n').append(same ? step.group(2) : printed);
    }
    assertThat(status).as(printed).isZero();
    return real.toString();
  }

  private String run(List<String> words) throws IOException {
    assertThat(words.get(0)).isIn("avrojoin", "tools/avrojoin", "cat");
    if (words.get(0).equals("cat")) {
      assertThat(words).hasSize(2);
      return Files.readString(folder.resolve(words.get(1)));
    }
    Run run = jvm.run(words.subList(1, words.size()));
    status = run.status();
    return PROGRESS.matcher(run.out()).replaceAll("");
  }

  /** Rows come in no promised order, unless the command or its job file sorts them. */
  private static List<String> comparable(String command, String output) {
    // How much of its heap a JVM offers differs between versions of Java.
    Stream<String> lines = Page.withoutTimes(output).replaceAll("[0-9.]+ MiB", "some MiB").lines();
    return (command.matches("(?s).*(--sort-by|\\.yaml| example ).*") ? lines : lines.sorted())
        .toList();
  }

  private static List<String> words(String command) {
    String line = command.replace("\\\n", "");
    List<String> words = new ArrayList<>();
    Matcher word = WORD.matcher(line);
    int end = 0;
    while (word.find()) {
      words.add(word.group(word.group(1) != null ? 1 : word.group(2) != null ? 2 : 3));
      end = word.end();
    }
    assertThat(line.substring(end))
        .as("This needs a shell, and so an sh block: %s", line)
        .isEmpty();
    return words;
  }
}
