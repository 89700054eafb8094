package io.github.avrojoin.planner.bind;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.key.KeyColumn;
import io.github.avrojoin.data.key.KeyDomain;
import io.github.avrojoin.data.key.KeyNormalization;
import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.operator.match.AsOf;
import io.github.avrojoin.operator.match.MatchCondition;
import io.github.avrojoin.operator.match.Range;
import io.github.avrojoin.spec.Bounds;
import io.github.avrojoin.spec.ColumnPair;
import io.github.avrojoin.spec.Direction;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.JoinType;
import io.github.avrojoin.spec.Toggle;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.avro.Schema;

/**
 * Binds the time of an as-of join, or the value and the ends of a range join. Text is never
 * compared as text there: "9" would come after "10".
 */
final class OrderedBinding {
  private static final Pattern DURATION =
      Pattern.compile("(\\d+(?:\\.\\d+)?) ?(ms|s|min|m|h|d|w)?");
  private static final Map<String, String> SECONDS =
      Map.of(
          "ms", "0.001", "s", "1", "m", "60", "min", "60", "h", "3600", "d", "86400", "w",
          "604800");

  private OrderedBinding() {}

  /** Refuses the options that such a join rules out, or that need one. */
  static void checkOptions(JoinStep step) {
    boolean asOf = step.asOf().isPresent();
    boolean range = step.between().isPresent();
    StepBinding.refuseIf(
        asOf && range, "between", Message.of("--between and --as-of do not go together."));
    StepBinding.refuseIf(
        !asOf && step.tolerance().isPresent(),
        "tolerance",
        Message.of("--tolerance needs --as-of."));
    StepBinding.refuseIf(
        !asOf && step.direction().isPresent(),
        "direction",
        Message.of("--direction needs --as-of."));
    StepBinding.refuseIf(
        !range && step.bounds().isPresent(), "bounds", Message.of("--bounds needs --between."));
    StepBinding.refuseIf(
        asOf && step.type() != JoinType.INNER && step.type() != JoinType.LEFT,
        "type",
        Message.of(
            "--as-of works with --type inner or --type left, not {}.", Display.of(step.type())));
    StepBinding.refuseIf(
        (asOf || range) && step.expect().isPresent(),
        "expect",
        asOf
            ? Message.of(
                "--expect does not go with --as-of, where keys repeat by design and each left row"
                    + " takes one row at most.")
            : Message.of("--expect does not go with --between, where keys repeat by design."));
    StepBinding.refuseIf(
        (asOf || range) && step.skew() == Toggle.ON,
        "skew",
        Message.of(
            "--skew on does not go with {}, which needs all rows of a key together.",
            Message.option(asOf ? "as-of" : "between")));
  }

  /** Adds the ordered parts of a step, if it has any, to the ends of its keys. */
  static MatchCondition bind(JoinStep step, Relation left, Relation right, KeyBinding keys) {
    String option = step.asOf().isPresent() ? "as-of" : "between";
    try {
      if (step.asOf().isPresent()) {
        ColumnPair times = step.asOf().get();
        return asOf(
            step, KeyRef.resolve(times.left(), left), KeyRef.resolve(times.right(), right), keys);
      }
      if (step.between().isPresent()) {
        JoinStep.Between range = step.between().get();
        List<KeyRef> refs =
            List.of(
                KeyRef.resolve(range.value(), left),
                KeyRef.resolve(range.from(), right),
                KeyRef.resolve(range.to(), right));
        add(option, refs, sharedType(option, refs, KeySpec.numberOrTimestamp()), keys);
        return new Range(step.bounds().orElse(Bounds.CLOSED_OPEN));
      }
      return new MatchCondition.Equal();
    } catch (Problem e) {
      throw e.within(option);
    }
  }

