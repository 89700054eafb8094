package io.github.avrojoin.planner.bind;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.display.Suggestions;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Limits;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.operator.transform.RowConformer;
import io.github.avrojoin.planner.logical.Stage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/** Finds the column that fills each field of {@code --output-schema}. */
final class OutputSchemaBinding {
  private final List<String> names;
  private final Map<List<String>, Integer> sources = new HashMap<>();
  private final List<String> unfilled = new ArrayList<>();

  private OutputSchemaBinding(Relation input) {
    names = ResolvedColumn.names(input.columns());
  }

  static Stage bind(Relation input, Schema target) {
    if (target.getType() != Schema.Type.RECORD) {
      throw Problem.invalid(
          Message.of("--output-schema must be a record, not {}.", Types.describe(target)));
    }
    if (Types.isTooDeep(target)) {
      throw Limits.tooDeep("the output");
    }
    OutputSchemaBinding binding = new OutputSchemaBinding(input);
    binding.fill(target, List.of(), List.of(""));
    if (!binding.unfilled.isEmpty()) {
      throw Problem.invalid(
          Message.of(
              "--output-schema has {} that no column and no default fills: {}.{}\n"
                  + "The result's columns: {}. Name one with --select new=old, or compute it with"
                  + " --add.",
              Display.count(binding.unfilled.size(), "field"),
              Display.list(binding.unfilled),
              Suggestions.didYouMean(binding.unfilled.get(0), binding.names),
              Display.list(binding.names)));
    }
    List<Integer> read = Relation.needed(List.of(), binding.sources.values().stream());
    binding.sources.replaceAll((path, position) -> Relation.within(read).applyAsInt(position));
    Stage rows = input.reading(read);
    RowConformer conformer =
        new RowConformer(
            rows.schema(),
            binding.sources,
            read.stream().map(position -> input.columns().get(position).valueFormat()).toList(),
            Records.of(target),
            Message.of("--output-schema"));
    // Faults of the request that tasks would otherwise meet.
    conformer.bind();
    return new Stage.Project(rows, conformer);
  }

  /** {@code prefixes} are what the names of the columns for this record may start with. */
  private void fill(Schema record, List<String> above, List<String> prefixes) {
    for (Column field : Column.of(Records.of(record))) {
      List<String> path = Stream.concat(above.stream(), Stream.of(field.field().name())).toList();
      List<String> spellings =
          prefixes.stream()
              .flatMap(
                  prefix ->
                      Stream.concat(Stream.of(field.name()), field.field().aliases().stream())
                          .map(name -> prefix + name))
              .toList();
      Optional<Integer> source =
          Stream.concat(
                  spellings.stream().map(names::indexOf),
                  spellings.stream().map(name -> Names.find(name, names)))
              .filter(position -> position >= 0)
              .findFirst();
      List<String> inner =
          spellings.stream()
              .map(name -> name + ".")
              .filter(
                  prefix ->
                      names.stream()
                          .anyMatch(name -> Names.loose(name).startsWith(Names.loose(prefix))))
              .toList();
      int filled = sources.size();
      if (source.isPresent()) {
        sources.put(path, source.get());
      } else if (!inner.isEmpty() && Kind.of(Types.valueType(field.type())) == Kind.RECORD) {
        fill(Types.valueType(field.type()), path, inner);
      }
      if (sources.size() == filled && !field.field().hasDefaultValue()) {
        unfilled.add(String.join(".", path));
      }
    }
  }
}
