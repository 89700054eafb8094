package io.github.avrojoin.planner.bind;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.spec.Join;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/** Binds {@code --select} and {@code --drop}. */
final class SelectBinding {
  private SelectBinding() {}

  static List<ProjectedRelation.Item> of(Relation input, Join request) {
    List<ProjectedRelation.Item> selected;
    try {
      selected =
          request.select().isEmpty()
              ? taken(input, column -> true)
              : selected(input, request.select());
    } catch (Problem e) {
      throw e.within("select");
    }
    try {
      return dropped(
          selected,
          request.drop(),
          selected.size() == input.columns().size() ? "The result" : "The selection");
    } catch (Problem e) {
      throw e.within("drop");
    }
  }

  private static List<ProjectedRelation.Item> taken(
      Relation input, Predicate<ResolvedColumn> wanted) {
    return input.all().stream()
        .map(position -> ProjectedRelation.Item.taken(input, position))
        .filter(item -> wanted.test(item.column()))
        .toList();
  }

  private static List<ProjectedRelation.Item> selected(
      Relation input, List<Join.Selected> choices) {
    List<ProjectedRelation.Item> selected = new ArrayList<>();
    Set<String> names = new HashSet<>();
    Set<Integer> starred = new HashSet<>();
    for (Join.Selected choice : choices) {
      boolean star =
          (choice.column().equals("*") || choice.column().endsWith(".*"))
              && ResolvedColumn.find(choice.column(), input.columns()) < 0;
      if (star && choice.newName().isPresent()) {
        throw Problem.invalid(
            Message.of(
                "--select cannot give one name to all of {}.", Display.quote(choice.column())));
      }
      for (ProjectedRelation.Item item :
          star
              ? expanded(input, choice.column())
              : List.of(
                  ProjectedRelation.Item.of(
                      input, KeyRef.resolve(choice.column(), input.columns(), "The result")))) {
        // A shared key is a column of both its tables.
        if (star && item.source() >= 0 && !starred.add(item.source())) {
          continue;
        }
        String name = choice.newName().orElse(item.name());
        if (name.isEmpty() || !names.add(name)) {
          throw Problem.invalid(
              Message.of(
                  "--select needs names that differ and are not empty, unlike {}. Rename one with"
                      + " new=old.",
                  Display.quote(name)));
        }
        selected.add(item.named(name));
      }
    }
    return selected;
  }

  private static List<ProjectedRelation.Item> expanded(Relation input, String star) {
    String start = star.substring(0, star.length() - 1);
    List<ProjectedRelation.Item> ofTable =
        taken(
            input,
            column ->
                start.isEmpty()
                    || column.qualified().stream().anyMatch(name -> name.startsWith(start)));
    if (!ofTable.isEmpty()) {
      return ofTable;
    }
    KeyRef record =
        KeyRef.resolve(start.substring(0, start.length() - 1), input.columns(), "The result");
    Schema type = Types.valueType(record.type());
    if (Kind.of(type) != Kind.RECORD) {
      throw Problem.invalid(
          Message.of(
              "--select {} needs a table or a record, which {} is not.",
              Display.visible(star),
              record));
    }
    return type.getFields().stream()
        .map(field -> ProjectedRelation.Item.of(input, record.inner(field)))
        .toList();
  }

  private static List<ProjectedRelation.Item> dropped(
      List<ProjectedRelation.Item> selected, List<String> names, String owner) {
    List<ResolvedColumn> columns = selected.stream().map(ProjectedRelation.Item::column).toList();
    Set<Integer> gone =
        names.stream()
            .map(name -> ResolvedColumn.require(name, columns, owner))
            .collect(Collectors.toSet());
    if (gone.size() == selected.size()) {
      throw Problem.invalid(Message.of("--drop leaves no column."));
    }
    return IntStream.range(0, selected.size())
        .filter(position -> !gone.contains(position))
        .mapToObj(selected::get)
        .toList();
  }
}
