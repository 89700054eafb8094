package io.github.avrojoin.common.problem;

import static java.util.Collections.nCopies;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Words for a user that name options, and so can be put only once the caller is known. The template
 * names them by their flags. The values that fill its {@code {}} are never searched for flags.
 */
public final class Message implements Serializable {
  public static final Message NONE = of("");

  private static final long serialVersionUID = 1L;
  private static final String HOLE = "{}";

  private final String template;
  private final Serializable[] values;

  private Message(String template, Serializable[] values) {
    this.template = template;
    this.values = values;
  }

  /** A value may be a message itself. Any other stands as its text. */
  public static Message of(String template, @Nullable Object... values) {
    Serializable[] kept = new Serializable[values.length];
    for (int i = 0; i < kept.length; i++) {
      kept[i] = values[i] instanceof Message inner ? inner : String.valueOf(values[i]);
    }
    return new Message(template, kept);
  }

  /** Text that names no option. */
  public static Message plain(String text) {
    return of(HOLE, text);
  }

  /** The option of this name. */
  public static Message option(String name) {
    return of("--" + name);
  }

  /**
   * An option of reading that can also be given for one side, "left" or "right", unless that is
   * empty.
   */
  public static Message option(String name, String side) {
    return side.isEmpty() ? option(name) : of("--" + name + " (or --" + side + "-" + name + ")");
  }

  public static Message joining(String separator, List<Message> parts) {
    return of(String.join(separator, nCopies(parts.size(), HOLE)), parts.toArray());
  }

  public String in(Terms terms) {
    String words = terms.word(template);
    StringBuilder text = new StringBuilder();
    int from = 0;
    for (Serializable value : values) {
      int hole = words.indexOf(HOLE, from);
      text.append(words, from, hole)
          .append(value instanceof Message inner ? inner.in(terms) : value);
      from = hole + HOLE.length();
    }
    return text.append(words, from, words.length()).toString();
  }

  /** For logs and stack traces. */
  @Override
  public String toString() {
    return in(Terms.FLAGS);
  }
}
