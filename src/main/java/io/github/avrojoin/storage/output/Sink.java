package io.github.avrojoin.storage.output;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.operator.transform.RowTransform;
import io.github.avrojoin.storage.format.WriteSpec;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Where the rows of a job go.
 *
 * @param transforms what happens to each row of the result on its way out
 * @param rows the record of the result before those
 * @param published whether the result is the run's own, and not for another job to read
 */
public record Sink(
    Map<String, Channel> channels,
    List<RowTransform> transforms,
    Schema rows,
    boolean published,
    @Nullable ResultPipe pipe)
    implements Serializable {
  /** For a job that writes nothing but its statistics. */
  public static final Sink NONE = new Sink(Map.of(), List.of(), Types.NULL, false, null);

  public static Sink of(Map<String, Channel> channels) {
    return of(channels, false);
  }

  private static Sink of(Map<String, Channel> channels, boolean published) {
    return new Sink(
        Map.copyOf(channels),
        List.of(),
        requireNonNull(channels.get(Channel.RESULT)).rows(),
        published,
        null);
  }

  public static Sink publishing(Map<String, Channel> channels) {
    return of(channels, true);
  }

  /** The same, for rows of the record {@code input} that must pass a transform first. */
  public Sink after(RowTransform first, Schema input) {
    return new Sink(
        channels,
        Stream.concat(Stream.of(first), transforms.stream()).toList(),
        input,
        published,
        pipe);
  }

  /**
   * The same channels for rejects and unmatched rows, but with a result for the next job to read.
   */
  public Sink handingOver(WriteSpec result) {
    Map<String, Channel> others = new HashMap<>(channels);
    others.remove(Channel.TEXT);
    others.put(Channel.RESULT, Channel.of(result, false));
    return of(others);
  }

  /** The same, with a result that goes into a pipe. */
  public Sink into(ResultPipe next) {
    return new Sink(channels, transforms, rows, published, next);
  }

  public Channel result() {
    return requireNonNull(channels.get(Channel.RESULT));
  }

  /** Whether the parts of the result are to become one file or stream. */
  public boolean writesOneFile() {
    return published && !result().isFolder();
  }

  /** Whether the parts of some channel stay files of their own that the user sees. */
  public boolean writesFolders() {
    return channels.values().stream().anyMatch(Channel::isFolder);
  }

  /**
   * How the result is written, if one writer gets its rows as they are and nothing else sees them.
   */
  public Optional<WriteSpec> soleWriter() {
    return pipe == null
            && transforms.isEmpty()
            && !channels.containsKey(Channel.TEXT)
            && result().arrangement().isEmpty()
            && result().partitionBy().isEmpty()
        ? Optional.of(result().format())
        : Optional.empty();
  }
}
