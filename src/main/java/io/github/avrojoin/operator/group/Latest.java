package io.github.avrojoin.operator.group;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.key.ContentKey;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.key.KeyBytes;
import io.github.avrojoin.data.key.KeyDomain;
import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.key.OrderColumn;
import io.github.avrojoin.data.key.OrderEncoder;
import io.github.avrojoin.data.key.RowKeys;
import io.github.avrojoin.data.key.UntypedOrder;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Recoder;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.Splicer;
import io.github.avrojoin.storage.format.AbsentFields;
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
    return new Chooser(this);
  }

  private static final class Chooser implements Grouper {
    private static final byte[] NONE = {};

    private final Latest latest;
    private final RowKeys keys;
    private final OrderEncoder ranks;
    private final ByteBuilder rank = new ByteBuilder();
    private final ByteSlice rankView = new ByteSlice();
    private final ByteSlice rowView = new ByteSlice();
    private final Splicer usedFields;
    private final Recoder content;
    private final Row compared;
    private final PartialRows.@Nullable Reader partial;

    Chooser(Latest latest) {
      this.latest = latest;
      keys = new RowKeys(latest.output, latest.key);
      ranks = new OrderEncoder(latest.output, latest.order, latest.option);
      usedFields = Splicer.projecting(latest.output, latest.used);
      content = ContentKey.of(Records.project(latest.output, latest.used));
      compared = new Row(latest.output);
      partial = latest.partial == null ? null : latest.partial.bind(latest.output);
    }

    @Override
    public @Nullable ByteSlice key(Row row) {
      return keys.encode(row) ? keys.key() : null;
    }

    @Override
    public Group newGroup() {
      return new Best();
    }

    @Override
    public List<UntypedOrder> orders() {
      return ranks.orders();
    }

    private Key contentOf(ByteSlice row) {
      ByteBuilder key = new ByteBuilder();
      content.recode(new ByteSlice().set(usedFields.apply(compared.wrap(row))), key);
      return new Key(key.slice());
    }

    private AbsentFields gapsOf(ByteSlice row) {
      return partial == null ? AbsentFields.NONE : partial.gaps(compared.wrap(row));
    }

    private boolean differ(ByteSlice a, ByteSlice b) {
      return !contentOf(a).equals(contentOf(b)) || !gapsOf(a).equals(gapsOf(b));
    }

    private final class Best extends Group {
      private byte @Nullable [] bestRank;
      private byte[] bestRow = NONE;
      private boolean tied;
      private @Nullable EarlierRows earlier;

      @Override
      void add(Row row) {
        rank.clear();
        ranks.encode(row, rank);
        offer(rankView.set(rank), row.bytes(), false);
      }

      @Override
      void merge(ByteSlice partial) {
        take(partial);
        for (int more = partial.takeInt(); more > 0; more--) {
          take(partial);
        }
      }

      private void take(ByteSlice partial) {
        boolean wasTied = partial.takeByte() != 0;
        offer(partial.takeSized(rankView), partial.takeSized(rowView), wasTied);
      }

      /** Keeps a row that has lost to {@code winner}, for as long as it fills a gap. */
      private void setAside(ByteSlice winner, ByteSlice rank, ByteSlice row, boolean wasTied) {
        AbsentFields gaps = gapsOf(winner);
        if (gaps.paths().isEmpty()) {
          earlier = null;
          return;
        }
        earlier = earlier == null ? new EarlierRows() : earlier;
        earlier.add(rank, row, wasTied);
        earlier.prune(gaps, Chooser.this::gapsOf);
      }

      private void offer(ByteSlice rivalRank, ByteSlice rival, boolean wasTied) {
        int place = bestRank == null ? -1 : rivalRank.compareWith(ByteSlice.of(bestRank));
        if (place > 0) {
          setAside(ByteSlice.of(bestRow), rivalRank, rival, wasTied);
        } else if (place < 0) {
          if (bestRank != null) {
            setAside(rival, ByteSlice.of(bestRank), ByteSlice.of(bestRow), tied);
          }
          bestRank = rivalRank.toArray();
          bestRow = rival.toArray();
          tied = wasTied;
        } else {
          int byBytes = rival.compareWith(ByteSlice.of(bestRow));
          tied = tied || wasTied || (byBytes != 0 && differ(rival, ByteSlice.of(bestRow)));
          bestRow = byBytes < 0 ? rival.toArray() : bestRow;
        }
      }

      @Override
      void write(ByteBuilder partial) {
        partial.add(tied ? 1 : 0);
        ByteSlice.of(requireNonNull(bestRank)).copySizedTo(partial);
        ByteSlice.of(bestRow).copySizedTo(partial);
        if (earlier == null) {
          partial.addLong(0);
        } else {
          earlier.write(partial);
        }
      }

      @Override
      ByteSlice result(ByteSlice key) {
        if (tied || (earlier != null && earlier.hasTie())) {
          throw Problem.badData(
              Message.of(
                  "Rows that differ {} the key {}.\n{}",
                  latest.order.isEmpty() ? "have" : "tie for first place under",
                  Display.quote(KeyBytes.describe(key, latest.domains)),
                  latest.advice));
        }
        return earlier == null
            ? ByteSlice.of(bestRow)
            : requireNonNull(partial)
                .carrying(compared.wrap(ByteSlice.of(bestRow)), earlier.oldestFirst());
      }

      @Override
      int heapBytes() {
        return 80
            + bestRow.length
            + requireNonNull(bestRank).length
            + (earlier == null ? 0 : earlier.heapBytes());
      }
    }
  }
}
