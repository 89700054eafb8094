package io.github.avrojoin.bench.data;

import java.util.List;

/**
 * The queries that make a ledger of twelve million entries for each unit of scale, and its changes.
 */
public final class Ledger {
  public static final List<String> COLUMNS =
      List.of("entry", "booked", "branch", "side", "state", "amount", "fee", "rate", "memo");

  private static final int ENTRIES_PER_CHANGE = 120;

  private final long entries;
  private final long changes;

  Ledger(double scale) {
    entries = (long) (12e6 * scale);
    changes = entries / ENTRIES_PER_CHANGE;
  }

  String base() {
    return rows("range(" + entries + ")", "0");
  }

  /** A run of keys around the last: half are updates, and half are new. */
  String neighbouring() {
    return rows("range(%s, %s)".formatted(entries - changes / 2, entries + changes / 2), "1");
  }

  /** As many updates, in every row group. */
  String scattered() {
    return rows("range(0, %s, %s)".formatted(entries, ENTRIES_PER_CHANGE), "1");
  }

  /** Of a thousand entries, eight change, one goes and one comes. */
  String later() {
    return rows("range(" + (entries + entries / 1000) + ")", "(hash(i) % 1000 < 8)::INT")
        + " WHERE hash(i) % 1000 <> 8";
  }

  private static String rows(String keys, String surcharge) {
    return """
    SELECT i AS entry, DATE '2018-01-01' + (hash(i, 1) %% 2500)::INT AS booked,
      (hash(i, 2) %% 60)::INT AS branch,
      ['debit', 'credit'][1 + (hash(i, 3) %% 2)::INT] AS side,
      ['open', 'cleared', 'held'][1 + (hash(i, 4) %% 3)::INT] AS state,
      (hash(i, 5) %% 9000000 / 100)::DECIMAL(14, 2) AS amount,
      (hash(i, 6) %% 12 / 4 + %s)::DECIMAL(14, 2) AS fee,
      (hash(i, 7) %% 8 / 40)::DECIMAL(6, 3) AS rate,
      'ref ' || substr(sha1(i::VARCHAR), 1, 22) AS memo
    FROM %s AS rows(i)\
    """
        .formatted(surcharge, keys);
  }
}
