package io.github.avrojoin.command;

import io.github.avrojoin.common.problem.Feedback;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Terms;
import io.github.avrojoin.spec.Listener;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Passes the notices and warnings of a request to its listener, each once and in the caller's
 * terms.
 */
final class Remarks implements Feedback {
  private final Listener listener;
  private final Terms terms;
  private final Set<String> told = new HashSet<>();
  private final Set<String> warnings = new LinkedHashSet<>();

  Remarks(Listener listener, Terms terms) {
    this.listener = listener;
    this.terms = terms;
  }

  @Override
  public void notice(Message message) {
    String text = message.in(terms);
    if (told.add(text)) {
      listener.notice(text);
    }
  }

  @Override
  public void warning(Message message) {
    String text = message.in(terms);
    if (warnings.add(text)) {
      listener.warning(text);
    }
  }

  @Override
  public void progress(String stage, double fraction) {
    listener.progress(stage, fraction);
  }

  void published() {
    try {
      listener.published();
    } catch (RuntimeException e) {
      // An exception would tell the caller that nothing was published.
    }
  }

  List<String> warnings() {
    return List.copyOf(warnings);
  }
}
