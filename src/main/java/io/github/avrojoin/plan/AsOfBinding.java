package io.github.avrojoin.plan;

import io.github.avrojoin.key.Domain;
import io.github.avrojoin.key.KeyColumn;
import io.github.avrojoin.key.KeySpec;
import io.github.avrojoin.key.Looseness;
import io.github.avrojoin.match.AsOf;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.row.Types;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.JoinType;
import io.github.avrojoin.spec.Toggle;
import io.github.avrojoin.value.Spelling;
import io.github.avrojoin.words.Words;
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
public final class AsOfBinding {
  private static final Pattern DURATION =
      Pattern.compile("(\\d+(?:\\.\\d+)?) ?(ms|s|min|m|h|d|w)?");
  private static final Map<String, String> SECONDS =
      Map.of(
          "ms", "0.001", "s", "1", "m", "60", "min", "60", "h", "3600", "d", "86400", "w",
          "604800");

  private AsOfBinding() {}

  /** Refuses the options that an as-of join rules out, or that need one. */
  public static void checkOptions(JoinStep step) {
    if (step.asOf().isEmpty()) {
      StepBinding.refuseIf(
          step.tolerance().isPresent(), "tolerance", Message.of("--tolerance needs --as-of."));
      return;
    }
    StepBinding.refuseIf(
        step.type() != JoinType.INNER && step.type() != JoinType.LEFT,
        "type",
        Message.of("--as-of works with --type inner or left, not {}.", Words.of(step.type())));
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
  public static AsOf bind(JoinStep step, KeyRef a, KeyRef b, KeyBinding keys) {
    Optional<Matcher> span = step.tolerance().map(DURATION::matcher);
    if (span.isPresent() && !span.get().matches()) {
      throw Problem.invalid(
          Message.of(
              "--tolerance {} is not a span such as 500ms, 90s, 15m, 1h, 7d or 2w, nor a number.",
              Words.quote(step.tolerance().orElseThrow())));
    }
    Optional<String> unit = span.map(match -> match.group(2));
    Optional<BigDecimal> amount = span.map(match -> new BigDecimal(match.group(1)));
    KeyRef typed = a.domain() == Domain.TEXT ? b : a;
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
    Set<Domain> both = EnumSet.of(a.domain(), b.domain());
    both.remove(Domain.TEXT);
    if (both.size() > 1
        && !(both.remove(Domain.DATE)
            && (both.contains(Domain.TIMESTAMP) || both.contains(Domain.LOCAL_TIMESTAMP)))) {
      throw Problem.invalid(Message.of("--as-of cannot compare {} with {}.", a, b));
    }
    Domain domain = b.domain() != Domain.TEXT ? b.domain() : Domain.of(readAs).orElse(Domain.TEXT);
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
    Spelling spelling = time.top().spelling();
    boolean datesOnly =
        spelling.dateFormat() != null
            && spelling.timestampFormat() == null
            && !readAs.isUnion()
            && !Domain.of(readAs).equals(Optional.of(Domain.NUMBER));
    return time.column(
        Looseness.EXACT,
        time.domain() != Domain.TEXT ? null : datesOnly ? Types.named("date") : readAs);
  }
}
