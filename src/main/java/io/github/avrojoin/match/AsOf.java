package io.github.avrojoin.match;

import io.github.avrojoin.key.Domain;
import io.github.avrojoin.key.KeyBytes;
import io.github.avrojoin.key.UntypedOrder;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.row.Span;
import io.github.avrojoin.words.Words;
import java.math.BigDecimal;

/** The rule of an as-of join, for one left key and the last right key that is not after it. */
final class AsOf {
  private AsOf() {}

  /** Whether the two are partners: equal but for the time, and near enough in that. */
  static boolean takes(JoinRules rules, Span left, Span right) {
    Span equal = KeyBytes.prefix(left, rules.equalParts(), new Span());
    int rightTime = right.from + equal.length();
    if (rightTime >= right.to || !equal.sameAs(right.array, right.from, rightTime)) {
      return false;
    }
    BigDecimal tolerance = rules.tolerance();
    if (tolerance != null
        && !(KeyBytes.isFinite(left.array, equal.to)
            && KeyBytes.isFinite(right.array, rightTime))) {
      return left.compareWith(right) == 0;
    }
    return tolerance == null
        || KeyBytes.number(left.array, equal.to)
                .subtract(KeyBytes.number(right.array, rightTime))
                .compareTo(tolerance)
            <= 0;
  }

  static Problem tie(JoinRules rules, Span right) {
    Span equal = KeyBytes.prefix(right, rules.equalParts(), new Span());
    Domain domain = rules.domains().get(rules.equalParts());
    String time =
        domain == Domain.TEXT && KeyBytes.isFinite(right.array, equal.to)
            ? UntypedOrder.describe(KeyBytes.number(right.array, equal.to))
            : KeyBytes.describePart(right.array, equal.to, domain);
    return Problem.badData(
        Message.of(
            "--as-of found a tie: several right rows have the key {} and the time {}.\n"
                + "Remove all but one, or add a column that tells them apart to --on.",
            Words.quote(rules.describe(equal)),
            time));
  }
}
