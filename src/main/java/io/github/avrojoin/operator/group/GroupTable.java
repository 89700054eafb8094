package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.operator.sort.KeyedSink;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** Groups in memory. Past its budget it hands their partial results on, and starts afresh. */
public final class GroupTable {
  private static final int OVERHEAD_PER_GROUP = 120;

  /** Enough to catch frequent keys and runs, and small enough for a processor's cache. */
  private static final long SMALL_BUDGET = 256 << 10;

  private final Grouper grouper;
  private final KeyedSink partials;
  private final Map<Key, Group> groups = new LinkedHashMap<>();
  private final ByteBuilder partial = new ByteBuilder();
  private final ByteSlice view = new ByteSlice();
  private long budget;
  private long heapBytes;
  private long rowsAdded;

  public GroupTable(Grouper grouper, long budget, KeyedSink partials) {
    this.grouper = grouper;
    this.budget = budget;
    this.partials = partials;
  }

  public void add(ByteSlice key, Row row) throws IOException {
    Group group = groupOf(key);
    group.add(row);
    group.rows++;
    rowsAdded++;
    if (heapBytes > budget && groups.size() > rowsAdded / 2) {
      // Most keys come once, so a large table only costs time.
      budget = Math.min(budget, SMALL_BUDGET);
    }
    resize(group);
  }

  void merge(ByteSlice key, ByteSlice written) throws IOException {
    Group group = groupOf(key);
    group.rows += view.set(written).takeLong();
    group.merge(view);
    resize(group);
  }

  void countDistinct(ByteSlice key, int aggregate) throws IOException {
    Group group = groupOf(key);
    group.countDistinct(aggregate);
    resize(group);
  }

  Group groupOf(ByteSlice key) {
    Key copy = new Key(key);
    Group group = groups.get(copy);
    if (group == null) {
      group = grouper.newGroup();
      groups.put(copy, group);
      heapBytes += key.length() + OVERHEAD_PER_GROUP;
    }
    return group;
  }

  private void resize(Group group) throws IOException {
    boolean wasFull = heapBytes > budget;
    int bytes = group.heapBytes();
    heapBytes += bytes - group.countedBytes;
    group.countedBytes = bytes;
    if (wasFull && groups.size() > 1) {
      flush();
    }
  }

  /** Hands on the partial results of all its groups. */
  public void flush() throws IOException {
    drainTo(
        (key, group) -> {
          partial.clear();
          partial.addLong(group.rows);
          group.write(partial);
          partials.accept(key, partial.slice());
        });
  }

  /** Takes groups with their keys. */
  interface Receiver {
    void accept(ByteSlice key, Group group) throws IOException;
  }

  void drainTo(Receiver receiver) throws IOException {
    for (Map.Entry<Key, Group> entry : groups.entrySet()) {
      receiver.accept(entry.getKey().slice(), entry.getValue());
    }
    groups.clear();
    heapBytes = 0;
    rowsAdded = 0;
  }
}
