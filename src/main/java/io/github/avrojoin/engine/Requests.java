package io.github.avrojoin.engine;

import static java.util.stream.Collectors.joining;

import io.github.avrojoin.spec.ColumnPair;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.table.SourceTable;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Describes what was asked for, for the report. */
final class Requests {
  private Requests() {}

  static Report.Request of(
      String command,
      List<Table> requests,
      List<SourceTable> tables,
      List<JoinStep> steps,
      Output output) {
    return new Report.Request(
        command,
        Objects.requireNonNullElse(
            Requests.class.getPackage().getImplementationVersion(), "(not packaged)"),
        IntStream.range(0, tables.size())
            .mapToObj(i -> input(requests.get(i), tables.get(i)))
            .toList(),
        steps.stream().map(Requests::keys).toList(),
        output.path().orElse("-"));
  }

  private static Report.Input input(Table request, SourceTable table) {
    return new Report.Input(
        request.paths().isEmpty() ? "-" : String.join(", ", request.paths()),
        table.isAvro() ? "avro" : "text",
        request.where());
  }

  private static String keys(JoinStep step) {
    return step.keys().stream().map(Requests::describe).collect(joining(","))
        + step.asOf().map(times -> " as of " + describe(times)).orElse("")
        + step.tolerance().map(span -> " within " + span).orElse("");
  }

  static String describe(ColumnPair pair) {
    return pair.left().equals(pair.right()) ? pair.left() : pair.left() + "=" + pair.right();
  }
}
