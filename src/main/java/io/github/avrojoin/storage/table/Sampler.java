package io.github.avrojoin.storage.table;

import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.format.RowFault;
import io.github.avrojoin.storage.format.Slice;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** Reads a bounded sample of a table, from places spread evenly over its bytes. */
public final class Sampler {
  /** Enough to find the frequent keys. */
  public static final int PLACES = 64;

  /**
   * Enough to tell a table's size. Odd, so that they do not all fall on the starts of sorted
   * buckets.
   */
  public static final int FEW_PLACES = 7;

  private static final long PLACE_BYTES = 24 << 10;
  private static final int PLACE_ROWS = 2_000;

  // Compressed text reports its progress in coarse steps, and can only be read from its start.
  /** What is read of a row group, for each place that was asked for. */
  private static final int GROUP_ROWS = 125;

  private static final long STREAM_BYTES = 4 << 20;
  private static final int STREAMS = 4;

  /** Starting a row group or a stripe costs a page of each column. */
  private static final int GROUPS = 3;

  private static final int SCANNED_PARTS = 8;

  /**
   * How a sample stands for its table.
   *
   * @param scale the table's rows for each row that was seen
   * @param whole whether every row was seen
   */
  public record Coverage(double scale, boolean whole) {}

  private Sampler() {}

  /**
   * Shows {@code visitor} the sampled rows that the table's scan gives. Bad rows are left for the
   * job to report.
   */
  public static Coverage sample(
      SourceTable table, int placeCount, Configuration conf, Consumer<Batch> visitor)
      throws IOException {
    long bytes =
        table.files().stream()
            .mapToLong(
                file ->
                    file.length() - (file.layout().splittable() ? file.layout().dataStart() : 0))
            .sum();
    boolean small = bytes <= PLACES * PLACE_BYTES && table.files().size() <= PLACES;
    List<Slice> places =
        small ? table.files().stream().map(DataFile::whole).toList() : places(table, placeCount);
    double sampledBytes = 0;
    boolean whole = small;
    for (Slice place : places) {
      long mostRows =
          small || !place.file().layout().splittable()
              ? PLACES * PLACE_ROWS
              : place.file().layout().splitPoints().isEmpty()
                  ? PLACE_ROWS
                  : (long) placeCount * GROUP_ROWS;
      try (ScanReader reader = new ScanReader(table.scan(), place, conf, RejectSink.DISCARD)) {
        long rows = 0;
        long rowBytes = 0;
        Batch batch = reader.next();
        // A block counts as consumed at once, so one that was begun is finished.
        for (boolean stoppable = !place.file().layout().readsBlocks();
            batch != null;
            batch = reader.next()) {
          rows += batch.size();
          rowBytes += batch.bytes();
          show(reader, batch, visitor);
          if ((rows >= mostRows || rowBytes >= STREAM_BYTES)
              && (stoppable || rowBytes >= 8 * STREAM_BYTES)) {
            break;
          }
        }
        whole &= batch == null;
        sampledBytes += reader.consumed();
      } catch (RowFault | Problem e) {
        whole = false;
      }
    }
    return new Coverage(whole ? 1 : Math.max(1, bytes / Math.max(1, sampledBytes)), whole);
  }

  /**
   * Shows all the rows of a table, or those of evenly spread parts of about so many bytes. A large
   * table is read on all cores, each part by a visitor of its own.
   */
  public static Coverage scan(
      SourceTable table,
      long mostBytes,
      Configuration conf,
      RejectSink rejects,
      Supplier<Consumer<Batch>> visitors) {
    List<List<Slice>> parts =
        table.bytes() <= STREAM_BYTES * 2
            ? List.of(table.files().stream().map(DataFile::whole).toList())
            : Splitter.split(
                table.files(),
                left -> Math.min(table.bytes(), mostBytes) / SCANNED_PARTS + 1,
                Set.of(),
                file -> 0);
    int step = table.bytes() <= mostBytes ? 1 : Math.max(1, parts.size() / SCANNED_PARTS);
    long read =
        IntStream.iterate(0, part -> part < parts.size(), part -> part + step)
            .mapToObj(parts::get)
            .toList()
            .parallelStream()
            .mapToLong(
                part -> {
                  Consumer<Batch> visitor = visitors.get();
                  return part.stream()
                      .mapToLong(
                          slice -> scan(table.scan(), slice, mostBytes, conf, rejects, visitor))
                      .sum();
                })
            .sum();
    long all = parts.stream().flatMap(List::stream).mapToLong(Slice::length).sum();
    return new Coverage(read == all ? 1 : all / (double) Math.max(1, read), read == all);
  }

  /** Gives the bytes that it has read, which for a file that cannot be split may not be all. */
  private static long scan(
      TableScan scan,
      Slice slice,
      long mostBytes,
      Configuration conf,
      RejectSink rejects,
      Consumer<Batch> visitor) {
    try (ScanReader reader = new ScanReader(scan, slice, conf, rejects)) {
      for (Batch rows = reader.next(); rows != null; rows = reader.next()) {
        show(reader, rows, visitor);
        if (reader.consumed() > mostBytes) {
          return reader.consumed();
        }
      }
      return slice.length();
    } catch (RowFault fault) {
      throw fault.asBadData();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<Slice> places(SourceTable table, int count) {
    List<Slice> places = new ArrayList<>();
    boolean grouped =
        table.files().stream().anyMatch(file -> !file.layout().splitPoints().isEmpty());
    long step = Math.max(1, table.bytes() / (grouped ? (count <= FEW_PLACES ? 1 : GROUPS) : count));
    long next = 0;
    int streams = 0;
    for (DataFile file : table.files()) {
      if (next < file.length() && !file.layout().splittable() && streams++ < STREAMS) {
        places.add(file.whole());
      }

      for (; next < file.length(); next += step) {
        long wanted = next;
        if (grouped) {
          file.layout().splitPoints().stream()
              .min(Comparator.comparingLong(point -> Math.abs(point - wanted)))
              .map(point -> new Slice(file, point, point + 1))
              .filter(
                  group ->
                      places.stream()
                          .noneMatch(
                              place ->
                                  place.from() == group.from()
                                      && place.file().uri().equals(file.uri())))
              .ifPresent(places::add);
        } else if (file.layout().splittable()) {
          places.add(
              new Slice(
                  file,
                  next,
                  Math.min(
                      file.length(),
                      Math.max(next, file.layout().dataStart()) + Math.min(step, PLACE_BYTES))));
        }
      }
      next -= file.length();
    }
    return places;
  }

  private static void show(ScanReader reader, Batch read, Consumer<Batch> visitor) {
    for (Batch rows = reader.transformed(read); rows != null; rows = reader.moreTransformed()) {
      visitor.accept(rows);
    }
  }
}
