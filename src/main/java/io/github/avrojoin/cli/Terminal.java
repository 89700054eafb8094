package io.github.avrojoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.spec.JobFailedException;
import io.github.avrojoin.spec.Listener;
import io.github.avrojoin.spec.Report;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The process's three streams: rows go to stdout, and all else to stderr. */
final class Terminal implements Listener {
  private final InputStream in;
  private final OutputStream out;
  private final PrintStream err;
  private final ProgressLine progress;
  private boolean quiet;
  private boolean readerLeft;
  private volatile boolean published;

  Terminal(InputStream in, OutputStream out, PrintStream err, boolean errIsTerminal) {
    this.in = in;
    this.out = out;
    this.err = err;
    progress = new ProgressLine(err, errIsTerminal, System::nanoTime);
  }

  void beQuiet() {
    quiet = true;
  }

  InputStream stdin() {
    return in;
  }

  OutputStream stdout() {
    return new FilterOutputStream(out) {
      @Override
      public void write(byte[] bytes, int from, int size) throws IOException {
        progress.clear();
        try {
          if (!readerLeft) {
            out.write(bytes, from, size);
          }
        } catch (IOException e) {
          if (!isClosedPipe(e)) {
            throw new IOException("cannot write to stdout: " + e.getMessage());
          }
          // The reader has seen enough, as head has. The run's other outputs are still wanted.
          readerLeft = true;
          quiet = true;
        }
      }
    };
  }

  /**
   * The system words its errors in the user's language, so this asks it how it words a closed pipe.
   */
  private static boolean isClosedPipe(IOException failure) {
    try {
      Pipe pipe = Pipe.open();
      pipe.source().close();
      try (Pipe.SinkChannel sink = pipe.sink()) {
        sink.write(ByteBuffer.allocate(1));
      }
      return false;
    } catch (IOException closed) {
      return Objects.equals(closed.getMessage(), failure.getMessage());
    }
  }

  @Override
  public void published() {
    published = true;
  }

  boolean hasPublished() {
    return published;
  }

  @Override
  public void warning(String message) {
    tell("warning: " + message);
  }

  void print(String text) {
    try {
      stdout().write(text.getBytes(UTF_8));
    } catch (IOException e) {
      throw new JobFailedException("The run failed: " + e.getMessage() + ".", e);
    }
  }

  @Override
  public void notice(String message) {
    if (!quiet) {
      tell(message);
    }
  }

  @Override
  public void progress(String stage, double fraction) {
    if (!quiet) {
      progress.show(stage, fraction);
    }
  }

  void summarize(Report report) {
    Summary.of(report).forEach(this::notice);
  }

  void fail(String message, @Nullable Throwable traced) {
    tell("avrojoin: " + message.replace("\n", "\n  "));
    if (traced != null) {
      traced.printStackTrace(err);
    }
  }

  private void tell(String line) {
    progress.clear();
    err.println(line);
  }
}
