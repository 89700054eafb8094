package io.github.avrojoin.command;

import static java.util.Collections.nCopies;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.display.Version;
import io.github.avrojoin.common.option.OptionValues;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.planner.physical.Planner;
import io.github.avrojoin.spec.Bounds;
import io.github.avrojoin.spec.ColumnPair;
import io.github.avrojoin.spec.Direction;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.storage.database.DatabaseTable;
import io.github.avrojoin.storage.publish.Staging;
import io.github.avrojoin.storage.table.OpenTable;
import io.github.avrojoin.storage.table.TableOpener;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A command whose tables are open, whose every name and option has been checked, and its stages.
 */
record CheckedPlan(Command command, List<OpenTable> tables, Stage.Write root) {
  /** Finds the types for a table's untyped columns, by name. */
  @FunctionalInterface
  interface Inference {
    Map<String, String> typesOf(OpenTable table) throws IOException;
  }

  static CheckedPlan of(Command command, Outputs outputs, Session session) throws IOException {
    return of(command, outputs, session, nCopies(command.inputs().size(), Map.of()));
  }

  /** The same plan, once its databases have given the columns that it reads. */
  CheckedPlan fetched(Outputs outputs, Session session) throws IOException {
    for (Stage.Scan scan : root.scans()) {
      DatabaseTable.of(scan.table().format())
          .ifPresent(
              table -> table.want(Set.copyOf(Column.names(Column.of(scan.schema())))::contains));
    }
    return session.databases.fetch(0) ? of(command, outputs, session) : this;
  }

  /** The same plan with the types that are inferred, once all else has been checked. */
  CheckedPlan typed(Outputs outputs, Session session, Inference inference) throws IOException {
    List<Map<String, String>> types = new ArrayList<>();
    for (OpenTable table : tables) {
      types.add(inference.typesOf(table));
    }
    CheckedPlan typed =
        types.stream().allMatch(Map::isEmpty) ? this : of(command, outputs, session, types);
    outputs.warn(typed.root.channels(), session.remarks);
    return typed;
  }

  private static CheckedPlan of(
      Command command, Outputs outputs, Session session, List<Map<String, String>> inferred)
      throws IOException {
    List<OpenTable> tables = new ArrayList<>();
    for (Command.Input input : command.inputs()) {
      tables.add(open(input, inferred.get(tables.size()), session));
    }
    OptionUse.check(
        tables,
        outputs.options,
        command.readsUntypedValues() || outputs.fitsATable(),
        session.remarks);
    if (command.fixesSchema() && outputs.options.recordName().isPresent()) {
      throw Problem.invalid(
          Message.of(
              "--record-name does not go with --output-schema, which has the record's name."));
    }
    requireHeapFor(tables);
    Stage result = command.plan(tables, session);
    result.joins().forEach(Planner::check);
    UnitCheck.check(command, tables);
    outputs.requireApartFrom(tables);
    return new CheckedPlan(command, tables, new WritePlanner(outputs, command, tables).of(result));
  }

  static OpenTable open(Command.Input input, Map<String, String> inferred, Session session) {
    try {
      return new TableOpener(
              input.request(), input.side(), input.keys(), session.conf, session.remarks)
          .open(session.spool, session.databases, session.lakes, inferred);
    } catch (Problem e) {
      throw input.request().name().map(name -> e.within("tables", name)).orElse(e);
    }
  }

  /** What was asked for, as the report has it. */
  Report.Request request(Output output) {
    return new Report.Request(
        command.name(),
        Version.text(),
        tables.stream().map(CheckedPlan::describe).toList(),
        command.steps().stream().map(CheckedPlan::describe).toList(),
        output
            .path()
            .map(Staging::withinWorkspace)
            .orElse(output.isInPlace() ? tables.get(0).name() : "-"));
  }

  private static Report.Input describe(OpenTable table) {
    List<String> paths = table.request().paths().stream().map(Staging::withinWorkspace).toList();
    return new Report.Input(
        paths.isEmpty() ? List.of("-") : paths,
        table.source().format().name(),
        Stream.concat(table.request().where().stream(), table.request().filter().stream())
            .toList());
  }

  /** The names of a table's columns that the plan reads. */
  Set<String> columnsRead(OpenTable table) {
    int place =
        IntStream.range(0, tables.size())
            .filter(i -> tables.get(i).source().equals(table.source()))
            .findFirst()
            .orElseThrow();
    return Set.copyOf(Column.names(Column.of(root.scans().get(place).schema())));
  }

  static List<String> describe(JoinStep step) {
    String how =
        step.direction()
                .filter(direction -> direction != Direction.BACKWARD)
                .map(direction -> ", " + Display.of(direction))
                .orElse("")
            + step.tolerance().map(span -> " within " + span).orElse("");
    String brackets = OptionValues.brackets(step.bounds().orElse(Bounds.CLOSED_OPEN));
    return Stream.of(
            step.keys().stream().map(CheckedPlan::describe),
            step.asOf().map(times -> "as of " + describe(times) + how).stream(),
            step
                .similar()
                .map(
                    texts ->
                        (step.best() ? "most similar " : "similar ")
                            + describe(texts)
                            + step.minSimilarity().map(least -> " from " + least).orElse(""))
                .stream(),
            step
                .between()
                .map(
                    range ->
                        range.value()
                            + " in "
                            + brackets.charAt(0)
                            + range.from()
                            + ", "
                            + range.to()
                            + brackets.charAt(1))
                .stream())
        .flatMap(parts -> parts)
        .toList();
  }

  private static String describe(ColumnPair pair) {
    return pair.left().equals(pair.right()) ? pair.left() : pair.left() + "=" + pair.right();
  }

  /** Refuses at once tables so wide that their schemas alone would fill the heap. */
  private static void requireHeapFor(List<OpenTable> tables) {
    // A column's schema takes about this much heap, over the copies of the driver and its tasks.
    long columnBytes = 12 << 10;
    long columns =
        tables.stream().mapToLong(table -> table.source().schema().getFields().size()).sum();
    long heap = Runtime.getRuntime().maxMemory();
    if (columns * columnBytes > heap) {
      throw Problem.invalid(
          Display.count(columns, "column")
              + " need a heap of "
              + Display.size(columns * columnBytes)
              + ", and this one has "
              + Display.size(heap)
              + ". Give it more memory with -Xmx in JAVA_OPTS.");
    }
  }
}
