package io.github.avrojoin.bench;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A program and its arguments. */
record Command(List<String> words) {
  static Command of(Object... words) {
    return new Command(Arrays.stream(words).map(Object::toString).toList());
  }

  Command with(Object... more) {
    return with(of(more).words);
  }

  Command with(List<String> more) {
    return new Command(Stream.concat(words.stream(), more.stream()).toList());
  }

  String forShell() {
    return words.stream().map(Command::quote).collect(Collectors.joining(" "));
  }

  private static String quote(String word) {
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
