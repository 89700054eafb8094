package io.github.avrojoin.spec;

/** Hears how a run is going. Its methods are called on the thread that started the run. */
public interface Listener {
  /**
   * Something that the user should know, such as title lines passed over or a job's tracking URL.
   */
  default void notice(String message) {}

  /** A stage is running, and this fraction of it, from 0 to 1, is done. */
  default void progress(String stage, double fraction) {}
}
