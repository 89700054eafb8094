package io.github.avrojoin.testing;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.RowBatcher;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.key.ColumnRange;
import io.github.avrojoin.data.key.ValueRange;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.Splicer;
import io.github.avrojoin.operator.transform.RowProjection;
import io.github.avrojoin.storage.format.BatchReader;
import io.github.avrojoin.storage.format.BatchWriter;
import io.github.avrojoin.storage.format.CombinedFile;
import io.github.avrojoin.storage.format.Describer;
import io.github.avrojoin.storage.format.FileLayout;
import io.github.avrojoin.storage.format.ReadContext;
import io.github.avrojoin.storage.format.ReadableFormat;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.format.ScanRequest;
import io.github.avrojoin.storage.format.SchemaDescriber;
import io.github.avrojoin.storage.format.Slice;
import io.github.avrojoin.storage.format.WritableFormat;
import io.github.avrojoin.storage.format.WriteSpec;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * A format that only the tests have: a schema, a count, and then the rows. The count keeps its
 * parts from being concatenated. Its reader gives nothing that was not asked for.
 */
public final class FramedFormat implements ReadableFormat, WritableFormat {
  /** What each of its readers was asked for. */
  public static final Queue<ScanRequest> REQUESTS = new ConcurrentLinkedQueue<>();

  private static final byte[] MAGIC = {0, 'F', 'R', 'M'};

  @Override
  public String name() {
    return "framed";
  }

  @Override
  public boolean recognizes(byte[] head, String name) {
    return Arrays.mismatch(head, MAGIC) == MAGIC.length;
  }

  @Override
  public Describer describer(ReadContext context) {
    return new SchemaDescriber(
        context,
        (file, in) -> {
          in.seek(0);
          return new Frames(readHeader(in));
        });
  }

  @Override
  public BatchWriter writer(OutputStream out, WriteSpec spec) {
    List<byte[]> rows = new ArrayList<>();
    RowEncoder encoder = new RowEncoder(spec.schema());
    return new BatchWriter() {
      @Override
      public void accept(Batch batch) {
        encoder.forEach(batch, row -> rows.add(row.bytes().toArray()));
      }

      @Override
      public long rows() {
        return rows.size();
      }

      @Override
      public void close() throws IOException {
        try (out) {
          write(spec.schema(), rows, out);
        }
      }
    };
  }

  @Override
  public void combine(WriteSpec spec, CombinedFile target) throws IOException {
    List<byte[]> rows = new ArrayList<>();
    while (target.hasNext()) {
      try (DataInputStream in = target.next().open()) {
        rows.addAll(readRows(in));
      }
    }
    write(spec.schema(), rows, target.stream());
  }

  private static void write(Schema schema, List<byte[]> rows, OutputStream stream)
      throws IOException {
    DataOutputStream out = new DataOutputStream(stream);
    out.write(MAGIC);
    out.writeUTF(schema.toString());
    out.writeInt(rows.size());
    for (byte[] row : rows) {
      out.writeInt(row.length);
      out.write(row);
    }
  }

  private static Schema readHeader(DataInputStream in) throws IOException {
    in.readFully(new byte[MAGIC.length]);
    return new Schema.Parser().parse(in.readUTF());
  }

  private static List<byte[]> readRows(DataInputStream in) throws IOException {
    readHeader(in);
    List<byte[]> rows = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      rows.add(in.readNBytes(in.readInt()));
    }
    return rows;
  }

  private record Frames(Schema schema) implements FileLayout {
    @Override
    public long dataStart() {
      return 0;
    }

    @Override
    public boolean splittable() {
      return false;
    }

    @Override
    public Map<String, String> facts() {
      return Map.of("format", "framed");
    }

    @Override
    public BatchReader open(
        Slice slice, ScanRequest request, FSDataInputStream in, RejectSink rejects)
        throws IOException {
      REQUESTS.add(request);
      RowProjection projection = new RowProjection(schema, request.columns());
      Splicer wanted = Splicer.projecting(schema, request.columns());
      Iterator<byte[]> rows = readRows(in).iterator();
      RowBatcher batcher = new RowBatcher(projection.output());
      return new BatchReader() {
        private long skipped;

        @Override
        public Batch next() {
          while (rows.hasNext() && !batcher.isFull()) {
            Row whole = new Row(schema).wrap(ByteSlice.of(rows.next()));
            if (request.predicates().stream().allMatch(range -> liesIn(range, whole, schema))) {
              batcher.add(wanted.apply(whole));
            } else {
              skipped++;
            }
          }
          return batcher.size() == 0 ? null : batcher.take();
        }

        @Override
        public Schema schema() {
          return projection.output();
        }

        @Override
        public long skippedRows() {
          return skipped;
        }

        @Override
        public long start() {
          return 0;
        }

        @Override
        public long position() {
          return rows.hasNext() ? 0 : slice.to();
        }

        @Override
        public long consumed() {
          return position();
        }

        @Override
        public void close() throws IOException {
          in.close();
        }
      };
    }
  }

  private static boolean liesIn(ColumnRange range, Row row, Schema schema) {
    Schema.Field field = schema.getField(range.column());
    return ValueRange.ofValue(field.schema(), row.from(field.pos(), new ByteSlice()))
        .overlaps(range.values());
  }
}
