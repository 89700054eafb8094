package io.github.avrojoin.common.fs;

import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A disk did not take what the run wrote. It has no cause, so that a task can send it to the
 * driver.
 */
public final class WriteFailure extends IOException {
  private static final long serialVersionUID = 1L;
  private static final Pattern DISK_FULL =
      Pattern.compile("No space left on device|Disk quota exceeded|File too large");

  private final @Nullable URI file;

  WriteFailure(@Nullable Path file, Throwable thrown) {
    super(FileSystems.reason(thrown));
    this.file = file == null ? null : file.toUri();
    setStackTrace(thrown.getStackTrace());
  }

  /** The one among a failure's causes. */
  public static Optional<WriteFailure> in(Throwable thrown) {
    return Optional.ofNullable(ExceptionUtils.throwableOfType(thrown, WriteFailure.class));
  }

  /** The same for a task, whose spills and shuffle meet a full disk with no word of the file. */
  public static Optional<WriteFailure> inTask(Throwable thrown) {
    return in(thrown)
        .or(
            () ->
                DISK_FULL.matcher(FileSystems.reason(thrown)).matches()
                    ? Optional.of(new WriteFailure(null, thrown))
                    : Optional.empty());
  }

  /** Empty for a task's own temporary files. */
  public Optional<Path> file() {
    return Optional.ofNullable(file).map(Path::new);
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
