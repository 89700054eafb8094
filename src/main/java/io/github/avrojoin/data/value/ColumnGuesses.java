package io.github.avrojoin.data.value;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.row.Mergeable;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What some rows say of the types of their untyped columns, each a union of null and string. */
public final class ColumnGuesses implements Mergeable<ColumnGuesses> {
  private static final long serialVersionUID = 1L;

  private final int[] fields;
  private final TypeGuess[] guesses;

  /** Guesses for these fields. {@code exactToo} also looks for types that print back unchanged. */
  public ColumnGuesses(List<Integer> fields, boolean exactToo) {
    this.fields = fields.stream().mapToInt(Integer::intValue).toArray();
    guesses =
        Stream.generate(
                () ->
                    new TypeGuess(
                        exactToo ? TypeGuess.Strictness.SPELLING : TypeGuess.Strictness.MEANING))
            .limit(fields.size())
            .toArray(TypeGuess[]::new);
  }

  /** What takes in the rows, for one thread. */
  public Consumer<Batch> observer(ValueFormat valueFormat) {
    TypeGuess.Readers readers = new TypeGuess.Readers(valueFormat);
    return rows -> {
      for (int i = 0; i < fields.length; i++) {
        if (!guesses[i].isText()) {
          guesses[i].see(rows.column(fields[i]).flat(), readers);
        }
      }
    };
  }

  /** The type that the values of the nth of the fields have. */
  public Optional<String> byValue(int nth) {
    return guesses[nth].type(TypeGuess.Strictness.MEANING);
  }

  /** The type from which they would print back unchanged. */
  public Optional<String> exact(int nth) {
    return guesses[nth].type(TypeGuess.Strictness.SPELLING);
  }

  @Override
  public void merge(ColumnGuesses other) {
    for (int i = 0; i < fields.length; i++) {
      guesses[i].merge(other.guesses[i]);
    }
  }
}
