package io.github.avrojoin.key;

import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.Kind;
import io.github.avrojoin.row.Row;
import io.github.avrojoin.row.Span;
import io.github.avrojoin.row.Types;
import io.github.avrojoin.value.BadValueException;
import io.github.avrojoin.value.Numbers;
import io.github.avrojoin.value.Parser;
import io.github.avrojoin.value.Parsers;
import io.github.avrojoin.value.Printer;
import io.github.avrojoin.value.Printers;
import io.github.avrojoin.value.Spaces;
import io.github.avrojoin.value.Spelling;
import io.github.avrojoin.value.Times;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;

/** Turns one encoded value into one part of a key. */
@FunctionalInterface
interface PartEncoder {
  long SECONDS_PER_DAY = 86_400;

  /** Appends the part for the value at the front of {@code in}, which it may move. */
  void encode(Span in, Bytes out);

  /** The encoder for a field of this type, following the column's path from the given depth on. */
  static PartEncoder of(Schema type, KeyColumn column, int depth) {
    Span part = new Span();
    return switch (Kind.of(type)) {
      case NULL -> (in, out) -> out.add(KeyBytes.NULL);
      case UNION -> {
        PartEncoder[] branches =
            type.getTypes().stream()
                .map(branch -> of(branch, column, depth))
                .toArray(PartEncoder[]::new);
        yield (in, out) -> branches[in.takeInt()].encode(in, out);
      }
      case RECORD -> {
        Row nested = new Row(type);
        int field = column.path().get(depth);
        PartEncoder inner = of(type.getFields().get(field).schema(), column, depth + 1);
        yield (in, out) -> inner.encode(nested.wrap(in).from(field, part), out);
      }
      case STRING, UUID_TEXT -> {
        PartEncoder text = ofText(column);
        yield (in, out) -> text.encode(in.takeSized(part), out);
      }
      case ENUM, UUID_FIXED -> {
        Printer printer = Printers.of(type);
        PartEncoder text = ofText(column);
        Bytes printed = new Bytes();
        yield (in, out) -> {
          printed.clear();
          printer.print(in, printed);
          text.encode(part.set(printed), out);
        };
      }
      case INT, LONG -> (in, out) -> KeyBytes.addNumber(in.takeLong(), out);
      case BOOLEAN -> (in, out) -> KeyBytes.addNumber(in.takeByte(), out);
      case DATE -> (in, out) -> KeyBytes.addNumber(in.takeLong() * SECONDS_PER_DAY, out);
      case TIME, TIMESTAMP, LOCAL_TIMESTAMP -> {
        int digits = Types.secondDigits(type);
        yield (in, out) -> KeyBytes.addNumber(in.takeLong(), digits, out);
      }
      case DECIMAL -> {
        int scale = Types.scale(type);
        yield (in, out) -> {
          if (Printers.takeBytes(type, in, part).length() <= Long.BYTES) {
            KeyBytes.addNumber(part.asBigEndian(), scale, out);
          } else {
            KeyBytes.addNumber(new BigDecimal(part.asBigInteger(), scale), out);
          }
        };
      }
      case BIG_DECIMAL -> (in, out) -> KeyBytes.addNumber(Printers.takeBigDecimal(in), out);
      case FLOAT ->
          (in, out) -> KeyBytes.addFloat(Float.intBitsToFloat((int) in.takeLittleEndian(4)), out);
      case DOUBLE ->
          (in, out) -> KeyBytes.addFloat(Double.longBitsToDouble(in.takeLittleEndian(8)), out);
      case BYTES, FIXED, DURATION ->
          (in, out) -> KeyBytes.addText(Printers.takeBytes(type, in, part), out);
      case ARRAY, MAP -> throw new IllegalArgumentException("not a key: " + type);
    };
  }

  /**
   * The encoder for bare text. Text that cannot be read as the wanted type stays text, and so
   * matches nothing typed.
   */
  static PartEncoder ofText(KeyColumn column) {
    Schema readAs = column.readAs();
    Looseness looseness = column.looseness();
    if (readAs == null) {
      return looseness::add;
    }
    PartEncoder typed = ofTextAs(readAs, column.spelling());
    return (text, out) -> {
      try {
        typed.encode(looseness.trim() ? Spaces.trim(text) : text, out);
      } catch (BadValueException e) {
        looseness.add(text, out);
      }
    };
  }

  private static PartEncoder ofTextAs(Schema type, Spelling spelling) {
    if (type.isUnion()) {
      List<PartEncoder> branches =
          type.getTypes().stream().map(branch -> ofTextAs(branch, spelling)).toList();
      return (text, out) -> branches.get(Numbers.isPlain(text) ? 0 : 1).encode(text, out);
    }
    // Numbers and timestamps compare across scales and units, so their text need not fit the other
    // side's.
    if (Domain.of(type).equals(Optional.of(Domain.NUMBER))) {
      return (text, out) -> {
        long simple = Numbers.unscaled(text, 0, spelling.decimalComma());
        if (simple == Numbers.NOT_SIMPLE) {
          KeyBytes.addNumber(Numbers.exact(text, spelling), out);
        } else {
          KeyBytes.addNumber(simple, out);
        }
      };
    }
    if (Kind.of(type) == Kind.TIMESTAMP) {
      Times times = Times.ofTimestamps(spelling);
      return (text, out) -> KeyBytes.addNumber(Times.seconds(times.instant(text)), out);
    }
    Parser parser = Parsers.of(type, spelling);
    PartEncoder encoder = of(type, KeyColumn.exact(0), 1);
    Bytes parsed = new Bytes();
    Span value = new Span();
    return (text, out) -> {
      parsed.clear();
      parser.parse(text, parsed);
      encoder.encode(value.set(parsed), out);
    };
  }
}
