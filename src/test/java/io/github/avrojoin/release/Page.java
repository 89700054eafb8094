package io.github.avrojoin.release;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A page of the manual, by its path in the checkout. */
record Page(String name) {
  static final Pattern BLOCK = Pattern.compile("(?ms)^```([^\\n]*)\\n(.*?)^```$");

  /** Fenced text. Its kind is what follows the opening fence. */
  record Block(String kind, String text) {
    /** Whether {@link ManualIT} runs it in bash. */
    boolean runsInShell() {
      return kind.equals("sh") && text.lines().allMatch(line -> line.startsWith("tools/avro"));
    }
  }

  static List<Page> all() throws IOException {
    try (Stream<Path> files = Files.list(Shell.CHECKOUT.resolve("docs"))) {
      Stream<String> docs =
          files.map(file -> "docs/" + file.getFileName()).filter(name -> name.endsWith(".md"));
      return Stream.concat(Stream.of("README.md"), docs.sorted()).map(Page::new).toList();
    }
  }

  Path path() {
    return Shell.CHECKOUT.resolve(name);
  }

  String text() throws IOException {
    return Files.readString(path());
  }

  String prose() throws IOException {
    return BLOCK.matcher(text()).replaceAll("");
  }

  List<Block> blocks() throws IOException {
    return BLOCK
        .matcher(text())
        .results()
        .map(found -> new Block(found.group(1), found.group(2)))
        .toList();
  }

  static String withoutTimes(String text) {
    return text.replaceAll("in [0-9.]+ s", "in some time");
  }
}
