package io.github.avrojoin.bench.peer;

import io.github.avrojoin.bench.data.Folders;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;

/**
 * The work that no join can avoid: decompress both tables, then compress and write as many bytes as
 * the join would. It decodes nothing and looks nothing up.
 *
 * <p>Each output row is a row's worth of left bytes and a row's worth of right bytes, so it
 * compresses like a joined row, but cannot be decoded.
 *
 * <p>Arguments: LEFT RIGHT REPEATS OUT. REPEATS is how many left rows in a row share a partner.
 */
@SuppressWarnings("ByteBufferBackingArray") // Avro's blocks are on the heap.
public final class NoJoinLimit {
  private static final int MAX_ROW_BYTES = 64 * 1024;

  private record Rows(ByteBuffer bytes, long count) {
    int meanRowBytes() {
      return Math.round((float) bytes.remaining() / (float) count);
    }
  }

  private NoJoinLimit() {}

  public static void main(String[] args) throws IOException {
    List<Rows> right = Folders.mapParts(Path.of(args[1]), NoJoinLimit::readAll);
    int repeats = Integer.parseInt(args[2]);
    Path output = Files.createDirectories(Path.of(args[3]));
    List<Path> leftFiles = Folders.parts(Path.of(args[0]));
    Folders.mapParts(
        Path.of(args[0]),
        file -> {
          Rows partners = right.get(leftFiles.indexOf(file) % right.size());
          Path part = output.resolve(file.getFileName());
          write(file, partners, repeats, part);
          return part;
        });
  }

  private static Rows readAll(Path file) throws IOException {
    var bytes = new ByteArrayOutputStream(Math.toIntExact(3 * Files.size(file)));
    long count = 0;
    try (DataFileReader<Object> blocks = open(file)) {
      while (blocks.hasNext()) {
        count += blocks.getBlockCount();
        ByteBuffer block = blocks.nextBlock();
        bytes.write(block.array(), block.arrayOffset() + block.position(), block.remaining());
      }
    }
    return new Rows(ByteBuffer.wrap(bytes.toByteArray()), count);
  }

  private static void write(Path leftFile, Rows partners, int repeats, Path part)
      throws IOException {
    ByteBuffer row = ByteBuffer.allocate(MAX_ROW_BYTES);
    int partnerBytes = partners.meanRowBytes();
    int partnerCount = partners.bytes().remaining() / partnerBytes;
    int written = 0;
    try (DataFileReader<Object> blocks = open(leftFile);
        var writer = new DataFileWriter<>(new GenericDatumWriter<>())) {
      writer
          .setCodec(CodecFactory.snappyCodec())
          .create(Schema.create(Schema.Type.BYTES), part.toFile());
      while (blocks.hasNext()) {
        int count = (int) blocks.getBlockCount();
        ByteBuffer block = blocks.nextBlock();
        for (int rowsLeft = count; rowsLeft > 0; rowsLeft--) {
          int leftBytes = block.remaining() / rowsLeft;
          int partner = written++ / repeats % partnerCount;
          block.get(row.array(), 0, leftBytes);
          partners.bytes().get(partner * partnerBytes, row.array(), leftBytes, partnerBytes);
          writer.appendEncoded(row.clear().limit(leftBytes + partnerBytes));
        }
      }
    }
  }

  private static DataFileReader<Object> open(Path file) throws IOException {
    return new DataFileReader<>(file.toFile(), new GenericDatumReader<>());
  }
}
