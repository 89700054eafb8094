package io.github.avrojoin.reading;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.testing.AvroFiles;
import io.github.avrojoin.testing.Sandbox;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AvroDamageTest extends Sandbox {
  private static final Schema SCHEMA = AvroFiles.schema("id:'int'", "name:'string'");

  /** Where the header and each block end. */
  private final List<Integer> ends = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(strings = {"null", "snappy"})
  void aFileCutAnywhereButBetweenBlocksIsRefused(String codec) throws IOException {
    byte[] whole = file(codec);
    for (int length = 4; length < whole.length; length += length < ends.get(0) ? 29 : 5) {
      if (!ends.contains(length)) {
        write("t.avro", Arrays.copyOf(whole, length));

        run("convert @t.avro -D mapreduce.input.fileinputformat.split.maxsize="
                + (length % 2 == 0 ? 60 : 6000))
            .fails(1, "t.avro");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {60, 6000})
  void aDamagedCountSizeChecksumOrMarkerIsRefused(int splitBytes) throws IOException {
    byte[] whole = file("snappy");
    for (int at :
        List.of(
            ends.get(1),
            ends.get(1) + 1,
            ends.get(1) + 6,
            ends.get(1) - 3,
            ends.get(2) - 3,
            whole.length - 1)) {
      byte[] damaged = whole.clone();
      damaged[at] ^= 2;
      write("t.avro", damaged);

      run("convert @t.avro -D mapreduce.input.fileinputformat.split.maxsize=" + splitBytes)
          .fails(1, "t.avro");
    }
  }

  @Test
  void rowsAfterAnEmptyBlockAreRead() throws IOException {
    byte[] whole = file("null");
    int cut = ends.get(1);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(whole, 0, cut);
    out.write(new byte[2]);
    out.write(whole, cut - 16, whole.length - cut + 16);
    write("t.avro", out.toByteArray());

    run("convert @t.avro").prints("id,name", "0,a", "0,b", "1,a", "1,b", "2,a", "2,b");
  }

  private byte[] file(String codec) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (DataFileWriter<GenericRecord> writer = AvroFiles.writer()) {
      writer
          .setCodec(CodecFactory.fromString(codec))
          .create(SCHEMA, out, "0123456789abcdef".getBytes(UTF_8));
      ends.add((int) writer.sync());
      for (int block = 0; block < 3; block++) {
        writer.append(AvroFiles.row(SCHEMA, block, "a"));
        writer.append(AvroFiles.row(SCHEMA, block, "b"));
        ends.add((int) writer.sync());
      }
    }
    return out.toByteArray();
  }
}
