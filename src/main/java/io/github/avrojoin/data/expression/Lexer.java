package io.github.avrojoin.data.expression;

import io.github.avrojoin.common.display.Display;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts an expression into tokens. */
final class Lexer {
  private static final Pattern NUMBER =
      Pattern.compile("(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");
  private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{N}_]*+");
  private static final Pattern SYMBOL =
      Pattern.compile("<=|>=|<>|!=|==|\\|\\||::|[-+*/%=<>(),.\\[\\]]");

  enum Sort {
    WORD,
    QUOTED_NAME,
    TEXT,
    NUMBER,
    SYMBOL,
    END
  }

  /** {@code text} is without any quotes. */
  record Token(Sort sort, String text, int at) {
    /** Whether it is this keyword or symbol. */
    boolean is(String word) {
      return (sort == Sort.WORD || sort == Sort.SYMBOL) && text.equalsIgnoreCase(word);
    }

    String shown() {
      return sort == Sort.END ? "the end" : Display.quote(text);
    }
  }

  private final String text;
  private final List<Token> tokens = new ArrayList<>();
  private int at;

  private Lexer(String text) {
    this.text = text;
  }

  static List<Token> tokens(String text) {
    Lexer lexer = new Lexer(text);
    while (lexer.at < text.length()) {
      lexer.advance();
    }
    lexer.tokens.add(new Token(Sort.END, "", text.length()));
    return lexer.tokens;
  }

  private void advance() {
    char next = text.charAt(at);
    if (Character.isWhitespace(next) || Character.isSpaceChar(next)) {
      at++;
    } else if (next == '\'' || next == '"' || next == '`') {
      takeQuoted(next);
    } else if (text.startsWith("--", at)) {
      throw new Mistake(
          at, "Two minus signs would start a comment in SQL. Put a space between them.");
    } else if (!take(NUMBER, Sort.NUMBER) && !take(WORD, Sort.WORD) && !take(SYMBOL, Sort.SYMBOL)) {
      throw new Mistake(
          at,
          Display.quote(Character.toString(text.codePointAt(at)))
              + " has no meaning here. Text stands in 'single quotes', and an unusual name in"
              + " \"double quotes\".");
    }
  }

  private boolean take(Pattern pattern, Sort sort) {
    Matcher match = pattern.matcher(text).region(at, text.length());
    if (!match.lookingAt()) {
      return false;
    }
    tokens.add(new Token(sort, match.group(), at));
    at = match.end();
    return true;
  }

  private void takeQuoted(char quote) {
    int end = text.indexOf(quote, at + 1);
    while (end >= 0 && end + 1 < text.length() && text.charAt(end + 1) == quote) {
      end = text.indexOf(quote, end + 2);
    }
    if (end < 0) {
      throw new Mistake(at, "This quote is never closed.");
    }
    String single = String.valueOf(quote);
    tokens.add(
        new Token(
            quote == '\'' ? Sort.TEXT : Sort.QUOTED_NAME,
            text.substring(at + 1, end).replace(single + single, single),
            at));
    at = end + 1;
  }
}
