package io.github.avrojoin.plan;

import io.github.avrojoin.display.Display;
import io.github.avrojoin.key.KeyColumn;
import io.github.avrojoin.key.KeyDomain;
import io.github.avrojoin.key.KeyNormalization;
import io.github.avrojoin.key.KeySpec;
import io.github.avrojoin.match.AsOf;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.row.Types;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.JoinType;
import io.github.avrojoin.spec.Toggle;
import io.github.avrojoin.value.ValueFormat;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.avro.Schema;

/**
 * Binds the time of an as-of join. Text is never compared as text there: "9" would come after "10".
 */
final class AsOfBinding {
  private static final Pattern DURATION =
      Pattern.compile("(\\d+(?:\\.\\d+)?) ?(ms|s|min|m|h|d|w)?");
  private static final Map<String, String> SECONDS =
      Map.of(
          "ms", "0.001", "s", "1", "m", "60", "min", "60", "h", "3600", "d", "86400", "w",
          "604800");

  private AsOfBinding() {}

  /** Refuses the options that an as-of join rules out, or that need one. */
  static void checkOptions(JoinStep step) {
    if (step.asOf().isEmpty()) {
      StepBinding.refuseIf(
          step.tolerance().isPresent(), "tolerance", Message.of("--tolerance needs --as-of."));
      return;
    }
    StepBinding.refuseIf(
        step.type() != JoinType.INNER && step.type() != JoinType.LEFT,
        "type",
        Message.of(
            "--as-of works with --type inner or --type left, not {}.", Display.of(step.type())));
    StepBinding.refuseIf(
        step.expect().isPresent(),
        "expect",
        Message.of(
            "--expect does not go with --as-of, where keys repeat by design and each left row takes"
                + " one row at most."));
    StepBinding.refuseIf(
        step.skew() == Toggle.ON,
        "skew",
        Message.of("--skew on does not go with --as-of, which needs all rows of a key together."));
  }

  /** Adds the two times as the last part of the keys. */
  static AsOf bind(JoinStep step, KeyRef a, KeyRef b, KeyBinding keys) {
    Optional<Matcher> span = step.tolerance().map(DURATION::matcher);
    if (span.isPresent() && !span.get().matches()) {
      throw Problem.invalid(
          Message.of(
              "--tolerance {} is not a span such as 500ms, 90s, 15m, 1h, 7d or 2w, nor a number.",
              Display.quote(step.tolerance().orElseThrow())));
    }
    Optional<String> unit = span.map(match -> match.group(2));
    Optional<BigDecimal> amount = span.map(match -> new BigDecimal(match.group(1)));
    KeyRef typed = a.domain() == KeyDomain.TEXT ? b : a;
    Schema readAs =
        switch (typed.domain()) {
          case TEXT ->
              span.isEmpty()
                  ? KeySpec.numberOrTimestamp()
                  : Types.named(unit.isPresent() ? "timestamp" : "long");
          case DATE, TIMESTAMP, LOCAL_TIMESTAMP -> Types.named("timestamp");
          case NUMBER, FLOATING, TIME -> Types.valueBranches(typed.type()).get(0);
          case BOOLEAN, BYTES ->
              throw Problem.invalid(
                  Message.of("--as-of needs times or numbers, which {} is not.", typed));
        };
    Set<KeyDomain> both = EnumSet.of(a.domain(), b.domain());
    both.remove(KeyDomain.TEXT);
    if (both.size() > 1
        && !(both.remove(KeyDomain.DATE)
            && (both.contains(KeyDomain.TIMESTAMP) || both.contains(KeyDomain.LOCAL_TIMESTAMP)))) {
      throw Problem.invalid(Message.of("--as-of cannot compare {} with {}.", a, b));
    }
    KeyDomain domain =
        b.domain() != KeyDomain.TEXT ? b.domain() : KeyDomain.of(readAs).orElse(KeyDomain.TEXT);
    if (amount.isPresent() && unit.isPresent() != domain.isTime() && amount.get().signum() != 0) {
      throw Problem.invalid(
          Message.of(
              "--tolerance {} for {}.",
              domain.isTime() ? "needs a unit, such as 1h or 7d," : "takes a plain number",
              typed));
    }
    keys.left.add(timeColumn(a, readAs));
    keys.right.add(timeColumn(b, readAs));
    keys.domains.add(domain);
    return new AsOf(
        amount.map(new BigDecimal(unit.map(SECONDS::get).orElse("1"))::multiply).orElse(null));
  }

  private static KeyColumn timeColumn(KeyRef time, Schema readAs) {
    ValueFormat valueFormat = time.top().valueFormat();
    boolean datesOnly =
        valueFormat.dateFormat() != null
            && valueFormat.timestampFormat() == null
            && !readAs.isUnion()
            && !KeyDomain.of(readAs).equals(Optional.of(KeyDomain.NUMBER));
    return time.column(
        KeyNormalization.EXACT,
        time.domain() != KeyDomain.TEXT ? null : datesOnly ? Types.named("date") : readAs);
  }
}
