package io.github.avrojoin.operator.group;

import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.KeyDomain;
import io.github.avrojoin.data.key.KeyEncoder;
import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.key.OrderColumn;
import io.github.avrojoin.data.key.UntypedOrder;
import java.io.IOException;
import java.util.List;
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
    return new Chooser(this, new BestRows(this));
  }

  private static final class Chooser extends Grouper {
    private final BestRows best;
    private final KeyEncoder encoder;
    private final Selection selected = new Selection();
    private final Batch some;
    private final Flat someKeys = new Flat();

    Chooser(Latest latest, BestRows best) {
      super(List.of(best));
      this.best = best;
      encoder = new KeyEncoder(latest.output, latest.key);
      some = new Batch(latest.output.getFields().size());
    }

    @Override
    Batch number(Batch rows, KeyNumbers numbers, int[] groups, BatchSink ungrouped)
        throws IOException {
      Keys keys = encoder.encode(rows);
      if (keys.allCanMatch()) {
        numbers.number(keys.values(), groups);
        return rows;
      }
      ungrouped.accept(select(rows, keys, false));
      Batch keyed = select(rows, keys, true);
      numbers.number(keys.values().select(selected, someKeys), groups);
      return keyed;
    }

    private Batch select(Batch rows, Keys keys, boolean canMatch) {
      selected.reset(rows.size());
      for (int i = 0; i < rows.size(); i++) {
        if (keys.canMatch(i) == canMatch) {
          selected.add(i);
        }
      }
      return some.select(rows, selected);
    }

    @Override
    public List<UntypedOrder> orders() {
      return best.orders();
    }
  }
}
