package io.github.avrojoin.common.problem;

/** Takes what the user should hear of while a run goes on. */
public interface Feedback {
  void notice(Message message);

  /** A file or an option has a second plausible reading. */
  void warning(Message message);

  void progress(String stage, double fraction);

  default void notice(String text) {
    notice(Message.plain(text));
  }

  default void warning(String text) {
    warning(Message.plain(text));
  }
}
