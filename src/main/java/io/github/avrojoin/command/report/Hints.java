package io.github.avrojoin.command.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.key.KeyBytes;
import io.github.avrojoin.data.key.KeyColumn;
import io.github.avrojoin.data.key.KeyDomain;
import io.github.avrojoin.data.key.KeyNormalization;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.NullWords;
import io.github.avrojoin.data.value.Numbers;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.reconcile.DiffRows;
import io.github.avrojoin.operator.stats.JoinStats;
import io.github.avrojoin.operator.stats.KeySample;
import io.github.avrojoin.operator.stats.TopKeys;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/** Says what would have matched more rows, from the samples of keys that the tasks kept. */
final class Hints {
  /** The fewest options first, so that each key is put down to the least that would match it. */
  private static final List<KeyNormalization> REMEDIES =
      IntStream.range(1, 1 << 4)
          .boxed()
          .sorted(Comparator.comparingInt(Integer::bitCount))
          .map(
              set ->
                  new KeyNormalization(
                      (set & 1) != 0, (set & 2) != 0, (set & 4) != 0, (set & 8) != 0))
          .toList();

  /** A key of the other side, and how many keys it stands for. */
  private record Partner(Key key, double weight, boolean complete) {}

  /** What one remedy would gain. */
  private static final class Gain {
    final Map<Side, Double> rows = new EnumMap<>(Side.class);
    String example = "";
    boolean exact = true;
    boolean hasLeadingZeros;
  }

  private final JoinSpec spec;
  private final JoinStats joinStats;
  private final List<Message> hints = new ArrayList<>();

  private Hints(JoinSpec spec, JoinStats joinStats) {
    this.spec = spec;
    this.joinStats = joinStats;
  }

  static List<Message> of(JoinSpec spec, JoinStats joinStats, Set<Side> textSides) {
    Hints hints = new Hints(spec, joinStats);
    hints.addMultiplication();
    if (spec.domains().contains(KeyDomain.TEXT)) {
      hints.addLooserMatches();
    }
    Stream.of(Side.values()).forEach(hints::addUnreadable);
    textSides.forEach(hints::addNullWord);
    hints.addNullKeys();
    return hints.hints;
  }

  private void addMultiplication() {
    if (joinStats.multiplyingKeys() > 0) {
      TopKeys.Entry worst = joinStats.multiplying().entries().get(0);
      hints.add(
          Message.of(
              "{}{} on both sides, which multiplies rows: {} come from that, {} of them from {}{}",
              Display.count(joinStats.multiplyingKeys(), "key"),
              joinStats.multiplyingKeys() == 1 ? " repeats" : " repeat",
              Display.number(joinStats.multipliedRows()),
              Display.number(worst.count()),
              quote(worst.key()),
              isNullWord(worst.key())
                  ? Message.of(". If that means no value, say so with --null.")
                  : Message.of(
                      ". If a side should be unique, add a column to --on, and --expect many-to-one"
                          + " will check it.")));
    }
  }

  private void addLooserMatches() {
    Map<KeyNormalization, Gain> gains = new HashMap<>();
    for (Side side : Side.values()) {
      KeySample unmatched = joinStats.side(side).unmatchedKeys();
      Map<Long, List<Partner>> partners = partnersOf(side);
      unmatched
          .entries(entry -> partners.containsKey(entry.hash()))
          .forEach(
              entry -> {
                Key key = entry.key();
                List<Partner> near = requireNonNull(partners.get(entry.hash()));
                for (KeyNormalization remedy : REMEDIES) {
                  Optional<Partner> found =
                      near.stream()
                          .filter(
                              partner ->
                                  !partner.key().equals(key)
                                      && normalize(partner.key(), remedy)
                                          .equals(normalize(key, remedy)))
                          .findFirst();
                  if (found.isPresent()) {
                    Gain gain = gains.computeIfAbsent(remedy, absent -> new Gain());
                    // The pair is seen only if both samples kept it, and the narrower one decides
                    // that.
                    gain.rows.merge(
                        side,
                        entry.rows() * Math.max(unmatched.weight(), found.get().weight()),
                        Double::sum);
                    gain.hasLeadingZeros |=
                        remedy.numeric()
                            && (KeyBytes.hasLeadingZero(key.slice())
                                || KeyBytes.hasLeadingZero(found.get().key().slice()));
                    gain.exact &= unmatched.isComplete() && found.get().complete();
                    gain.example =
                        gain.example.isEmpty()
                            ? side.pick(
                                quote(key) + " with " + quote(found.get().key()),
                                quote(found.get().key()) + " with " + quote(key))
                            : gain.example;
                    return;
                  }
                }
              });
    }
    REMEDIES.stream()
        .filter(gains::containsKey)
        .forEach(remedy -> hints.add(describe(remedy, requireNonNull(gains.get(remedy)))));
    if (gains.keySet().stream().noneMatch(KeyNormalization::trim)) {
      Stream.of(Side.values()).forEach(this::addRareSpaces);
    }
  }

