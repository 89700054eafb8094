package io.github.avrojoin.bench.data;

/** The queries that make ten million events and a million users for each unit of scale. */
final class Events {
  private static final String KEY = "'u-' || substr(md5(%s::VARCHAR), 1, 12)";

  private Events() {}

  /** A fifth are of ten users, one in fifty has no user, and one in fifty an unknown one. */
  static String events(double scale) {
    return """
    SELECT i AS event_id,
      CASE WHEN hash(i, 1) %% 50 > 0 THEN %s END AS event_user,
      TIMESTAMP '2024-01-01' + INTERVAL (i * 3 + (hash(i, 3) %% 3)::BIGINT) SECOND AS seen_at,
      ['view', 'click', 'cart', 'buy', 'search'][1 + (hash(i, 4) %% 5)::INT] AS kind,
      CASE WHEN hash(i, 5) %% 3 = 0 THEN (hash(i, 6) %% 100000 / 100)::DECIMAL(9, 2) END AS amount,
      CASE hash(i, 7) %% 8
        WHEN 0 THEN 'said "' || substr(md5(i::VARCHAR), 1, 6) || '", twice'
        WHEN 1 THEN NULL
        ELSE '/shop/item/' || hash(i, 8) %% 200000 END AS detail
    FROM range(%s) AS rows(i)\
    """
        .formatted(
            KEY.formatted(
                "(hash(i, 2) % CASE WHEN hash(i, 9) % 5 = 0 THEN 10 ELSE "
                    + (long) (1.025e6 * scale)
                    + " END)"),
            (long) (1e7 * scale));
  }

  static String users(double scale) {
    return """
    SELECT %s AS user_key,
      ['Åsa', 'Bo', 'Chen', 'Dara', 'Émile'][1 + (hash(i, 1) %% 5)::INT]
        || ' ' || substr(md5((-i)::VARCHAR), 1, 8) AS user_name,
      CASE WHEN hash(i, 2) %% 10 > 0 THEN 'Town ' || hash(i, 3) %% 5000 || ', North' END AS city,
      DATE '2015-01-01' + (hash(i, 4) %% 3000)::INT AS joined
    FROM range(%s) AS rows(i)\
    """
        .formatted(KEY.formatted("i"), (long) (1e6 * scale));
  }
}
