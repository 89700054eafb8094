package io.github.avrojoin.data.value;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Mergeable;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What some rows say of the types of their untyped columns, each a union of null and string. */
public final class ColumnGuesses implements Mergeable<ColumnGuesses> {
  private static final long serialVersionUID = 1L;

  private final int[] fields;
  private final ValueTypeGuess[] byValue;
  private final TypeGuess[] exact;

  /** Guesses for these fields. {@code exactToo} also looks for types that print back unchanged. */
  public ColumnGuesses(List<Integer> fields, boolean exactToo) {
    this.fields = fields.stream().mapToInt(Integer::intValue).toArray();
    byValue =
        Stream.generate(ValueTypeGuess::new).limit(fields.size()).toArray(ValueTypeGuess[]::new);
    exact =
        Stream.generate(TypeGuess::new)
            .limit(exactToo ? fields.size() : 0)
            .toArray(TypeGuess[]::new);
  }

  /** What takes in the rows, for one thread. */
  public Consumer<Batch> observer(ValueFormat valueFormat) {
    ValueTypeGuess.Readers readers = new ValueTypeGuess.Readers(valueFormat);
    TypeGuess.Trials trials = new TypeGuess.Trials();

    ByteSlice text = new ByteSlice();
    return rows -> {
      for (int i = 0; i < fields.length; i++) {
        Flat values = rows.column(fields[i]).flat();
        for (int row = 0; row < rows.size(); row++) {
          if (!values.nulls[row]) {
            byValue[i].see(values.get(row, text), readers);
            if (exact.length > 0) {
              exact[i].see(text, trials);
            }
          }
        }
      }
    };
  }

  /** The type that the values of the nth of the fields have. */
  public Optional<String> byValue(int nth) {
    return byValue[nth].type();
  }

  /** The type from which they would print back unchanged. */
  public Optional<String> exact(int nth) {
    return exact[nth].type();
  }

  @Override
  public void merge(ColumnGuesses other) {
    for (int i = 0; i < fields.length; i++) {
      byValue[i].merge(other.byValue[i]);
      if (exact.length > 0) {
        exact[i].merge(other.exact[i]);
      }
    }
  }
}