  /**
   * The other side's sampled keys that an option may make equal to an unmatched one of this side,
   * by the hash that such keys share.
   */
  private Map<Long, List<Partner>> partnersOf(Side side) {
    Map<Long, List<Partner>> partners = new HashMap<>();
    Set<Long> own = joinStats.side(side).unmatchedKeys().hashes();
    for (KeySample sample :
        List.of(joinStats.matchedKeys(), joinStats.side(side.other()).unmatchedKeys())) {
      for (KeySample.Entry entry : sample.entries(each -> own.contains(each.hash()))) {
        partners
            .computeIfAbsent(entry.hash(), absent -> new ArrayList<>())
            .add(new Partner(entry.key(), sample.weight(), sample.isComplete()));
      }
    }
    return partners;
  }

  private Message describe(KeyNormalization remedy, Gain gain) {
    if (gain.hasLeadingZeros && spec.rows() instanceof DiffRows) {
      // To find such a loss is what a diff is for.
      return Message.of(
          "Some added and removed keys are the same numbers, but one table lacks leading zeros that"
              + " the other has. If they are codes, it has lost them.");
    }
    Message options =
        Message.joining(
            " with ",
            Stream.of(
                    remedy.trim() ? "trim-keys" : "",
                    remedy.ignoreCase() ? "ignore-case" : "",
                    remedy.numeric() ? "numeric-keys" : "",
                    remedy.normalize() ? "normalize-keys" : "")
                .filter(option -> !option.isEmpty())
                .map(Message::option)
                .toList());
    String rows =
        gain.rows.entrySet().stream()
            .map(
                side ->
                    Display.count(
                        Math.round(side.getValue()), "more " + Display.of(side.getKey()) + " row"))
            .collect(joining(" and "));
    return Message.of(
        "{} would match {}, such as {}.",
        options,
        gain.exact ? rows : "about " + rows + " (an estimate from a sample)",
        gain.example);
  }

  /**
   * A few bad keys among millions are in their own sample, while their partners are not in the
   * other.
   */
  private void addRareSpaces(Side side) {
    if (joinStats.matchedKeys().isComplete()
        && joinStats.side(side.other()).unmatchedKeys().isComplete()) {
      return;
    }
    KeySample unmatched = joinStats.side(side).unmatchedKeys();
    List<KeySample.Entry> spaced =
        unmatched.entries(entry -> !normalize(entry.key(), REMEDIES.get(0)).equals(entry.key()));
    if (!spaced.isEmpty()) {
      long rows =
          Math.round(unmatched.weight() * spaced.stream().mapToLong(KeySample.Entry::rows).sum());
      hints.add(
          Message.of(
              "--trim-keys may match {}{} with spaces around the key, such as {}.",
              Display.count(rows, Display.of(side) + " row"),
              unmatched.isComplete() ? "" : " (an estimate from a sample)",
              quote(spaced.get(0).key())));
    }
  }

