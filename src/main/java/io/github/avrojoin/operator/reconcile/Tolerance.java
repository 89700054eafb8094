package io.github.avrojoin.operator.reconcile;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Problem;
import java.io.Serializable;
import java.math.BigDecimal;

/**
 * How far two numbers may be apart and still be equal.
 *
 * @param relative whether the amount is a percentage of the old number's size
 */
public record Tolerance(BigDecimal amount, boolean relative) implements Serializable {
  public static Tolerance parse(String typed) {
    if (!typed.matches("(\\d{1,40}(\\.\\d{0,40})?|\\.\\d{1,40})([eE]-?\\d{1,2})?%?")) {
      throw Problem.invalid(
          "A tolerance is an amount such as 0.01, or a share such as 2%, not "
              + Display.quote(typed)
              + ".");
    }
    return new Tolerance(new BigDecimal(typed.replace("%", "")), typed.endsWith("%"));
  }

  boolean allows(BigDecimal old, BigDecimal fresh) {
    return fresh
            .subtract(old)
            .abs()
            .compareTo(relative ? old.abs().multiply(amount).movePointLeft(2) : amount)
        <= 0;
  }
}
