package io.github.avrojoin.data.value;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Recoder;
import io.github.avrojoin.data.row.Resolution;
import io.github.avrojoin.data.row.Types;
import java.util.List;
import org.apache.avro.Schema;

/**
 * Writes a key as the wider type that it shares with the other side, such as a long as a decimal or
 * a date as a string.
 */
public final class Widening {
  private Widening() {}

  public static Recoder between(Schema from, Schema to) {
    Schema value = Types.valueType(to);
    // Through text a float would become the nearest double to its digits, which is another number.
    if (Kind.of(value) == Kind.DOUBLE) {
      return new Resolution(from, to);
    }
    List<Schema> branches = Types.branches(from);
    List<Printer> printers = branches.stream().map(branch -> printerOf(branch, value)).toList();
    Parser parser = Parsers.of(to, ValueFormat.PLAIN);
    ByteBuilder text = new ByteBuilder();
    return (in, out) -> {
      int branch = from.isUnion() ? in.takeInt() : 0;
      if (branches.get(branch).isNullable()) {
        out.add(Types.encodedNull(to));
        return;
      }
      text.clear();
      printers.get(branch).print(in, text);
      try {
        parser.parse(text.slice(), out);
      } catch (BadValueException e) {
        throw Problem.badData(
                Message.of(
                    "The key {} {}, the type that both sides share.",
                    Display.quote(text.toString()),
                    e.predicate()))
            .because(e);
      }
    };
  }

  private static Printer printerOf(Schema type, Schema target) {
    boolean asBytes = Kind.of(type) == Kind.DURATION && Kind.of(target) == Kind.BYTES;
    return Printers.of(
        asBytes ? Schema.createFixed("Duration", null, null, type.getFixedSize()) : type);
  }
}
