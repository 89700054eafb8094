package io.github.avrojoin.planner.physical;

import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.SideSpec;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.Zone;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;

/**
 * Cuts two tables that are stored more or less in the order of their keys into ranges of keys, each
 * of which one task can join alone.
 */
final class RangePlanner {
  /** A smaller table is as quickly broadcast. */
  private static final long LEAST_BUILD_BYTES = 256 << 20;

  private static final long USUAL_BUILD_BYTES = 128 << 20;
  private static final long MOST_PROBE_BYTES = 512 << 20;

  /** A zone at the end of a range is read twice, so a range has several if memory allows. */
  private static final int LEAST_ZONES = 6;

  private static final double MOST_READING = 1.5;
  private static final Set<Kind> TIMES =
      EnumSet.of(Kind.DATE, Kind.TIMESTAMP, Kind.LOCAL_TIMESTAMP);
  private static final Set<Kind> WHOLE = EnumSet.of(Kind.INT, Kind.LONG);

  private final Side buildSide;
  private final List<Zone> build;
  private final List<Zone> probe;
  private final double heapPerRow;

  private RangePlanner(Side buildSide, List<Zone> build, List<Zone> probe, long heapBytes) {
    this.buildSide = buildSide;
    this.build = build;
    this.probe = probe;
    heapPerRow = heapBytes / (build.stream().mapToLong(Zone::rows).sum() + 1.0);
  }

  /**
   * The ranges in order; none if the tables do not suit that, or it would not pay.
   *
   * @param heapBytes what the whole build side would take
   */
  static List<KeyRange> plan(
      JoinSpec spec,
      Function<Side, SourceTable> tables,
      Side buildSide,
      long heapBytes,
      Capacity capacity,
      Configuration conf)
      throws IOException {
    if (heapBytes <= Math.min(LEAST_BUILD_BYTES, capacity.broadcastBudget())
        || !comparesAsStored(spec)) {
      return List.of();
    }
    List<Zone> build = zones(tables.apply(buildSide), spec.side(buildSide), conf);
    List<Zone> probe =
        build.isEmpty()
            ? List.of()
            : zones(tables.apply(buildSide.other()), spec.side(buildSide.other()), conf);
    return probe.isEmpty()
        ? List.of()
        : new RangePlanner(buildSide, build, probe, heapBytes).plan(capacity);
  }

  private static boolean comparesAsStored(JoinSpec spec) {
    if (spec.condition().orderedParts() > 0 || spec.equalParts() == 0) {
      return false;
    }
    Schema left = keyType(spec.left());
    Schema right = keyType(spec.right());
    return (WHOLE.contains(Kind.of(left)) && WHOLE.contains(Kind.of(right)))
        || (TIMES.contains(Kind.of(left)) && left.equals(right));
  }

  private static Schema keyType(SideSpec side) {
    return Types.valueType(side.input().getFields().get(side.firstKeyField()).schema());
  }

  /** Those of all the table's files; none unless each has the key as the join sees it. */
  private static List<Zone> zones(SourceTable table, SideSpec side, Configuration conf)
      throws IOException {
    int stored = table.scan().storedColumn(side.firstKeyField());
    if (stored < 0) {
      return List.of();
    }
    String name = table.columns().get(stored).name();
    List<Zone> zones = new ArrayList<>();
    for (DataFile file : table.files()) {
      List<Column> columns = Column.of(file.layout().schema());
      int place = Column.names(columns).indexOf(name);
      List<Zone> own =
          place < 0 || !Types.valueType(columns.get(place).type()).equals(keyType(side))
              ? List.of()
              : file.layout().zones(file, place, conf);
      if (own.isEmpty()) {
        return List.of();
      }
      own.forEach(zone -> zones.add(side.key().nullsMatch() ? zone.withNullsFirst() : zone));
    }
    return zones;
  }

  private List<KeyRange> plan(Capacity capacity) {
    double zoneHeap = heapPerRow * build.stream().mapToLong(Zone::rows).average().orElseThrow();
    double wanted =
        Math.min(capacity.rangeBudget() / 2.0, Math.max(USUAL_BUILD_BYTES, LEAST_ZONES * zoneHeap));
    long[] starts =
        starts(wanted, Math.min(MOST_PROBE_BYTES, bytesOf(probe) / 2 / capacity.slots()));
    double[] heaps = new double[starts.length];
    build.forEach(zone -> heaps[ownerOf(zone, starts)] += heapPerRow * zone.rows());
    double reading =
        Stream.concat(build.stream(), probe.stream())
            .mapToDouble(
                zone ->
                    zone.slice().length() * (lastOf(zone, starts) - ownerOf(zone, starts) + 1.0))
            .sum();
    if (starts.length < capacity.slots()
        || DoubleStream.of(heaps).anyMatch(heap -> heap > 2 * wanted)
        || reading > MOST_READING * (bytesOf(build) + bytesOf(probe))) {
      return List.of();
    }
    List<KeyRange> ranges =
        IntStream.range(0, starts.length)
            .mapToObj(
                i ->
                    new KeyRange(
                        starts[i],
                        i + 1 < starts.length ? starts[i + 1] - 1 : Long.MAX_VALUE,
                        new ArrayList<>()))
            .toList();
    for (Side side : List.of(buildSide, buildSide.other())) {
      for (Zone zone : side == buildSide ? build : probe) {
        int owner = ownerOf(zone, starts);
        for (int range = owner; range <= lastOf(zone, starts); range++) {
          ranges.get(range).parts().add(new KeyRange.Part(side, zone, range == owner));
        }
      }
    }
    return ranges;
  }

  /**
   * Where each range starts: with a zone of the probe side, whose chunks can then be copied whole.
   */
  private long[] starts(double mostHeap, long mostProbeBytes) {
    Deque<Zone> unplaced = new ArrayDeque<>(inOrder(build));
    List<Zone> probing = inOrder(probe);
    List<Long> starts = new ArrayList<>(List.of(Long.MIN_VALUE));
    double heap = 0;
    long bytes = 0;
    for (int i = 0; i < probing.size(); i++) {
      long least = probing.get(i).least();
      while (!unplaced.isEmpty() && unplaced.peek().least() < least) {
        heap += heapPerRow * unplaced.remove().rows();
      }
      if (i > 0
          && least > probing.get(i - 1).least()
          && (heap >= mostHeap || bytes >= mostProbeBytes)) {
        starts.add(least);
        heap = 0;
        bytes = 0;
      }
      bytes += probing.get(i).slice().length();
    }
    return starts.stream().mapToLong(Long::longValue).toArray();
  }

  private static List<Zone> inOrder(List<Zone> zones) {
    return zones.stream().sorted(Comparator.comparingLong(Zone::least)).toList();
  }

  private static long bytesOf(List<Zone> zones) {
    return zones.stream().mapToLong(zone -> zone.slice().length()).sum();
  }

  private static int ownerOf(Zone zone, long[] starts) {
    return rangeOf(zone.least(), starts);
  }

  private static int lastOf(Zone zone, long[] starts) {
    return rangeOf(Math.max(zone.least(), zone.greatest()), starts);
  }

  private static int rangeOf(long key, long[] starts) {
    int place = Arrays.binarySearch(starts, key);
    return place >= 0 ? place : -place - 2;
  }
}
