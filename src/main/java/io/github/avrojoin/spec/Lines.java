package io.github.avrojoin.spec;

import java.io.Serializable;
import org.apache.avro.specific.SpecificRecord;

/**
 * Your own text format.
 *
 * @param <T> the rows
 * @param type the generated class that the result's rows are read as
 * @param function runs in the tasks, so it must be serializable and free of side effects
 */
public record Lines<T extends SpecificRecord>(Class<T> type, LineFunction<T> function)
    implements Serializable {

  /**
   * Writes one row as text.
   *
   * @param <T> the rows
   */
  @FunctionalInterface
  public interface LineFunction<T> extends Serializable {
    /** The row's line, without its line break. */
    String apply(T row);
  }
}
