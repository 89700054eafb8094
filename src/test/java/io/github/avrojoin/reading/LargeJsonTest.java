package io.github.avrojoin.reading;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A large file's pass for types runs in parts, and that of a compressed one in order. */
class LargeJsonTest extends Sandbox {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void partsFindTheColumnsThatOnePassFinds(boolean hasMap) throws IOException {
    StringBuilder text = new StringBuilder();
    for (int row = 0; row < 1200; row++) {
      String more =
          switch (row) {
            case 300 -> ",\"late\":1";
            case 500 -> ",\"Late\":true";
            case 900 -> ",\"late\":2.25,\"list\":[{\"b\":1},{\"a\":2}]";
            case 1199 -> ",\"last\":\"z\"";
            default -> "";
          };
      text.append("{\"id\":")
          .append(row)
          .append(",\"o\":{\"k")
          .append(hasMap ? row / 4 : row / 400)
          .append("\":1},\"pad\":\"")
          .append("x".repeat(8000))
          .append('"')
          .append(more)
          .append("}\n");
    }
    byte[] bytes = text.toString().getBytes(UTF_8);
    write("rows.jsonl", bytes);
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(path("rows.jsonl.gz")))) {
      out.write(bytes);
    }
    String rest = " --drop pad --format jsonl";
    assertThat(run("convert @rows.jsonl" + rest).output().lines().sorted().toList())
        .hasSize(1200)
        .anyMatch(line -> line.contains("\"late\":1.00,\"Late\":null"))
        .isEqualTo(run("convert @rows.jsonl.gz" + rest).output().lines().sorted().toList());
  }
}
