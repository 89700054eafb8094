package io.github.avrojoin.planner.physical;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.key.KeyColumn;
import io.github.avrojoin.data.key.KeyDomain;
import io.github.avrojoin.data.key.KeyNormalization;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.SideSpec;
import io.github.avrojoin.storage.table.Buckets;
import io.github.avrojoin.storage.table.SourceTable;
import java.util.List;
import java.util.Optional;

/** Finds out whether two tables can be joined by merging their buckets. */
final class MergeCheck {
  private MergeCheck() {}

  /** Why they cannot be; empty if they can. */
  static Optional<Message> obstacle(JoinSpec spec, SourceTable left, SourceTable right) {
    Optional<Message> obstacle =
        spec.condition()
            .obstacleToMerging()
            .map(Message::plain)
            .or(() -> obstacle(left, spec.left(), spec.domains()))
            .or(() -> obstacle(right, spec.right(), spec.domains()));
    if (obstacle.isPresent()) {
      return obstacle;
    }
    int more = Math.max(left.files().size(), right.files().size());
    int fewer = Math.min(left.files().size(), right.files().size());
    return more % fewer == 0 && Integer.bitCount(more / fewer) == 1
        ? Optional.empty()
        : Optional.of(
            Message.plain(
                "the bucket counts "
                    + more
                    + " and "
                    + fewer
                    + " do not differ by a power of two"));
  }

  private static Optional<Message> obstacle(
      SourceTable table, SideSpec side, List<KeyDomain> domains) {
    Optional<Buckets> buckets = Buckets.of(table);
    if (buckets.isEmpty()) {
      return Optional.of(
          Message.of(
              "{} is not one complete set of buckets{}; write it with --bucket-by",
              table.name(),
              Buckets.anyIn(table) ? ", or a reader schema changes its keys" : ""));
    }
    List<KeyColumn> key = side.key().columns();
    List<String> bucketed =
        buckets.get().fields().stream().map(field -> table.columns().get(field).name()).toList();
    List<String> read = Column.names(Column.of(side.input()));
    if (!key.stream()
        .map(part -> part.path().size() == 1 ? read.get(part.path().get(0)) : "")
        .toList()
        .equals(bucketed)) {
      return Optional.of(
          Message.plain(
              table.name()
                  + " is bucketed by "
                  + Display.list(bucketed)
                  + ", not by the join's keys in their order"));
    }
    if (bucketed.stream()
        .anyMatch(
            name ->
                table.scan().transforms().stream()
                    .anyMatch(transform -> transform.computes(name)))) {
      return Optional.of(
          Message.plain(
              "the key of " + table.name() + " is computed, so its buckets do not hold it"));
    }
    for (int part = 0; part < key.size(); part++) {
      if (key.get(part).readAs() != null
          || (domains.get(part) == KeyDomain.TEXT
              && !key.get(part).normalization().equals(KeyNormalization.EXACT))) {
        return Optional.of(
            Message.plain(
                "the buckets of "
                    + table.name()
                    + " hold exact keys, and this join matches more loosely"));
      }
    }
    return Optional.empty();
  }
}
