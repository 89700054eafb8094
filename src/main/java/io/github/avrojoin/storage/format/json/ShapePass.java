package io.github.avrojoin.storage.format.json;

import com.fasterxml.jackson.core.JsonParser;
import io.github.avrojoin.common.fs.InParallel;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.storage.format.Compression;
import io.github.avrojoin.storage.format.InputFile;
import io.github.avrojoin.storage.format.RowFault;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The pass over one file's rows that finds their {@link Shape}. A large file of lines is read in
 * parts on all cores, with the result that one core gives.
 */
final class ShapePass {
  private static final int PART_BYTES = 1 << 20;
  private static final int PARTS_PER_CORE = 8;

  /** What the lines that start in one range of bytes hold, and the offset after them. */
  private record Part(Shape shape, long lines, long end) {}

  private final InputFile file;
  private final FSDataInputStream in;
  private final Framing framing;
  private final DoubleConsumer progress;
  private final Shape shape = Shape.ofRows();
  private @Nullable RowFault firstFault;
  private boolean hasGoodRow;

  // How far it has got.
  private long offset;
  private long lines;

  ShapePass(InputFile file, FSDataInputStream in, Framing framing, DoubleConsumer progress) {
    this.file = file;
    this.in = in;
    this.framing = framing;
    this.progress = progress;
    offset = framing.start();
  }

  void run() throws IOException {
    int cores = Runtime.getRuntime().availableProcessors();
    if (cores > 1
        && framing.lines()
        && framing.compression() == Compression.NONE
        && file.version().length() > (long) PARTS_PER_CORE * PART_BYTES) {
      readInOrder(PART_BYTES);
      // Once a row is good, the faults of others no longer matter.
      boolean goesOn = hasGoodRow;
      while (goesOn && offset < file.version().length()) {
        goesOn = readParts(cores);
        progress.accept((double) offset / file.version().length());
      }
    }
    readInOrder(Long.MAX_VALUE);
  }

  private void readInOrder(long end) throws IOException {
    try (InputStream text =
        framing.compression() == Compression.NONE
            ? from(offset)
            : file.unpack(framing.compression(), in)) {
      if (framing.compression() != Compression.NONE) {
        text.skipNBytes(offset);
      }
      JsonRows rows = new JsonRows(file.name(), framing, text, offset, true);
      rows.setLines(lines);
      while (rows.nextOffset() < end && rows.next()) {
        RowFault fault = observe(rows, shape);
        hasGoodRow |= fault == null;
        if (firstFault == null && !rows.text().isEmpty()) {
          firstFault = fault;
        }
        if (rows.count() % 100_000 == 0) {
          progress.accept(
              (double) (framing.compression() == Compression.NONE ? rows.nextOffset() : in.getPos())
                  / file.version().length());
        }
      }
      offset = rows.nextOffset();
      lines = rows.lines();
    }
  }

  /** A broken line is left for the job to report, and says nothing of the columns. */
  private static @Nullable RowFault observe(JsonRows rows, Shape into) throws IOException {
    RowFault fault = rows.fault(JsonParser::skipChildren);
    if (fault == null) {
      rows.fault(into::observe);
    }
    return fault;
  }

  /**
   * Reads the next few parts at once. It stops, and gives false, at one whose result or failure
   * depends on the rows before it.
   */
  private boolean readParts(int cores) throws IOException {
    List<Long> starts = new ArrayList<>();
    for (long at = offset;
        at < file.version().length() && starts.size() < cores * PARTS_PER_CORE;
        at += PART_BYTES) {
      starts.add(at);
    }
    long before = offset;
    for (Optional<Part> read : InParallel.map(starts, cores, this::readPart)) {
      if (read.isEmpty() || !shape.canAppend(read.get().shape())) {
        return false;
      }
      shape.append(read.get().shape());
      lines += read.get().lines();
      offset = read.get().end();
    }
    return offset > before;
  }

  /** Empty if it is past a limit, which reading in order reports with its line. */
  private Optional<Part> readPart(long start) throws IOException {
    Shape own = Shape.ofRows();
    JsonRows rows = new JsonRows(file.name(), framing, from(start - 1), start - 1, false);
    try {
      // The rest of this line belongs to the part before.
      rows.next();
      rows.setLines(0);
      while (rows.nextOffset() < start + PART_BYTES && rows.next()) {
        observe(rows, own);
      }
    } catch (RowFault | Problem e) {
      return Optional.empty();
    }
    return Optional.of(new Part(own, rows.lines(), rows.nextOffset()));
  }

  /** The file's bytes from an offset on. Several threads can each read such a stream. */
  private InputStream from(long start) {
    return new InputStream() {
      private long position = start;

      @Override
      public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
      }

      @Override
      public int read(byte[] bytes, int at, int size) throws IOException {
        int read = position >= file.version().length() ? -1 : in.read(position, bytes, at, size);
        position += Math.max(0, read);
        return read;
      }
    };
  }

  Shape shape() {
    return shape;
  }

  boolean hasGoodRow() {
    return hasGoodRow;
  }

  @Nullable RowFault firstFault() {
    return firstFault;
  }
}
