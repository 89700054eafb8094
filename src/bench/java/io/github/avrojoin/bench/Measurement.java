package io.github.avrojoin.bench;

import io.github.avrojoin.bench.check.Check;
import io.github.avrojoin.bench.data.Input;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/**
 * One command on one data set. Rows that name the same measurement share its runs.
 *
 * @param variant what tells it from the engine's other measurements on the data set
 * @param repeated whether it runs in every round, or only in the first
 */
record Measurement(
    Engine engine,
    String dataSet,
    String variant,
    List<Input> inputs,
    Command command,
    Check check,
    boolean repeated) {

  String name() {
    return dataSet + ": " + title();
  }

  String title() {
    return variant.isEmpty() ? engine.title : engine.title + " " + variant;
  }

  Measurement once() {
    return new Measurement(engine, dataSet, variant, inputs, command, check, false);
  }

  Measurement as(String otherVariant) {
    return new Measurement(engine, dataSet, otherVariant, inputs, command, check, repeated);
  }

  Measurement needing(Input more) {
    return new Measurement(
        engine,
        dataSet,
        variant,
        Stream.concat(inputs.stream(), Stream.of(more)).toList(),
        command,
        check,
        repeated);
  }

  Measurement checkedBy(Check other) {
    return new Measurement(engine, dataSet, variant, inputs, command, other, repeated);
  }

  Measurement onCores(int cores) {
    Command pinned = Command.of("taskset", "-c", "0-" + (cores - 1)).with(command.words());
    String title = variant + " on " + cores + (cores == 1 ? " core" : " cores");
    return new Measurement(engine, dataSet, title, inputs, pinned, check, repeated);
  }

  void makeInputs() throws IOException {
    for (Input input : inputs) {
      input.ensure();
    }
    for (Input input : check.inputs()) {
      input.ensure();
    }
  }
}
