package io.github.avrojoin.spec;

/**
 * Hears how a run is going. Its methods are called on the thread that started the run. One that
 * throws stops the run, unless the output has been published.
 */
public interface Listener {
  /**
   * Something that the user should know, such as title lines passed over or a job's tracking URL.
   */
  default void notice(String message) {}

  /** A file or an option has a second plausible reading. By default this is a notice. */
  default void warning(String message) {
    notice("warning: " + message);
  }

  /** A stage is running, and this fraction of it, from 0 to 1, is done. */
  default void progress(String stage, double fraction) {}

  /** The output has become visible. A shutdown of the JVM does not come between that and this. */
  default void published() {}
}
