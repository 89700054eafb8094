package io.github.avrojoin.plan;

import io.github.avrojoin.key.Domain;
import io.github.avrojoin.key.KeyColumn;
import io.github.avrojoin.key.KeySpec;
import io.github.avrojoin.key.Looseness;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.row.Kind;
import io.github.avrojoin.row.Types;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.value.Spelling;
import io.github.avrojoin.words.Words;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The keys of one step: which columns they are, and how the two sides are made comparable. */
final class KeyBinding {
  private static final Pattern SPAN = Pattern.compile("(\\d+(?:\\.\\d+)?) ?(ms|s|min|m|h|d|w)?");
  private static final Map<String, String> SECONDS =
      Map.of(
          "ms", "0.001", "s", "1", "m", "60", "min", "60", "h", "3600", "d", "86400", "w",
          "604800");

  private final JoinStep step;
  private final Looseness looseness;
  final List<KeyColumn> left = new ArrayList<>();
  final List<KeyColumn> right = new ArrayList<>();
  final List<Domain> domains = new ArrayList<>();

  /** The left position of each right column that is the same key under the same name. */
  final Map<Integer, Integer> shared = new HashMap<>();

  @Nullable BigDecimal tolerance;

  KeyBinding(JoinStep step) {
    this.step = step;
    looseness =
        new Looseness(step.trimKeys(), step.ignoreCase(), step.numericKeys(), step.normalizeKeys());
  }

  void addEqual(KeyRef a, KeyRef b) {
    Domain domain = a.domain() == Domain.TEXT ? b.domain() : a.domain();
    left.add(a.column(looseness, readAs(a, b, domain)));
    right.add(b.column(looseness, readAs(b, a, domain)));
    domains.add(domain);
    boolean sameName =
        a.typed().equals(b.typed()) || a.top().column().name().equals(b.top().column().name());
    if (sameName
        && a.path().size() == 1
        && b.path().size() == 1
        && !shared.containsValue(a.path().get(0))) {
      shared.putIfAbsent(b.path().get(0), a.path().get(0));
    }
  }

  private @Nullable Schema readAs(KeyRef own, KeyRef other, Domain domain) {
    Schema theirs = Types.valueBranches(other.type()).stream().findFirst().orElse(Types.STRING);
    if (own.domain() == domain) {
      return own.untyped() && Kind.of(theirs) == Kind.UUID_FIXED ? theirs : null;
    }
    if (own.untyped()
        || (own.domain() == Domain.TEXT && looseness.numeric() && domain == Domain.NUMBER)) {
      return theirs;
    }
    boolean mendable =
        Set.of(own.domain(), other.domain()).equals(Set.of(Domain.TEXT, Domain.NUMBER));
    throw Problem.invalid(
        Message.of(
            "Cannot compare {} with {}.\n{}",
            own,
            other,
            mendable
                ? Message.of("--numeric-keys reads the text as numbers.")
                : Message.of("Give both the same type with --types or --schema.")));
  }

  /**
   * Adds the time of an as-of join. Text is never compared as text there: "9" would come after
   * "10".
   */
  void addTime(KeyRef a, KeyRef b) {
    Optional<Matcher> span = step.tolerance().map(SPAN::matcher);
    if (span.isPresent() && !span.get().matches()) {
      throw Problem.invalid(
          Message.of(
              "--tolerance {} is not a span such as 500ms, 90s, 15m, 1h, 7d or 2w, nor a number.",
              Words.quote(step.tolerance().orElseThrow())));
    }
    Optional<String> unit = span.map(match -> match.group(2));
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
    if (span.isPresent()
        && unit.isPresent() != domain.isTime()
        && new BigDecimal(span.get().group(1)).signum() != 0) {
      throw Problem.invalid(
          Message.of(
              "--tolerance {} for {}.",
              domain.isTime() ? "needs a unit, such as 1h or 7d," : "takes a plain number",
              typed));
    }
    span.ifPresent(
        match ->
            tolerance =
                new BigDecimal(match.group(1))
                    .multiply(new BigDecimal(unit.map(SECONDS::get).orElse("1"))));
    left.add(timeColumn(a, readAs));
    right.add(timeColumn(b, readAs));
    domains.add(domain);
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
