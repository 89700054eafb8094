package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.storage.format.WriteSpec;
import java.lang.ref.WeakReference;
import org.apache.avro.Schema;
import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;

/** What all the files of one output have in common. Threads share it. */
final class OutputLayout {
  private static volatile WeakReference<@Nullable OutputLayout> latest = new WeakReference<>(null);

  final Schema schema;
  final Template template;
  final Nesting.Group fields;
  final int columns;
  final ValueDecoders.Calendars calendars;
  final CompressionCodec codec;
  private final WriteSpec spec;

  private OutputLayout(WriteSpec spec) {
    this.spec = spec;
    schema = spec.schema();
    template = Template.of(spec);
    fields = NestingParser.parse(template.elements());
    columns = fields.leaves().size();
    calendars = ValueDecoders.Calendars.of(template.properties());
    codec = PageCodec.of(spec.codec());
  }

  /** An output has many parts, so the latest layout is kept for as long as a writer uses it. */
  static OutputLayout of(WriteSpec spec) {
    OutputLayout layout = latest.get();
    if (layout == null || !layout.serves(spec)) {
      layout = new OutputLayout(spec);
      latest = new WeakReference<>(layout);
    }
    return layout;
  }

  @SuppressWarnings(
      "ReferenceEquality") // Equal schemas may differ in the docs and aliases that a footer has.
  private boolean serves(WriteSpec other) {
    return other.schema() == schema
        && other.template() == spec.template()
        && other.codec() == spec.codec();
  }
}
