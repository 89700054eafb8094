package io.github.avrojoin.command;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.ColumnGuesses;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.mapreduce.job.JobRunner;
import io.github.avrojoin.mapreduce.strategy.InferenceLogic;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.table.Sampler;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds types for the untyped columns of a table. Each method gives them by column name. */
final class TypeInference {
  private TypeInference() {}

  /** The types that {@code --infer-types} asks for, from all rows. */
  static Map<String, String> byValue(
      Table request, SourceTable table, Session session, JobRunner runner) throws IOException {
    List<Integer> fields = request.inferTypes() ? untyped(table, name -> true) : List.of();
    if (fields.isEmpty()) {
      return Map.of();
    }
    InferenceLogic logic = new InferenceLogic(fields, false, table.scan().valueFormat());
    return named(table, fields, logic.run(session.reachable(table, runner), runner)::byValue);
  }

  /** The same from a sample, for the commands that run no job. */
  static Map<String, String> bySample(Table request, SourceTable table, Session session)
      throws IOException {
    if (!request.inferTypes()) {
      return Map.of();
    }
    List<Integer> fields = untyped(table, name -> true);
    ColumnGuesses guesses = new ColumnGuesses(fields, false);
    if (!Sampler.sample(
            table, Sampler.PLACES, session.conf, guesses.observer(table.scan().valueFormat()))
        .whole()) {
      session.remarks.notice(
          "The types of "
              + table.name()
              + " are inferred from a sample here. A run reads all rows.");
    }
    return named(table, fields, guesses::byValue);
  }

  /** The types from which every value prints back unchanged. Folders' names stay strings. */
  static Map<String, String> exact(
      SourceTable table, Set<String> wanted, Session session, JobRunner runner) throws IOException {
    Set<String> stored =
        table.files().stream()
            .map(file -> file.layout().schema())
            .distinct()
            .flatMap(schema -> Column.names(Column.of(schema)).stream())
            .collect(Collectors.toSet());
    List<Integer> fields = untyped(table, name -> stored.contains(name) && wanted.contains(name));
    if (fields.isEmpty()) {
      return Map.of();
    }
    ValueFormat valueFormat = table.scan().valueFormat();
    ColumnGuesses guesses =
        new InferenceLogic(fields, true, valueFormat).run(session.reachable(table, runner), runner);
    Map<String, String> types =
        named(
            table,
            fields,
            nth ->
                guesses
                    .exact(nth)
                    .filter(type -> keepsMeaning(type, guesses.byValue(nth), valueFormat)));
    Map<String, String> more = named(table, fields, guesses::byValue);
    more.keySet().removeAll(types.keySet());
    if (!more.isEmpty()) {
      session.remarks.notice(
          Message.of(
              "hint: --infer-types would give a type to {}. Without it, a column stays text unless"
                  + " every value prints back unchanged.",
              Display.list(
                  more.entrySet().stream()
                      .map(type -> type.getKey() + " (" + type.getValue() + ")")
                      .toList())));
    }
    return types;
  }

  private static List<Integer> untyped(SourceTable table, Predicate<String> wanted) {
    List<String> names = Column.names(table.columns());
    return IntStream.range(0, names.size())
        .boxed()
        .filter(
            field ->
                table.scan().untyped().contains(names.get(field)) && wanted.test(names.get(field)))
        .toList();
  }

  private static Map<String, String> named(
      SourceTable table, List<Integer> fields, IntFunction<Optional<String>> typeOfNth) {
    List<String> names = Column.names(table.columns());
    Map<String, String> types = new LinkedHashMap<>();
    for (int nth = 0; nth < fields.size(); nth++) {
      String name = names.get(fields.get(nth));
      typeOfNth.apply(nth).ifPresent(type -> types.put(name, type));
    }
    return types;
  }

  /**
   * Exact types are inferred from plainly written values. One that the table's own formats would
   * read otherwise is not taken.
   */
  private static boolean keepsMeaning(
      String type, Optional<String> byValue, ValueFormat valueFormat) {
    return switch (Kind.of(Types.named(type))) {
      case LONG -> byValue.map(meant -> Kind.of(Types.named(meant)).isNumber()).orElse(true);
      case DECIMAL, DOUBLE -> !valueFormat.decimalComma();
      case DATE -> valueFormat.dateFormat() == null;
      case TIMESTAMP, LOCAL_TIMESTAMP -> valueFormat.timestampFormat() == null;
      default -> true;
    };
  }
}
