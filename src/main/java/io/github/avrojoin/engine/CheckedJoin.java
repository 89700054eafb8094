package io.github.avrojoin.engine;

import static java.util.Collections.nCopies;
import static java.util.Objects.requireNonNull;

import io.github.avrojoin.job.Channel;
import io.github.avrojoin.match.JoinRules;
import io.github.avrojoin.match.Side;
import io.github.avrojoin.plan.Binder;
import io.github.avrojoin.plan.Planner;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.row.Generated;
import io.github.avrojoin.spec.ColumnPair;
import io.github.avrojoin.spec.Combiner;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.table.SourceTable;
import io.github.avrojoin.table.TableOpener;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecord;

/**
 * A join whose tables are open and whose every name and option has been checked.
 *
 * @param tables the first table, then that of each step
 */
record CheckedJoin(
    List<JoinStep> steps,
    List<SourceTable> tables,
    List<JoinRules> rules,
    Map<String, Channel> channels,
    List<Integer> bucketFields) {
  /** Finds the types for a table's untyped columns, if its request asks for that. */
  @FunctionalInterface
  interface Inference {
    Map<String, String> typesOf(Table request, SourceTable table) throws IOException;
  }

  static CheckedJoin of(Join join, Outputs outputs, Session session) {
    return of(join, outputs, session, nCopies(join.steps().size() + 1, Map.of()));
  }

  /** The same join with the types that are inferred, once all else has been checked. */
  CheckedJoin typed(Join join, Outputs outputs, Session session, Inference inference)
      throws IOException {
    List<Map<String, String>> types = new ArrayList<>();
    for (SourceTable table : tables) {
      types.add(
          inference.typesOf(
              types.isEmpty() ? join.first() : steps.get(types.size() - 1).table(), table));
    }
    return types.stream().allMatch(Map::isEmpty) ? this : of(join, outputs, session, types);
  }

  private static CheckedJoin of(
      Join join, Outputs outputs, Session session, List<Map<String, String>> inferred) {
    List<JoinStep> steps = join.steps();
    if (steps.isEmpty()) {
      throw Problem.invalid("A join needs at least two tables.").within("joins");
    }
    List<Table> requests =
        new ArrayList<>(
            List.of(typedBy(join.first(), steps.get(0).combiner().map(Combiner::left))));
    steps.forEach(
        step -> requests.add(typedBy(step.table(), step.combiner().map(Combiner::right))));
    List<SourceTable> tables = new ArrayList<>();
    for (Table request : requests) {
      boolean first = tables.isEmpty();
      List<String> keys =
          steps.get(Math.max(0, tables.size() - 1)).keys().stream()
              .map(first ? ColumnPair::left : ColumnPair::right)
              .toList();
      String side = request.name().isPresent() || steps.size() > 1 ? "" : first ? "left" : "right";
      try {
        tables.add(
            new TableOpener(request, side, keys, session.conf, session)
                .open(session.spool, inferred.get(tables.size())));
      } catch (Problem e) {
        throw request.name().map(name -> e.within("tables", name)).orElse(e);
      }
    }
    OptionUse.check(
        requests, tables, steps.stream().anyMatch(step -> step.asOf().isPresent()), session);
    session.requireHeapFor(tables);
    List<JoinRules> rules =
        Binder.bind(join, tables, session.conf.getBoolean("avrojoin.key.statistics", true));
    rules.forEach(step -> Planner.check(steps.get(step.step()), step, tables));
    outputs.requireApartFrom(tables);
    Schema result = rules.get(rules.size() - 1).result();
    if (steps.get(steps.size() - 1).keyOrder() && outputs.options.buckets().isPresent()) {
      throw Problem.invalid("Key order and buckets do not go together.");
    }
    return new CheckedJoin(
        steps, tables, rules, outputs.channels(result, rules), outputs.bucketFields(result));
  }

  /** A combiner's class gives its schema to a table that has none. */
  private static Table typedBy(Table table, Optional<Class<? extends SpecificRecord>> rows) {
    return table.schema().isPresent()
        ? table
        : rows.map(type -> table.withSchema(Generated.schemaOf(type))).orElse(table);
  }

  Schema result() {
    return requireNonNull(channels.get(Channel.RESULT)).rows();
  }

  String name(int step, Side side) {
    return side.pick(Binder.leftName(tables, step), tables.get(step + 1).name());
  }
}
