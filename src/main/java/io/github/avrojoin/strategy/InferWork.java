package io.github.avrojoin.strategy;

import io.github.avrojoin.job.JobRequest;
import io.github.avrojoin.job.JobRunner;
import io.github.avrojoin.job.Notes;
import io.github.avrojoin.job.Piece;
import io.github.avrojoin.job.Rows;
import io.github.avrojoin.job.Task;
import io.github.avrojoin.job.Work;
import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.Column;
import io.github.avrojoin.row.Row;
import io.github.avrojoin.row.Span;
import io.github.avrojoin.table.SourceTable;
import io.github.avrojoin.value.TypeGuess;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Looks at every value of some text columns to find their types.
 *
 * @param fields their positions; each is a union of null and string
 */
public record InferWork(List<Integer> fields) implements Work {
  /** The type of each of the columns, by name, as {@code --types} names it. */
  public static Map<String, String> infer(SourceTable table, List<Integer> fields, JobRunner runner)
      throws IOException {
    Notes notes =
        runner
            .run(
                new JobRequest("infer the types of " + table.name(), new InferWork(fields))
                    .reading(0, table.unfiltered()))
            .notes();
    List<Column> columns = table.columns();
    Map<String, String> types = new LinkedHashMap<>();
    fields.forEach(
        field ->
            types.put(
                columns.get(field).name(),
                notes.find(name(field), TypeGuess.class).orElseThrow().type()));
    return types;
  }

  private static String name(int field) {
    return "type " + field;
  }

  @Override
  public void map(Task task, List<Piece> split) throws IOException {
    List<TypeGuess> guesses = Stream.generate(TypeGuess::new).limit(fields.size()).toList();
    Span value = new Span();
    Span text = new Span();
    Bytes encoded = new Bytes();
    Bytes printed = new Bytes();
    for (Piece piece : split) {
      Rows rows = task.open(piece);
      for (Row row = rows.next(); row != null; row = rows.next()) {
        for (int i = 0; i < guesses.size(); i++) {
          if (row.from(fields.get(i), value).takeInt() != 0) {
            guesses.get(i).see(value.takeSized(text), encoded, printed);
          }
        }
      }
    }
    for (int i = 0; i < guesses.size(); i++) {
      task.notes().add(name(fields.get(i)), guesses.get(i));
    }
  }
}
