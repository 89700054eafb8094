package io.github.avrojoin.data.key;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.BadValueException;
import io.github.avrojoin.data.value.Numbers;
import io.github.avrojoin.data.value.Parser;
import io.github.avrojoin.data.value.Parsers;
import io.github.avrojoin.data.value.Printer;
import io.github.avrojoin.data.value.Printers;
import io.github.avrojoin.data.value.Times;
import io.github.avrojoin.data.value.ValueFormat;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.avro.Schema;

/** Turns one encoded value into one part of a key. */
@FunctionalInterface
interface PartEncoder {
  long SECONDS_PER_DAY = 86_400;

  /** Appends the part for the value at the front of {@code in}, which it may move. */
  void encode(ByteSlice in, ByteBuilder out);

  /** The encoder for a column of a record, which gets the row from that column's field on. */
  static PartEncoder of(Schema record, KeyColumn column, PartEncoder text) {
    List<Integer> path = column.path();
    return of(record.getFields().get(path.get(0)).schema(), path.subList(1, path.size()), text);
  }

  /** The same for a column that is compared by order. It refuses text that has no place in that. */
  static PartEncoder ofOrdered(
      Schema record, KeyColumn column, UntypedOrder order, String option, String name) {
    PartEncoder encoder = of(record, column, ofTimeText(column, order));
    Schema readAs = column.readAs();
    if (readAs == null) {
      return encoder;
    }
    boolean floating = KeyDomain.of(readAs).equals(Optional.of(KeyDomain.FLOATING));
    return (in, out) -> {
      int start = out.length();
      encoder.encode(in, out);
      if (KeyBytes.isText(out.array(), start)) {
        throw Problem.badData(
            Message.of(
                "The {} column {} holds {}, which is no time or number like the others. Give the"
                    + " column its type with --types, and its pattern with --date-format or"
                    + " --timestamp-format.",
                Message.option(option),
                Display.quote(name),
                Display.quote(KeyBytes.describePart(out.array(), start, KeyDomain.TEXT))));
      }
      if (floating && KeyBytes.isExact(out.array(), start)) {
        double nearest = KeyBytes.number(out.array(), start).doubleValue();
        out.setLength(start);
        KeyBytes.addFloat(nearest, out);
      }
    };
  }

  /**
   * The encoder for a field of this type.
   *
   * @param path the positions that lead from it into nested records
   * @param text the encoder for the content of a value that is text
   */
  static PartEncoder of(Schema type, List<Integer> path, PartEncoder text) {
    ByteSlice part = new ByteSlice();
    return switch (Kind.of(type)) {
      case NULL -> (in, out) -> out.add(KeyBytes.NULL);
      case UNION -> {
        PartEncoder[] branches =
            type.getTypes().stream()
                .map(branch -> of(branch, path, text))
                .toArray(PartEncoder[]::new);
        yield (in, out) -> branches[in.takeInt()].encode(in, out);
      }
      case RECORD -> {
        Row nested = new Row(type);
        int field = path.get(0);
        PartEncoder inner =
            of(type.getFields().get(field).schema(), path.subList(1, path.size()), text);
        yield (in, out) -> inner.encode(nested.wrap(in).from(field, part), out);
      }
      case STRING, UUID_TEXT -> (in, out) -> text.encode(in.takeSized(part), out);
      case ENUM, UUID_FIXED -> {
        Printer printer = Printers.of(type);

        ByteBuilder printed = new ByteBuilder();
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
   * The encoder for bare text. Text that is no value of the wanted type stays text, and so matches
   * nothing typed. Text with two readings stops the job.
   */
  static PartEncoder ofText(KeyColumn column) {
    return ofText(column, true);
  }

  static PartEncoder ofText(KeyColumn column, boolean stopsIfAmbiguous) {
    Schema readAs = column.readAs();
    KeyNormalization normalization = column.normalization();
    return readAs == null
        ? normalization::add
        : orText(ofTextAs(readAs, column.valueFormat()), normalization, stopsIfAmbiguous);
  }

  /** The encoder for text that is compared by order, which may also be one of the two ends. */
  private static PartEncoder ofTimeText(KeyColumn column, UntypedOrder order) {
    Schema readAs = column.readAs();
    if (readAs == null || KeyDomain.of(readAs).equals(Optional.of(KeyDomain.FLOATING))) {
      return ofText(column);
    }
    PartEncoder finite =
        readAs.isUnion()
            ? order.encoder(column.valueFormat())
            : ofTextAs(readAs, column.valueFormat());
    return orText(
        (text, out) -> {
          boolean word = !text.isEmpty() && (text.array[text.to - 1] | ' ') == 'y';
          switch (word ? text.toString().strip().toLowerCase(Locale.ROOT) : "") {
            case "-infinity" -> out.add(KeyBytes.EARLIEST);
            case "infinity", "+infinity" -> out.add(KeyBytes.LATEST);
            default -> finite.encode(text, out);
          }
        },
        KeyNormalization.EXACT,
        false);
  }

  private static PartEncoder orText(
      PartEncoder typed, KeyNormalization normalization, boolean stopsIfAmbiguous) {
    return (text, out) -> {
      try {
        typed.encode(normalization.trim() ? KeyNormalization.trimmed(text) : text, out);
      } catch (BadValueException e) {
        if (stopsIfAmbiguous && e.isAmbiguous()) {
          throw Problem.badData(
              Message.of(
                  "The text {} cannot be compared with the other table's values: it {}.",
                  Display.quote(text.toString()),
                  e.predicate()));
        }
        normalization.add(text, out);
      }
    };
  }

  private static PartEncoder ofTextAs(Schema type, ValueFormat valueFormat) {

    // Numbers and timestamps compare across scales and units, so their text need not fit the other
    // side's.
    if (KeyDomain.of(type).equals(Optional.of(KeyDomain.NUMBER))) {
      return (text, out) -> {
        long simple = Numbers.unscaled(text, 0, valueFormat.decimalComma());
        if (simple == Numbers.NOT_SIMPLE) {
          KeyBytes.addNumber(Numbers.exact(text, valueFormat), out);
        } else {
          KeyBytes.addNumber(simple, out);
        }
      };
    }
    if (Kind.of(type) == Kind.TIMESTAMP) {
      Times times = Times.ofTimestamps(valueFormat);
      return (text, out) -> KeyBytes.addNumber(Times.seconds(times.instant(text)), out);
    }
    Parser parser = Parsers.of(type, valueFormat);
    PartEncoder encoder = of(type, List.of(), KeyNormalization.EXACT::add);
    ByteBuilder parsed = new ByteBuilder();
    ByteSlice value = new ByteSlice();
    return (text, out) -> {
      parsed.clear();
      parser.parse(text, parsed);
      encoder.encode(value.set(parsed), out);
    };
  }
}
