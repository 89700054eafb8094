package io.github.avrojoin.plan;

import io.github.avrojoin.key.Domain;
import io.github.avrojoin.key.KeyColumn;
import io.github.avrojoin.key.Looseness;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.row.Kind;
import io.github.avrojoin.row.Types;
import io.github.avrojoin.spec.JoinStep;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The keys of one step: which columns they are, and how the two sides are made comparable. */
public final class KeyBinding {

  private final Looseness looseness;
  public final List<KeyColumn> left = new ArrayList<>();
  public final List<KeyColumn> right = new ArrayList<>();
  public final List<Domain> domains = new ArrayList<>();

  /** The left position of each right column that is the same key under the same name. */
  public final Map<Integer, Integer> shared = new HashMap<>();

  public KeyBinding(JoinStep step) {

    looseness =
        new Looseness(step.trimKeys(), step.ignoreCase(), step.numericKeys(), step.normalizeKeys());
  }

  public void addEqual(KeyRef a, KeyRef b) {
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
}
