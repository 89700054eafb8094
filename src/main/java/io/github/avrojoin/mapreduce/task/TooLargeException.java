package io.github.avrojoin.mapreduce.task;

/** A table that was to be broadcast does not fit its budget. */
public final class TooLargeException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int step;

  public TooLargeException(int step) {
    super("the broadcast table outgrew its budget");
    this.step = step;
  }

  public int step() {
    return step;
  }
}
