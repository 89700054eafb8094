package io.github.avrojoin.command;

import io.github.avrojoin.command.discover.KeyFinder;
import io.github.avrojoin.command.discover.PartnerSearch;
import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.option.OptionValues;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.operator.stats.JoinStats;
import io.github.avrojoin.operator.stats.KeySample;
import io.github.avrojoin.planner.bind.KeyBinding;
import io.github.avrojoin.spec.ColumnPair;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.KeyCandidate;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.table.OpenTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Asks what two tables join on: for its own sake, or to advise a join that has no key or a poor
 * one.
 */
final class KeySearch {
  private KeySearch() {}

  static List<KeyCandidate> of(Table left, Table right, Session session) throws IOException {
    List<OpenTable> tables =
        Inspection.open(Command.Input.sidesOf(left, JoinStep.of(right)), 0, true, session);
    return KeyFinder.find(tables.get(0), tables.get(1), session.conf);
  }

  /** A sentence on the best key of the first two tables, with a space before it. */
  static Message advice(List<OpenTable> tables, Session session) throws IOException {
    return best(tables, session)
        .map(best -> Message.of(" By their values, the best is {}.", describe(best)))
        .orElse(Message.NONE);
  }

  /** A hint at a key that matches most rows of a table, if it is not the step's own. */
  static Optional<Message> better(List<OpenTable> tables, JoinStep step, Session session)
      throws IOException {
    return best(tables, session)
        .filter(
            best ->
                Math.max(best.leftMatched(), best.rightMatched()) >= 50
                    && !spelled(best.keys()).equals(spelled(step.keys())))
        .map(best -> Message.of("Few rows match. A better key may be {}.", describe(best)));
  }

  /**
   * Whether a side's keys found no partner only because a filter had dropped it, so that the key is
   * not at fault.
   */
  static boolean filterExplains(
      List<OpenTable> tables, JoinStep step, Report.Step counts, JoinStats found, Session session) {
    Optional<Side> filtered =
        Stream.of(Side.values())
            .filter(side -> side.pick(counts.left(), counts.right()).filtered() > 0)
            .min(
                Comparator.comparingLong(
                    side -> side.pick(tables.get(0), tables.get(1)).source().bytes()));
    if (filtered.isEmpty()) {
      return false;
    }
    Side side = filtered.get();
    List<Key> unmatched =
        found.side(side.other()).unmatchedKeys().entries(entry -> true).stream()
            .map(KeySample.Entry::key)
            .toList();
    try {
      return PartnerSearch.findsMost(
          unmatched,
          side.pick(tables.get(0), tables.get(1)),
          KeyBinding.of(step, tables.get(0), tables.get(1)).spec(side),
          session.conf);
    } catch (Problem computedKeyOrBadRows) {
      return false;
    }
  }

  private static Set<List<String>> spelled(List<ColumnPair> keys) {
    return keys.stream()
        .map(key -> List.of(Names.loose(key.left()), Names.loose(key.right())))
        .collect(Collectors.toSet());
  }

  private static Optional<KeyCandidate> best(List<OpenTable> tables, Session session)
      throws IOException {
    try {
      return KeyFinder.find(tables.get(0), tables.get(1), session.conf).stream().findFirst();
    } catch (Problem badRows) {
      // Advice must not fail a run, nor hide why it is refused.
      return Optional.empty();
    }
  }

  private static Message describe(KeyCandidate key) {
    List<Message> words =
        new ArrayList<>(
            List.of(Message.of("--on {}", Display.visible(OptionValues.typed(key.keys())))));
    key.options().forEach(option -> words.add(Message.of(option)));
    return Message.of(
        "{}, which matches {}{}% of the left rows and {}% of the right",
        Message.joining(" ", words),
        key.estimated() ? "about " : "",
        (int) key.leftMatched(),
        (int) key.rightMatched());
  }
}
