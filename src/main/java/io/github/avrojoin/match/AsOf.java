package io.github.avrojoin.match;

import io.github.avrojoin.key.Domain;
import io.github.avrojoin.key.KeyBytes;
import io.github.avrojoin.row.Span;
import io.github.avrojoin.spec.BadDataException;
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
    return tolerance == null
        || KeyBytes.number(left.array, equal.to)
                .subtract(KeyBytes.number(right.array, rightTime))
                .compareTo(tolerance)
            <= 0;
  }

  static BadDataException tie(JoinRules rules, Span right) {
    Span equal = KeyBytes.prefix(right, rules.equalParts(), new Span());
    Domain domain = rules.domains().get(rules.equalParts());
    String time = KeyBytes.describePart(right.array, equal.to, domain);
    if (domain == Domain.TEXT && time.matches("-?\\d{5,11}(\\.\\d{1,9})?")) {
      // Untyped text was read as a number or as a timestamp, and the key does not say which.
      time =
          KeyBytes.describePart(right.array, equal.to, Domain.TIMESTAMP)
              + " (as a number, "
              + time
              + ")";
    }
    return new BadDataException(
        "--as-of found a tie: several right rows have the key "
            + Words.quote(rules.describe(equal))
            + " and the time "
            + time
            + ".\nRemove all but one, or add a column that tells them apart to --on.");
  }
}
