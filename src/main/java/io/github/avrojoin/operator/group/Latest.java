package io.github.avrojoin.operator.group;

import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.key.KeyDomain;
import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.key.OrderColumn;
import io.github.avrojoin.data.key.UntypedOrder;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the row of each key that comes first in some order.
 *
 * @param domains how each part of the key compares, to show it
 * @param used the fields in which rows that tie for first place must not differ
 * @param option the one that asks for this
 * @param advice what to do about a tie
 */
public record Latest(
    Schema output,
    KeySpec key,
    List<KeyDomain> domains,
    List<OrderColumn> order,
    List<Integer> used,
    String option,
    Message advice,
    @Nullable PartialRows partial)
    implements Grouping {
  @Override
  public String description() {
    return order.isEmpty()
        ? "one row of each key"
        : (order.get(0).descending() ? "latest by " : "earliest by ")
            + order.stream().map(OrderColumn::name).collect(Collectors.joining(", "));
  }

  @Override
  public void check(UntypedOrder seen) {
    seen.requireOneKind(option);
  }

  @Override
  public Grouper bind() {
    BestRows best = new BestRows(this);
    return new KeyGrouper(output, key, List.of(best)) {
      @Override
      public List<UntypedOrder> orders() {
        return best.orders();
      }
    };
  }

  @Override
  public Optional<KeySpec> keepsUnique() {
    return order.isEmpty() ? Optional.of(key) : Optional.empty();
  }
}
