package io.github.avrojoin.joining;

import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.github.avrojoin.testing.DuckDb;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class AsOfTest extends Sandbox {
  private static final String JOIN =
      "join @orders.csv @prices.csv --on k --as-of t=since --left-types t=timestamp --right-types"
          + " since=timestamp ";

  static Stream<Arguments> ways() {
    return Stream.of(
            "--strategy broadcast",
            "--reducers 3",
            "--reducers 2 --bloom on" + Variant.NO_MEMORY + Variant.SPLITS)
        .flatMap(
            way ->
                Stream.of(
                    arguments(way, "inner", 0),
                    arguments(way, "left", 0),
                    arguments(way, "left", 5)));
  }

  @ParameterizedTest
  @MethodSource("ways")
  void agreesWithDuckDb(String way, String type, int toleranceMinutes)
      throws IOException, SQLException {
    Random random = new Random((way + type).hashCode() + (long) toleranceMinutes);
    List<String> orders = new ArrayList<>();
    List<String> prices = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      orders.add(
          i + "," + random.nextInt(6) + "," + (i % 25 == 0 ? "null" : random.nextInt(-110, 110)));
      prices.add(i + "," + random.nextInt(1, 7) + "," + (i - 100));
    }
    Collections.shuffle(prices, random);
    writeTimed("orders.csv", "id,k,t", orders);
    writeTimed("prices.csv", "price,k,since", prices);
    try (DuckDb db = new DuckDb()) {
      db.create("o", "id int, k int, t int", orders);
      db.create("p", "price int, k int, since int", prices);
      String price =
          toleranceMinutes == 0
              ? "price"
              : "case when t - since <= " + toleranceMinutes + " then price end";
      // DuckDB's own left as-of join gives a row with no time the latest partner.
      String pairs = "(select id, price, since from o asof join p on o.k = p.k and t >= since)";
      String sql = "select id, " + price + " from o " + type + " join " + pairs + " using (id)";

      run(JOIN
              + way
              + " --select id,price --type "
              + type
              + (toleranceMinutes == 0 ? "" : " --tolerance " + toleranceMinutes + "m"))
          .prints("id,price", db.lines(sql));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"broadcast", "repartition"})
  void aTieStopsTheJobOnlyIfARowWouldTakeIt(String strategy) throws IOException {
    writeTimed("prices.csv", "price,k,since", List.of("1,pen,10", "2,pen,10", "3,pen,20"));
    writeTimed("orders.csv", "id,k,t", List.of("7,pen,25"));
    run(JOIN + "--select id,price --strategy " + strategy).prints("id,price", "7,3");

    writeTimed("orders.csv", "id,k,t", List.of("7,pen,15"));
    run(JOIN + "--strategy " + strategy).fails(1, "pen", "1970-01-01T00:10:00");
  }

  @ParameterizedTest
  @ValueSource(strings = {"broadcast", "repartition"})
  void untypedValuesAreAllTimesOrAllNumbers(String strategy) throws IOException {
    String join =
        "join @l.csv @r.csv --on k --as-of t --select id,v --type left --strategy " + strategy;
    write(
        "l.csv",
        "id,k,t",
        "1,a,2024-02-27",
        "2,a,2024-02-28 00:00:01",
        "3,a,20240305",
        "4,a,infinity");
    write(
        "r.csv",
        "k,t,v",
        "a,-infinity,first",
        "a,20240228,old",
        "a,2024-03-05T01:00+01,new",
        "a,infinity,last");
    run(join).prints("id,v", "1,first", "2,old", "3,new", "4,last");
    run(join + " --tolerance 1d").prints("id,v", "1,", "2,old", "3,new", "4,last");
    write("l.csv", "id,k,t", "1,a,1709546400000");
    run(join).fails(1, "the number \"1709546400000\"", "2024-03-05T01:00+01");
    write("r.csv", "k,t,v", "a,9,small", "a,20240228,large");
    run(join).prints("id,v", "1,large");
  }

  /** Writes rows whose last value is a number of minutes, with that as a timestamp. */
  private void writeTimed(String name, String header, List<String> rows) throws IOException {
    List<String> lines = new ArrayList<>(List.of(header));
    for (String row : rows) {
      int cut = row.lastIndexOf(',') + 1;
      String minutes = row.substring(cut);
      lines.add(
          row.substring(0, cut)
              + (minutes.equals("null")
                  ? ""
                  : Instant.ofEpochSecond(60 * Long.parseLong(minutes))));
    }
    write(name, lines.toArray(String[]::new));
  }
}
