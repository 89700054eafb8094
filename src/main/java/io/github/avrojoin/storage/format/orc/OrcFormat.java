package io.github.avrojoin.storage.format.orc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.avrojoin.storage.format.Describer;
import io.github.avrojoin.storage.format.ReadContext;
import io.github.avrojoin.storage.format.ReadableFormat;
import io.github.avrojoin.storage.format.SchemaDescriber;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;

/** ORC files. */
public final class OrcFormat implements ReadableFormat {
  @Override
  public String name() {
    return "orc";
  }

  @Override
  public String displayName() {
    return "ORC";
  }

  @Override
  public boolean recognizes(byte[] head, String name) {
    // A header of text may start with ORCID, but has none of these control characters.
    String start = new String(head, ISO_8859_1);
    return start.startsWith("ORC")
        && (name.endsWith(".orc") || start.matches("(?s).*[\\x00\\x02-\\x08\\x0e-\\x19].*"));
  }

  @Override
  public Describer describer(ReadContext context) {
    Map<String, Schema> schemas = new ConcurrentHashMap<>();
    return new SchemaDescriber(
        context,
        (file, in) ->
            OrcLayout.read(
                file,
                in,
                type ->
                    schemas.computeIfAbsent(
                        type.toString(), absent -> new Vectors(false).record(type))));
  }

  @Override
  public Optional<SchemaDescriber.LayoutReader> layoutsWithFieldIds() {
    return Optional.of(
        (file, in) -> OrcLayout.read(file, in, type -> new Vectors(true).record(type)));
  }
}
