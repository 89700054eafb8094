package io.github.avrojoin.cli.example;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.spec.InvalidRequestException;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.spec.Workspace;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Where an example reads and writes. Its jobs write in one workspace, so that all their output
 * appears together or not at all.
 */
public final class ExampleFiles {
  /** The copies of {@code data/} in the jar. */
  private static final List<String> BUNDLED =
      List.of(
          "orders/order.txt",
          "orders/product.txt",
          "students/reduce_join_student_info.txt",
          "students/reduce_join_student_grade.txt");

  private final String example;
  private final Optional<String> folder;
  private final Output output;
  private final Workspace workspace;
  private final Configuration conf;
  private final Set<String> used = new HashSet<>();

  /** The files of one example, read from {@code folder} or else from the jar. */
  public ExampleFiles(
      String example,
      Optional<String> folder,
      Output output,
      Workspace workspace,
      Configuration conf) {
    this.example = example;
    this.folder = folder;
    this.output = output;
    this.workspace = workspace;
    this.conf = conf;
  }

  /** The text files with this word in their name, and none of the others. */
  Table text(String word, String... others) {
    List<String> all =
        folder.isPresent()
            ? list(folder.get())
            : BUNDLED.stream().filter(file -> file.startsWith(example + "/")).toList();
    List<String> files =
        all.stream()
            .filter(
                file -> has(file, word) && Stream.of(others).noneMatch(other -> has(file, other)))
            .toList();
    if (files.isEmpty()) {
      throw new InvalidRequestException(
          folder.orElse("The jar")
              + " has no file with \""
              + word
              + "\""
              + (others.length == 0 ? "" : " but not \"" + String.join("\" or \"", others) + "\"")
              + " in its name.");
    }
    used.addAll(files);
    if (used.size() > files.size()) {
      // Both tables have been picked now, so a file with one of their words that is in neither has
      // both.
      all.stream()
          .filter(file -> has(file, word) && !used.contains(file))
          .findFirst()
          .ifPresent(
              file -> {
                throw new InvalidRequestException(
                    "The name of " + file + " fits both tables. Rename it, or move it away.");
              });
    }
    return folder.isPresent()
        ? Table.at(files.toArray(String[]::new))
        : Table.of(requireNonNull(ExampleFiles.class.getResourceAsStream(files.get(0))));
  }

  private static boolean has(String file, String word) {
    return file.substring(file.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT).contains(word);
  }

  private List<String> list(String typed) {
    try {
      Path path = new Path(typed);
      return Stream.of(path.getFileSystem(conf).listStatus(path))
          .map(entry -> entry.getPath().getName())
          .filter(name -> !name.startsWith(".") && !name.startsWith("_"))
          .sorted()
          .map(name -> typed.replaceAll("/*$", "") + "/" + name)
          .toList();
    } catch (IOException | IllegalArgumentException e) {
      throw new InvalidRequestException(
          "Cannot list the folder " + typed + ": " + e.getMessage(), e);
    }
  }

  /** The folder of a table's Avro copy. */
  String converted(String table) {
    return workspace.path("input/" + table);
  }

  /** Avro and text in the workspace; or the text alone, if it is only to be printed. */
  Output result() {
    return output.path().isEmpty()
        ? output
        : Output.to(workspace.path("avro")).withTextOutput(workspace.path("text"));
  }
}
