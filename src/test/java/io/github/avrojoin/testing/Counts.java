package io.github.avrojoin.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;

/** Where one table's rows went, as the JSON report has it. */
public record Counts(long matched, long unmatched, long nullKeys, long rejected, long filtered) {
  public Counts(long matched, long unmatched, long nullKeys) {
    this(matched, unmatched, nullKeys, 0, 0);
  }

  /** Reads one side of a report, and asserts that its parts add up to its rows. */
  public static Counts of(JsonNode side) {
    Counts counts =
        new Counts(
            side.required("matched").asLong(),
            side.required("unmatched").asLong(),
            side.required("null_keys").asLong(),
            side.required("rejected").asLong(),
            side.required("filtered").asLong());
    assertThat(side.required("rows").asLong())
        .isEqualTo(counts.matched + counts.unmatched + counts.rejected + counts.filtered);
    return counts;
  }
}
