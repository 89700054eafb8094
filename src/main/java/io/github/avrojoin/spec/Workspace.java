package io.github.avrojoin.spec;

/** A hidden folder in which several runs write, and which then appears whole or not at all. */
public interface Workspace extends AutoCloseable {
  /** The full path of something in the folder, to be given to a table or an output. */
  String path(String relative);

  /**
   * Moves the folder to its output's path. If the output is a stream, the folder is only temporary
   * and stays where it is.
   */
  void publish();

  /** Deletes whatever was not published. */
  @Override
  void close();
}