  private static AsOf asOf(JoinStep step, KeyRef a, KeyRef b, KeyBinding keys) {
    Optional<Matcher> span = step.tolerance().map(DURATION::matcher);
    if (span.isPresent() && !span.get().matches()) {
      throw Problem.invalid(
          Message.of(
              "--tolerance {} is not a span such as 500ms, 90s, 15m, 1h, 7d or 2w, nor a number.",
              Display.quote(step.tolerance().orElseThrow())));
    }
    Optional<String> unit = span.map(match -> match.group(2));
    Optional<BigDecimal> amount = span.map(match -> new BigDecimal(match.group(1)));
    Schema readAs =
        sharedType(
            "as-of",
            List.of(a, b),
            span.isEmpty()
                ? KeySpec.numberOrTimestamp()
                : Types.named(unit.isPresent() ? "timestamp" : "long"));
    KeyDomain domain = add("as-of", List.of(a, b), readAs, keys);
    if (amount.isPresent() && unit.isPresent() != domain.isTime() && amount.get().signum() != 0) {
      throw Problem.invalid(
          Message.of(
              "--tolerance {} for {}.",
              domain.isTime() ? "needs a unit, such as 1h or 7d," : "takes a plain number",
              a.domain() == KeyDomain.TEXT ? b : a));
    }
    return new AsOf(
        amount.map(new BigDecimal(unit.map(SECONDS::get).orElse("1"))::multiply).orElse(null),
        step.direction().orElse(Direction.BACKWARD),
        readAs.isUnion());
  }

  /** The type that text among these columns is read as, which is {@code ofText} if all are text. */
  static Schema sharedType(String option, List<KeyRef> refs, Schema ofText) {
    List<KeyRef> typed = refs.stream().filter(ref -> ref.domain() != KeyDomain.TEXT).toList();
    for (KeyRef ref : typed) {
      if (ref.domain() == KeyDomain.BOOLEAN || ref.domain() == KeyDomain.BYTES) {
        throw Problem.invalid(
            Message.of("{} needs times or numbers, which {} is not.", Message.option(option), ref));
      }
    }
    Set<KeyDomain> domains = typed.stream().map(KeyRef::domain).collect(Collectors.toSet());
    if (domains.isEmpty()) {
      return ofText;
    }
    if (Set.of(KeyDomain.DATE, KeyDomain.TIMESTAMP).containsAll(domains)
        || Set.of(KeyDomain.DATE, KeyDomain.LOCAL_TIMESTAMP).containsAll(domains)) {
      return Types.named("timestamp");
    }
    if (domains.equals(Set.of(KeyDomain.NUMBER, KeyDomain.FLOATING))) {
      return Types.named("double");
    }
    if (domains.size() > 1) {
      throw Problem.invalid(
          Message.of(
              "{} cannot compare {} with {}.",
              Message.option(option),
              typed.get(0),
              typed.stream()
                  .filter(ref -> ref.domain() != typed.get(0).domain())
                  .findFirst()
                  .orElseThrow()));
    }
    return Types.valueBranches(typed.get(0).type()).get(0);
  }

  /** The first of the columns is the left side's. */
  private static KeyDomain add(String option, List<KeyRef> refs, Schema readAs, KeyBinding keys) {
    List<KeyRef> right = refs.subList(1, refs.size());
    KeyDomain domain =
        right.get(0).domain() != KeyDomain.TEXT
            ? right.get(0).domain()
            : KeyDomain.of(readAs).orElse(KeyDomain.TEXT);
    keys.addOrdered(Side.LEFT, option, refs.subList(0, 1), ref -> orderedColumn(ref, readAs));
    keys.addOrdered(Side.RIGHT, option, right, ref -> orderedColumn(ref, readAs));
    keys.domains.add(domain);
    return domain;
  }

  static KeyColumn orderedColumn(KeyRef time, Schema readAs) {
    ValueFormat valueFormat = time.top().valueFormat();
    boolean datesOnly =
        valueFormat.dateFormat() != null
            && valueFormat.timestampFormat() == null
            && !readAs.isUnion()
            && Kind.of(readAs) == Kind.TIMESTAMP;
    boolean becomesFloat = time.domain() == KeyDomain.NUMBER && Kind.of(readAs) == Kind.DOUBLE;
    return time.column(
        KeyNormalization.EXACT,
        time.domain() != KeyDomain.TEXT && !becomesFloat
            ? null
            : datesOnly ? Types.named("date") : readAs);
  }
}
