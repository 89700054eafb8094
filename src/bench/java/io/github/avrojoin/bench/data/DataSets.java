package io.github.avrojoin.bench.data;

import io.trino.tpch.TpchTable;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;

/** The benchmark's tables and joins at one scale. Nothing is generated until it is needed. */
public final class DataSets {
  private static final double GIGABYTE = 1e9;
  private static final long FIRST_ORDER_KEY = 1;

  private final Path folder;
  private final double scale;

  public DataSets(Path dataFolder, double scale) {
    this.folder = dataFolder.resolve("scale-" + label(scale));
    this.scale = scale;
  }

  /** A number with no needless zeros. */
  public static String label(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  public Input lineitem() {
    return avro("lineitem", tpch(TpchTable.LINE_ITEM));
  }

  public Input lineitemCsv() {
    return csv("lineitem", tpch(TpchTable.LINE_ITEM));
  }

  public Input lineitemJson() {
    return new Input(
        folder.resolve("lineitem-json"),
        TableWriter.throughDuckDb(tpch(TpchTable.LINE_ITEM), "json"));
  }

  /** A query of the TPC-H tables that it names, in Parquet. */
  public Query query(String name, String sql) {
    Map<String, Input> tables = new HashMap<>();
    for (TpchTable<?> table : TpchTable.getTables()) {
      if (sql.matches("(?s).*\\b" + table.getTableName() + "\\b.*")) {
        tables.put(table.getTableName(), parquet(table.getTableName(), tpch(table)));
      }
    }
    return new Query(name, tables, sql);
  }

  /** A table in Parquet that is made from the TPC-H tables. */
  public Input derived(String name, String sql) {
    return query(name, sql).asTable(folder, "parquet");
  }

  /** The tables lineitem and orders, in {@code csv} or {@code parquet}. */
  public Map<String, Input> linesAndOrders(String format) {
    return format.equals("csv")
        ? Map.of("lineitem", lineitemCsv(), "orders", csv("orders", tpch(TpchTable.ORDERS)))
        : query("", "lineitem orders").tables();
  }

  /** Flat tables with text keys, nulls, quotes and skew, in {@code csv} or {@code parquet}. */
  public Map<String, Input> eventsAndUsers(String format) {
    return Map.of(
        "events",
        generated("events", format, Events.events(scale)),
        "users",
        generated("users", format, Events.users(scale)));
  }

  /** Ten million sales and a million offers, about two for each item, in Parquet with zstd. */
  public Map<String, Input> salesAndOffers() {
    long items = (long) (5e5 * scale);
    String sales =
        "SELECT i AS sale, (hash(i, 1) %% %s)::BIGINT AS sold_item, (hash(i, 2) %% 20)::INT AS pieces FROM range(%s) AS rows(i)"
            .formatted(items, 20 * items);
    String offers =
        "SELECT (hash(i, 3) %% %s)::BIGINT AS offered_item, (hash(i, 4) %% 50000 / 100)::DECIMAL(9, 2) AS price, 'seller ' || hash(i, 5) %% 3000 AS seller FROM range(%s) AS rows(i)"
            .formatted(items, 2 * items);
    return Map.of(
        "sales",
        new Query("sales", Map.of(), sales).asTable(folder, "parquet", "COMPRESSION zstd"),
        "offers",
        new Query("offers", Map.of(), offers).asTable(folder, "parquet", "COMPRESSION zstd"));
  }

  public Input ledger() {
    return generated("ledger", "parquet", new Ledger(scale).base());
  }

  public Input laterLedger() {
    return generated("ledger-later", "parquet", new Ledger(scale).later());
  }

  public Input neighbouringEntries() {
    return generated("ledger-neighbouring", "parquet", new Ledger(scale).neighbouring());
  }

  public Input scatteredEntries() {
    return generated("ledger-scattered", "parquet", new Ledger(scale).scattered());
  }

  /** A table that a query makes from no other. */
  public Input generated(String name, String format, String sql) {
    return new Query(name, Map.of(), sql).asTable(folder, format);
  }

  /** Changes to one line in a hundred. A tenth of them are new lines. */
  public Input lineChanges() {
    return avro(
        "line-changes",
        tpch(TpchTable.LINE_ITEM).filter(line -> changeOf(line) >= 0).map(DataSets::changed));
  }

  /** The rows that applying those to lineitem must give. */
  public Join changedLines() {
    RowSource lines = tpch(TpchTable.LINE_ITEM);
    return new Join(
        "upsert",
        avro(
            "lineitem-upserted",
            new RowSource(
                lines.schema(),
                part ->
                    lines
                        .part()
                        .apply(part)
                        .flatMap(
                            line ->
                                changeOf(line) == 0
                                    ? Stream.of(line, changed(line))
                                    : Stream.of(changeOf(line) > 0 ? changed(line) : line)))),
        List.of());
  }

  /** Zero if a line is copied as a new one, more if it is updated, and less if it stays. */
  private static long changeOf(GenericRecord line) {
    long lot = ((Long) line.get("l_partkey") + (Long) line.get("l_orderkey")) % 1000;
    return lot < 10 ? lot : -1;
  }

  private static GenericRecord changed(GenericRecord line) {
    GenericRecord copy = new GenericData.Record((GenericData.Record) line, false);
    copy.put("l_comment", "changed");
    if (changeOf(line) == 0) {
      copy.put("l_linenumber", (Integer) line.get("l_linenumber") + 10);
    }
    return copy;
  }

  public Schema lineitemSchema() {
    return tpch(TpchTable.LINE_ITEM).schema();
  }

  public Input lineitemSchemaFile() {
    return new Input(
        folder.resolve("lineitem.avsc"),
        file -> Files.writeString(file, lineitemSchema().toString()));
  }

  private Input orders() {
    return avro("orders", tpch(TpchTable.ORDERS));
  }

  /** Joined with nothing: the rows that converting the CSV must give. */
  public Join lineitemAlone() {
    return new Join("lineitem", lineitem(), List.of());
  }

  public Join withOrders() {
    return onOrderKey("orders", lineitem(), orders());
  }

  public Join withPart() {
    return Join.of(
        "part", lineitem(), "l_partkey", avro("part", tpch(TpchTable.PART)), "p_partkey");
  }

  public Join fourTables() {
    var supplier =
        new Join.Step("l_suppkey", avro("supplier", tpch(TpchTable.SUPPLIER)), "s_suppkey");
    return new Join(
        "four-tables",
        lineitem(),
        List.of(withOrders().onlyStep(), withPart().onlyStep(), supplier));
  }

  /** Half of lineitem, spread evenly through its files, is on one order. */
  public Join skewed() {
    RowSource lines =
        tpch(TpchTable.LINE_ITEM)
            .map(
                line -> {
                  if ((Long) line.get("l_partkey") % 2 == 0) {
                    line.put("l_orderkey", FIRST_ORDER_KEY);
                  }
                  return line;
                });
    return onOrderKey("skewed", avro("lineitem-skewed", lines), orders());
  }

  /** One order in a hundred is left, so 1% of lineitem matches. */
  public Join selective() {
    // TPC-H uses 8 of every 32 keys, so only a modulus coprime to 32 samples them evenly.
    RowSource orders =
        tpch(TpchTable.ORDERS).filter(order -> (Long) order.get("o_orderkey") % 101 == 0);
    return onOrderKey("selective", lineitem(), avro("orders-selective", orders));
  }

  /** String keys, nulls, non-ASCII text, nested values and skew. */
  public Join visits() {
    return Join.of(
        "visits",
        avro("visits", Synthetic.visits(scale)),
        "v_account",
        avro("accounts", Synthetic.accounts(scale)),
        "a_account");
  }

  /** A gigabyte on one key, against two rows. */
  public Join oneKey() {
    return oneKeyAgainst("one-key", avro("partners", Synthetic.oneKeyPartners(0)));
  }

  /** The same two rows among so many others that neither table can be broadcast. */
  public Join oneKeyLargePartner() {
    return oneKeyAgainst(
        "one-key-large", avro("partners-large", Synthetic.oneKeyPartners(0.4 * GIGABYTE * scale)));
  }

  private Join oneKeyAgainst(String name, Input partners) {
    return Join.of(
        name, avro("one-key", Synthetic.oneKey(GIGABYTE * scale)), "h_key", partners, "k_key");
  }

  private static Join onOrderKey(String name, Input lines, Input orders) {
    return Join.of(name, lines, "l_orderkey", orders, "o_orderkey");
  }

  private RowSource tpch(TpchTable<?> table) {
    return Tpch.rows(table, scale);
  }

  private Input avro(String name, RowSource rows) {
    return new Input(folder.resolve(name), TableWriter.avro(rows));
  }

  private Input csv(String name, RowSource rows) {
    return new Input(folder.resolve(name + "-csv"), TableWriter.csv(rows));
  }

  private Input parquet(String name, RowSource rows) {
    return new Input(folder.resolve(name + "-parquet"), TableWriter.throughDuckDb(rows, "parquet"));
  }
}
