package io.github.avrojoin.operator.group;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.key.ContentKey;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.key.KeyBytes;
import io.github.avrojoin.data.key.OrderEncoder;
import io.github.avrojoin.data.key.UntypedOrder;
import io.github.avrojoin.data.row.AbsentFields;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Recoder;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.Splicer;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The row of each group that comes first in the order of a {@link Latest}. Of rows that tie, it
 * keeps the least bytes.
 */
final class BestRows implements Accumulator {
  private final Latest latest;
  private final OrderEncoder order;
  private final RowEncoder encoder;
  private final Splicer usedFields;
  private final Recoder content;
  private final Row compared;
  private final PartialRows.@Nullable Reader partialRows;
  private final GroupBytes ranks = new GroupBytes();
  private final GroupBytes rows = new GroupBytes();

  /** Whether a row that differs has the best one's rank. */
  private boolean[] tied = {};

  private @Nullable EarlierRows[] earlier = {};
  private long earlierBytes;
  private final ByteSlice rivalRank = new ByteSlice();
  private final ByteSlice rival = new ByteSlice();
  private final ByteSlice bestRank = new ByteSlice();
  private final ByteSlice best = new ByteSlice();

  BestRows(Latest latest) {
    this.latest = latest;
    Schema record = latest.output();
    order = new OrderEncoder(record, latest.order(), latest.option());
    encoder = new RowEncoder(record);
    usedFields = Splicer.projecting(record, latest.used());
    content = ContentKey.of(Records.project(record, latest.used()));
    compared = new Row(record);
    partialRows = latest.partial() == null ? null : latest.partial().bind(record);
  }

  List<UntypedOrder> orders() {
    return order.orders();
  }

  @Override
  public void resize(int groups) {
    ranks.resize(groups);
    rows.resize(groups);
    tied = Arrays.copyOf(tied, groups);
    earlier = Arrays.copyOf(earlier, groups);
    earlierBytes = groups == 0 ? 0 : earlierBytes;
  }

  @Override
  public void add(Batch batch, int[] groups) {
    Flat ranked = order.encode(batch);
    Flat encoded = encoder.encode(batch);
    for (int i = 0; i < batch.size(); i++) {
      ranked.get(i, rivalRank);
      encoded.get(i, rival);
      offerRival(groups[i], false);
    }
  }

  @Override
  public void merge(int group, ByteSlice partial) {
    take(group, partial);
    for (int more = partial.takeInt(); more > 0; more--) {
      take(group, partial);
    }
  }

  private void take(int group, ByteSlice partial) {
    boolean wasTied = partial.takeByte() != 0;
    partial.takeSized(rivalRank);
    partial.takeSized(rival);
    offerRival(group, wasTied);
  }

  private void offerRival(int group, boolean wasTied) {
    boolean isFirst = !rows.has(group);
    int place = isFirst ? -1 : rivalRank.compareWith(ranks.get(group, bestRank));
    rows.get(group, best);
    if (place > 0) {
      setAside(group, best, rivalRank, rival, wasTied);
    } else if (place < 0) {
      if (!isFirst) {
        setAside(group, rival, bestRank, best, tied[group]);
      }
      ranks.set(group, rivalRank);
      rows.set(group, rival);
      tied[group] = wasTied;
    } else {
      int byBytes = rival.compareWith(best);
      tied[group] = tied[group] || wasTied || (byBytes != 0 && differ(rival, best));
      if (byBytes < 0) {
        rows.set(group, rival);
      }
    }
  }

  /** Keeps a row that has lost to {@code winner}, for as long as it fills a gap. */
  private void setAside(
      int group, ByteSlice winner, ByteSlice rank, ByteSlice row, boolean wasTied) {
    if (partialRows == null) {
      return;
    }
    AbsentFields gaps = gapsOf(winner);
    EarlierRows losers = earlier[group];
    earlierBytes -= losers == null ? 0 : losers.heapBytes();
    if (gaps.paths().isEmpty()) {
      earlier[group] = null;
      return;
    }
    losers = losers == null ? new EarlierRows() : losers;
    losers.add(rank, row, wasTied);
    losers.prune(gaps, this::gapsOf);
    earlier[group] = losers;
    earlierBytes += losers.heapBytes();
  }

  private boolean differ(ByteSlice a, ByteSlice b) {
    return !contentOf(a).equals(contentOf(b)) || !gapsOf(a).equals(gapsOf(b));
  }

  private Key contentOf(ByteSlice row) {
    ByteBuilder key = new ByteBuilder();
    content.recode(new ByteSlice().set(usedFields.apply(compared.wrap(row))), key);
    return new Key(key.slice());
  }

  private AbsentFields gapsOf(ByteSlice row) {
    return partialRows == null ? AbsentFields.NONE : partialRows.gaps(compared.wrap(row));
  }

  @Override
  public void write(int group, ByteBuilder partial) {
    partial.add(tied[group] ? 1 : 0);
    ranks.get(group, bestRank).copySizedTo(partial);
    rows.get(group, best).copySizedTo(partial);
    EarlierRows losers = earlier[group];
    if (losers == null) {
      partial.addLong(0);
    } else {
      losers.write(partial);
    }
  }

  @Override
  public void finish(Group group, ByteBuilder out) {
    EarlierRows losers = earlier[group.number()];
    if (tied[group.number()] || (losers != null && losers.hasTie())) {
      throw Problem.badData(
          Message.of(
              "Rows that differ {} the key {}.\n{}",
              latest.order().isEmpty() ? "have" : "tie for first place under",
              Display.quote(KeyBytes.describe(group.key(), latest.domains())),
              latest.advice()));
    }
    rows.get(group.number(), best);
    (losers == null
            ? best
            : requireNonNull(partialRows).carrying(compared.wrap(best), losers.oldestFirst()))
        .copyTo(out);
  }

  @Override
  public long heapBytes() {
    return ranks.heapBytes() + rows.heapBytes() + 5L * tied.length + earlierBytes;
  }
}
