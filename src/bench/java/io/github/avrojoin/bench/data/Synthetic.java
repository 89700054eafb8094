package io.github.avrojoin.bench.data;

import static io.github.avrojoin.bench.data.RowSource.row;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecord;

/** Tables with the shapes that TPC-H lacks. */
final class Synthetic {
  private static final int ROW_BYTES = 200;
  private static final int ROWS_ON_HOT_KEY = 2;
  private static final long HOT_KEY = 0;
  private static final long FIRST_MICROS = 1_700_000_000_000_000L;
  private static final long YEAR_MICROS = 365L * 24 * 3600 * 1_000_000;
  private static final List<String> WORDS =
      List.of(
          "search",
          "basket",
          "checkout",
          "return",
          "größe",
          "café",
          "niño",
          "żółty",
          "заказ",
          "доставка",
          "订单",
          "商品",
          "配送",
          "注文",
          "배송",
          "طلب",
          "παραγγελία",
          "🙂");

  private static final Schema DEVICE =
      SchemaBuilder.record("Device")
          .fields()
          .requiredString("system")
          .requiredInt("width")
          .optionalString("model")
          .endRecord();
  private static final Schema VISIT =
      SchemaBuilder.record("Visit")
          .fields()
          .requiredLong("v_id")
          .optionalString("v_account")
          .name("v_time")
          .type(LogicalTypes.timestampMicros().addToSchema(Schema.create(Schema.Type.LONG)))
          .noDefault()
          .optionalString("v_query")
          .optionalDouble("v_amount")
          .name("v_tags")
          .type()
          .array()
          .items()
          .stringType()
          .noDefault()
          .name("v_device")
          .type(DEVICE)
          .noDefault()
          .endRecord();
  private static final Schema ADDRESS =
      SchemaBuilder.record("Address")
          .fields()
          .requiredString("city")
          .optionalString("street")
          .endRecord();
  private static final Schema ACCOUNT =
      SchemaBuilder.record("Account")
          .fields()
          .requiredString("a_account")
          .optionalString("a_name")
          .requiredBoolean("a_active")
          .name("a_address")
          .type()
          .optional()
          .type(ADDRESS)
          .name("a_settings")
          .type()
          .map()
          .values()
          .stringType()
          .noDefault()
          .endRecord();

  private Synthetic() {}

  /** Visits to accounts: 3% have no account, 5% an unknown one, and a few accounts have most. */
  static RowSource visits(double scale) {
    long accounts = accountCount(scale);
    return generate(
        VISIT,
        Math.round(3_000_000 * scale),
        (id, random) -> {
          // A uniform exponent gives Zipf's law: account n is visited in proportion to 1/n.
          long known = (long) Math.pow((double) accounts, random.nextDouble()) - 1;
          long account = random.nextInt(100) < 5 ? accounts + random.nextLong(accounts) : known;
          return row(
              VISIT,
              id,
              orNull(accountKey(account), 3, random),
              FIRST_MICROS + random.nextLong(YEAR_MICROS),
              orNull(phrase(random.nextInt(1, 9), random), 20, random),
              orNull(random.nextInt(100_000) / 100.0, 60, random),
              words(random.nextInt(5), random),
              row(
                  DEVICE,
                  phrase(1, random),
                  random.nextInt(320, 4000),
                  orNull(phrase(2, random), 30, random)));
        });
  }

  static RowSource accounts(double scale) {
    return generate(
        ACCOUNT,
        accountCount(scale),
        (id, random) ->
            row(
                ACCOUNT,
                accountKey(id),
                orNull(phrase(2, random), 10, random),
                random.nextBoolean(),
                orNull(
                    row(ADDRESS, phrase(1, random), orNull(phrase(3, random), 25, random)),
                    15,
                    random),
                Map.of("greeting", phrase(1, random), "theme", phrase(1, random))));
  }

  /** About {@code bytes} of rows that all have the same key. */
  static RowSource oneKey(double bytes) {
    Schema schema = keyAndPayload("Hot", "h_");
    return generate(
        schema,
        Math.round(bytes / ROW_BYTES),
        (id, random) -> row(schema, HOT_KEY, id, payload(random)));
  }

  /** Two partners for {@link #oneKey}, and about {@code otherBytes} of rows that match nothing. */
  static RowSource oneKeyPartners(double otherBytes) {
    Schema schema = keyAndPayload("Partner", "k_");
    return generate(
        schema,
        ROWS_ON_HOT_KEY + Math.round(otherBytes / ROW_BYTES),
        (id, random) -> row(schema, id < ROWS_ON_HOT_KEY ? HOT_KEY : id, id, payload(random)));
  }

  private static RowSource generate(
      Schema schema, long count, BiFunction<Long, SplittableRandom, GenericRecord> rowOfId) {
    return new RowSource(
        schema,
        part -> {
          var random = new SplittableRandom(31L * schema.getName().hashCode() + part);
          return LongStream.range(
                  count * part / RowSource.PARTS, count * (part + 1) / RowSource.PARTS)
              .mapToObj(id -> rowOfId.apply(id, random));
        });
  }

  private static Schema keyAndPayload(String name, String prefix) {
    return SchemaBuilder.record(name)
        .fields()
        .requiredLong(prefix + "key")
        .requiredLong(prefix + "id")
        .requiredString(prefix + "payload")
        .endRecord();
  }

  /** Random, so that the files are as large as their rows. */
  private static String payload(SplittableRandom random) {
    byte[] bytes = new byte[ROW_BYTES / 2];
    random.nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  private static long accountCount(double scale) {
    return Math.max(1, Math.round(500_000 * scale));
  }

  private static String accountKey(long account) {
    // An odd multiplier scatters the numbers and keeps them distinct.
    return WORDS.get((int) (account % WORDS.size()))
        + "-"
        + Long.toHexString(account * 0x9E3779B97F4A7C15L);
  }

  private static Object orNull(Object value, int percentNull, SplittableRandom random) {
    return random.nextInt(100) < percentNull ? null : value;
  }

  private static List<String> words(int count, SplittableRandom random) {
    return Stream.generate(() -> WORDS.get(random.nextInt(WORDS.size()))).limit(count).toList();
  }

  private static String phrase(int wordCount, SplittableRandom random) {
    return String.join(" ", words(wordCount, random));
  }
}
