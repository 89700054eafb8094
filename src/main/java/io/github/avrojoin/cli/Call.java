package io.github.avrojoin.cli;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.option.Option;
import io.github.avrojoin.common.option.OptionTable;
import io.github.avrojoin.spec.DatabaseUrl;
import io.github.avrojoin.spec.InvalidRequestException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** What was typed for one command. */
record Call(CommandLine.ParseResult parsed) {
  String command() {
    return parsed.commandSpec().name();
  }

  /** Whether the option was typed, before the command or after it. */
  boolean has(String option) {
    return !all(option).isEmpty();
  }

  Optional<String> value(String option) {
    return all(option).stream().findFirst();
  }

  List<String> all(String option) {
    List<String> values = new ArrayList<>();
    for (CommandSpec command = parsed.commandSpec(); command != null; command = command.parent()) {
      OptionSpec spec = command.optionsMap().get(option);
      values.addAll(0, spec == null ? List.of() : spec.originalStringValues());
    }
    return values;
  }

  /** The values of an option of the form NAME=VALUE. */
  Map<String, String> pairs(String option) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String typed : all(option)) {
      if (typed.indexOf('=') < 1 || DatabaseUrl.in(typed).isPresent()) {
        throw new InvalidRequestException(
            option + " needs NAME=VALUE, not " + Display.quote(DatabaseUrl.shown(typed)) + ".");
      }
      pairs.put(typed.substring(0, typed.indexOf('=')), typed.substring(typed.indexOf('=') + 1));
    }
    return pairs;
  }

  /** The local files that options are read from. */
  List<String> sourceFiles() {
    return Stream.concat(OptionTable.READING.stream(), OptionTable.SHAPING.stream())
        .filter(option -> option.kind() == Option.Kind.SOURCE_FILE)
        .flatMap(
            option ->
                Stream.concat(Stream.of(""), Syntax.SIDES.stream())
                    .map(side -> "--" + side + option.name()))
        .flatMap(flag -> all(flag).stream())
        .toList();
  }

  Optional<String> operand(int index) {
    return Optional.ofNullable(parsed.matchedPositionalValue(index, null));
  }

  /** The words of an operand, which may take several. */
  List<String> operands(int index) {
    return parsed.commandSpec().positionalParameters().get(index).originalStringValues();
  }

  Optional<List<String>> given(Option<?> declared) {
    return given(declared, "");
  }

  Optional<List<String>> given(Option<?> declared, String side) {
    List<String> typed = all("--" + side + declared.name());
    if (!declared.takesSeveral() && new HashSet<>(typed).size() > 1) {
      throw new InvalidRequestException(
          "--"
              + side
              + declared.name()
              + " takes one value, but is given "
              + Display.list(typed)
              + ".");
    }
    return typed.isEmpty()
        ? Optional.empty()
        : Optional.of(typed.stream().flatMap(one -> declared.values(one).stream()).toList());
  }

  /** The values for one table. Its own replace those for both, but conditions and types add up. */
  Optional<List<String>> givenFor(String side, Option<?> declared) {
    Optional<List<String>> own = given(declared, side);
    Optional<List<String>> both = given(declared);
    if (own.isPresent() && both.isPresent() && declared.addsUp()) {
      return Optional.of(Stream.concat(both.get().stream(), own.get().stream()).toList());
    }
    boolean ownSaysHeader =
        declared.name().endsWith("header")
            && (has("--" + side + "header") || has("--" + side + "no-header"));
    boolean ownSaysSource =
        declared.name().matches("table|query")
            && (has("--" + side + "table") || has("--" + side + "query"));
    return own.isPresent() || ownSaysHeader || ownSaysSource ? own : both;
  }
}
