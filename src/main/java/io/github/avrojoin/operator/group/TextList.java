package io.github.avrojoin.operator.group;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.expression.Term;
import io.github.avrojoin.data.expression.ValueType;
import io.github.avrojoin.data.key.KeyColumn;
import io.github.avrojoin.data.key.KeyNormalization;
import io.github.avrojoin.data.key.OrderColumn;
import io.github.avrojoin.data.key.OrderEncoder;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Limits;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.operator.sort.PageCursor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The texts of each group in one, as {@code string_agg} gives them. Ties in the order, and a list
 * with no order, go by the texts, so that every run gives the same.
 */
final class TextList implements Accumulator {
  /** The index before a value in the type of the result, whose first branch is null. */
  private static final int VALUE = 1;

  private static final int WORTH_THINNING_BYTES = 256;

  /** What a group's values may take together with those that order them. */
  private static final int MOST_HELD_BYTES = 8 * Limits.TEXT_ROW_BYTES;

  private final Expression argument;
  private final Term term;
  private final List<Term> orderTerms;
  private final OrderEncoder order;
  private final Batch orderColumns;
  private final byte[] separator;
  private final boolean distinct;

  /** The rank and the text of each value, both with their sizes. */
  private final GroupBytes entries = new GroupBytes();

  private final ByteBuilder buffer = new ByteBuilder();
  private final ByteSlice rank = new ByteSlice();
  private final ByteSlice text = new ByteSlice();
  private final ByteSlice view = new ByteSlice();
  private final PageCursor entry = new PageCursor();
  private final PageCursor otherEntry = new PageCursor();

  /** The size of each group's result if none of its values were dropped as a copy. */
  private long[] lengths = {};

  /** That size when copies were last dropped. */
  private long[] thinnedLengths = {};

  TextList(Expression argument, Term term, Aggregate.Listing listing, List<Column> columns) {
    this.argument = argument;
    this.term = term;
    separator = listing.separator().getBytes(UTF_8);
    distinct = listing.distinct();
    orderTerms = listing.order().stream().map(by -> by.compile(columns)).toList();
    List<Column> fields = new ArrayList<>();
    List<OrderColumn> by = new ArrayList<>();
    for (int i = 0; i < orderTerms.size(); i++) {
      ValueType type = orderTerms.get(i).type();
      fields.add(Column.of("by" + i, type.columnType()));
      by.add(
          new OrderColumn(
              "",
              new KeyColumn(List.of(i), KeyNormalization.EXACT, null, type.valueFormat()),
              listing.descending().get(i),
              type.isUntyped()));
    }
    order = new OrderEncoder(Records.of("avrojoin.Order", fields), by, "agg");
    orderColumns = new Batch(fields.size());
  }

  @Override
  public void resize(int groups) {
    entries.resize(groups);
    lengths = Arrays.copyOf(lengths, groups);
    thinnedLengths = Arrays.copyOf(thinnedLengths, groups);
  }

  @Override
  public void add(Batch rows, int[] groups) {
    Flat texts = term.evaluate(rows).flat();
    orderColumns.reset(rows.size());
    for (int i = 0; i < orderTerms.size(); i++) {
      orderColumns.set(i, orderTerms.get(i).evaluate(rows));
    }
    Flat ranks = order.encode(orderColumns);
    for (int i = 0; i < rows.size(); i++) {
      if (!texts.nulls[i]) {
        append(groups[i], ranks.get(i, rank), texts.get(i, text));
      }
    }
  }

  private void append(int group, ByteSlice ownRank, ByteSlice ownText) {
    buffer.clear();
    PageCursor.append(ownRank, ownText, buffer);
    entries.append(group, view.set(buffer));
    lengths[group] += lengthOf(ownText);
    if (entries.get(group, view).length() > MOST_HELD_BYTES) {
      throw argument.failure(
          Message.plain(
              "the values that order the text of a group would take more than the limit of "
                  + Display.size(MOST_HELD_BYTES)));
    }
    if (distinct && lengths[group] > 2 * thinnedLengths[group] + WORTH_THINNING_BYTES) {
      thin(group);
    } else if (!distinct) {
      requireShort(lengths[group]);
    }
  }

  /** An empty value counts too, so that the limit bounds their number. */
  private int lengthOf(ByteSlice value) {
    return Math.max(1, value.length() + separator.length);
  }

  private void requireShort(long length) {
    if (length - separator.length > Limits.TEXT_ROW_BYTES) {
      throw argument.failure(
          Message.plain(
              "the text of a group would be longer than the limit of "
                  + Display.size(Limits.TEXT_ROW_BYTES)));
    }
  }

  private void thin(int group) {
    buffer.clear();
    lengths[group] = 0;
    for (int offset : sorted(group)) {
      read(offset, entry);
      PageCursor.append(entry.key, entry.row, buffer);
      lengths[group] += lengthOf(entry.row);
    }
    requireShort(lengths[group]);
    entries.set(group, view.set(buffer));
    thinnedLengths[group] = lengths[group];
  }

  /**
   * The offsets of a group's entries, in order. They hold until {@link #view} shows something else.
   */
  private int[] sorted(int group) {
    List<Integer> offsets = new ArrayList<>();
    for (entry.over(entries.get(group, view)); entry.offset() < view.to; entry.next()) {
      offsets.add(entry.offset());
    }
    offsets.sort(this::compare);
    return IntStream.range(0, offsets.size())
        .filter(i -> !distinct || i == 0 || compare(offsets.get(i), offsets.get(i - 1)) != 0)
        .map(offsets::get)
        .toArray();
  }

  private PageCursor read(int offset, PageCursor cursor) {
    return cursor.at(view.array, offset);
  }

  private int compare(int offset, int other) {
    int byRank = read(offset, entry).key.compareWith(read(other, otherEntry).key);
    return byRank != 0 ? byRank : entry.row.compareWith(otherEntry.row);
  }

  @Override
  public void write(int group, ByteBuilder partial) {
    entries.get(group, view).copySizedTo(partial);
  }

  @Override
  public void merge(int group, ByteSlice partial) {
    for (PageCursor more = new PageCursor().over(partial.takeSized(view)); more.next(); ) {
      append(group, more.key, more.row);
    }
  }

  @Override
  public void finish(Group group, ByteBuilder out) {
    int[] values = sorted(group.number());
    out.addLong(values.length == 0 ? 0 : VALUE);
    buffer.clear();
    for (int i = 0; i < values.length; i++) {
      buffer.add(separator, 0, i == 0 ? 0 : separator.length);
      read(values[i], entry).row.copyTo(buffer);
    }
    requireShort(buffer.length() + (long) separator.length);
    if (values.length > 0) {
      view.set(buffer).copySizedTo(out);
    }
  }

  @Override
  public long heapBytes() {
    return entries.heapBytes() + 16L * lengths.length;
  }
}
