package io.github.avrojoin.spec;

import java.io.Serializable;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/**
 * Your own function from a left and a right row to a result row, over classes that Avro generated.
 *
 * @param <L> the left rows
 * @param <R> the right rows
 * @param <O> the result rows
 * @param left its schema is the left table's, unless that has one of its own
 * @param right its schema is the right table's, unless that has one of its own
 * @param result its schema is the output's
 * @param function runs in the tasks, so it must be serializable and free of side effects
 */
public record Combiner<
        L extends SpecificRecord, R extends SpecificRecord, O extends SpecificRecord>(
    Class<L> left, Class<R> right, Class<O> result, RowFunction<L, R, O> function)
    implements Serializable {

  /**
   * Builds one result row.
   *
   * @param <L> the left rows
   * @param <R> the right rows
   * @param <O> the result rows
   */
  @FunctionalInterface
  public interface RowFunction<L, R, O> extends Serializable {
    /** The side that an outer join lacks is null, as is the right side in semi and anti joins. */
    O apply(@Nullable L left, @Nullable R right);
  }
}