  /** Text that cannot be read as the other side's type stays text, and so matches nothing. */
  private void addUnreadable(Side side) {
    KeySample unmatched = joinStats.side(side).unmatchedKeys();
    for (int part = 0; part < spec.equalParts(); part++) {
      KeyColumn column = spec.side(side).key().columns().get(part);
      Schema readAs = column.readAs();
      if (readAs == null) {
        continue;
      }
      long rows = 0;
      String example = "";
      for (KeySample.Entry sampled : unmatched.entries(entry -> true)) {
        ByteSlice key = sampled.key().slice();
        int at = KeyBytes.prefix(key, part, new ByteSlice()).to;
        if (KeyBytes.isText(key.array, at) && spec.domains().get(part) != KeyDomain.BYTES) {
          String text = KeyBytes.describePart(key.array, at, KeyDomain.TEXT);
          if (!NullWords.contains(text)) {
            example = rows == 0 ? text : example;
            rows += sampled.rows();
          }
        }
      }
      if (rows > 0) {
        hints.add(
            Message.of(
                "The key cannot be read as the other side's {} in {}{}, such as {}.{}",
                Types.describe(readAs),
                unmatched.isComplete() ? "" : "about ",
                Display.count(Math.round(rows * unmatched.weight()), Display.of(side) + " row"),
                Display.quote(example),
                remedyFor(example, spec.domains().get(part), column.valueFormat())));
      }
    }
  }

  private static Message remedyFor(String unreadable, KeyDomain domain, ValueFormat valueFormat) {

    String option =
        switch (domain) {
          case DATE -> "date-format";
          case TIMESTAMP, LOCAL_TIMESTAMP -> "timestamp-format";
          case NUMBER, FLOATING -> Numbers.isDecorated(unreadable) ? "number-format" : "";
          default -> "";
        };
    return option.isEmpty()
        ? Message.NONE
        : Message.of(" Name its pattern with {}.", valueFormat.option(option));
  }

  private void addNullWord(Side side) {
    Map<Key, String> counts = new LinkedHashMap<>();
    joinStats
        .side(side)
        .unmatchedKeys()
        .entries(entry -> isNullWord(entry.key()))
        .forEach(
            entry ->
                counts.put(
                    entry.key(),
                    Display.count(entry.rows(), "unmatched " + Display.of(side) + " row")));
    joinStats
        .side(side)
        .frequentUngrouped()
        .entries()
        .forEach(
            entry ->
                counts.putIfAbsent(
                    entry.key(),
                    "At least "
                        + Display.count(entry.count(), "unmatched " + Display.of(side) + " row")));
    counts.entrySet().stream()
        .filter(entry -> isNullWord(entry.getKey()))
        .findFirst()
        .ifPresent(
            entry ->
                hints.add(
                    Message.of(
                        "{} with the key {}: if that means no value, say so with --null, and add"
                            + " --nulls-match if such keys should meet.",
                        entry.getValue(),
                        quote(entry.getKey()))));
  }

  private void addNullKeys() {
    long left = joinStats.side(Side.LEFT).nullKeys();
    long right = joinStats.side(Side.RIGHT).nullKeys();
    if (left > 0 && right > 0 && !spec.left().key().nullsMatch()) {
      hints.add(
          Message.of(
              "A null in the key kept {} and {} from matching. --nulls-match lets such keys meet.",
              Display.count(left, "left row"),
              Display.count(right, "right row")));
    }
  }

  private static boolean isNullWord(Key key) {
    ByteSlice bytes = key.slice();
    for (int at = 0; at < bytes.to; at = KeyBytes.endOfPart(bytes.array, at)) {
      if (KeyBytes.isText(bytes.array, at)
          && NullWords.contains(KeyBytes.describePart(bytes.array, at, KeyDomain.TEXT))) {
        return true;
      }
    }
    return false;
  }

  private static Key normalize(Key key, KeyNormalization normalization) {
    ByteBuilder normalized = new ByteBuilder(32);
    normalization.normalize(key.slice(), new ByteSlice(), normalized);
    return new Key(normalized.slice());
  }

  private String quote(Key key) {
    return Display.quote(spec.describe(key.slice()));
  }
}
