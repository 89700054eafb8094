package io.github.avrojoin.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.avrojoin.cli.InProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * The base of tests that run commands on files in a folder of their own. In a command, a word after
 * an at sign is the name of a file in that folder, and single quotes keep words together.
 */
public abstract class Sandbox {
  private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");

  @TempDir protected Path folder;

  /** Where the product keeps its temporary files. */
  @TempDir protected Path scratch;

  @AfterEach
  final void leavesNoTemporaryFiles() throws IOException {
    try (Stream<Path> left = Files.walk(scratch)) {
      assertThat(left).containsExactly(scratch);
    }
    try (Stream<Path> all = Files.walk(folder)) {
      assertThat(all.map(path -> path.getFileName().toString()))
          .noneMatch(name -> name.matches(".*\\.crc|\\.avrojoin-.*|_temporary"));
    }
  }

  public final Path path(String name) {
    return folder.resolve(name);
  }

  /** Writes these lines in UTF-8, each with a line feed. */
  public final Path write(String name, String... lines) throws IOException {
    return write(name, (String.join("\n", lines) + "\n").getBytes(UTF_8));
  }

  public final Path write(String name, byte[] bytes) throws IOException {
    Files.createDirectories(path(name).getParent());
    return Files.write(path(name), bytes);
  }

  public final String read(String name) throws IOException {
    return Files.readString(path(name));
  }

  public final JsonNode json(String name) throws IOException {
    return new ObjectMapper().readTree(path(name).toFile());
  }

  /** The names in a folder, sorted. */
  public final List<String> list(String name) throws IOException {
    try (Stream<Path> entries = Files.list(path(name))) {
      return entries.map(entry -> entry.getFileName().toString()).sorted().toList();
    }
  }

  /** Asserts that a file has this header, and exactly these lines in any order. */
  public final void assertFile(String name, String header, String... rows) throws IOException {
    Run.assertTable(read(name), header, rows);
  }

  public final Run run(String command) {
    return run(command, "");
  }

  public final Run run(String command, String stdin) {
    return InProcess.run(words(command), stdin.getBytes(UTF_8));
  }

  protected final List<String> words(String command) {
    List<String> words = new ArrayList<>(List.of("-D", "avrojoin.tmp.dir=" + scratch));
    Matcher matcher = WORD.matcher(command);
    while (matcher.find()) {
      String word = Objects.requireNonNullElse(matcher.group(1), matcher.group());
      words.add(word.startsWith("@") ? folder + "/" + word.substring(1) : word);
    }
    return words;
  }

  /** Runs a command whose words are already apart, so that they may hold anything. */
  public final Run run(List<String> command) {
    List<String> words = words("");
    words.addAll(command);
    return InProcess.run(words, new byte[0]);
  }
}
