package io.github.avrojoin.shaping;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.cli.InProcess;
import io.github.avrojoin.testing.Csv;
import io.github.avrojoin.testing.DuckDb;
import io.github.avrojoin.testing.Sandbox;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random expressions give what DuckDB gives, and fail where it fails. */
class RandomExpressionsTest extends Sandbox {
  private static final int ROWS = 40;
  private static final int EXPRESSIONS = 150;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void agreeWithDuckDb(long seed) throws Exception {
    RandomExpressions random = new RandomExpressions(new Random(seed));
    List<List<String>> rows = IntStream.range(0, ROWS).mapToObj(random::row).toList();
    write(
        "t.csv",
        ("id,i,n,m,f,s,b,d,t\n"
                + rows.stream()
                    .map(row -> String.join(",", row) + "\n")
                    .collect(Collectors.joining()))
            .getBytes(UTF_8));
    try (DuckDb duckDb = new DuckDb()) {
      duckDb.create(
          "t",
          RandomExpressions.COLUMNS,
          rows.stream()
              .map(
                  row ->
                      row.stream()
                          .map(cell -> cell.isEmpty() ? "null" : "'" + cell + "'")
                          .collect(Collectors.joining(",")))
              .toList());
      Map<String, List<String>> expected = new LinkedHashMap<>();
      List<String> call =
          words("convert @t.csv --output-null NULL --types " + RandomExpressions.TYPES);
      for (int i = 0; i < EXPRESSIONS; i++) {
        char kind = "WMFSBDT".charAt(i % 7);
        String expression = random.of(kind, 3);
        try {
          List<String> values =
              duckDb
                  .query(
                      "select coalesce(cast("
                          + expression
                          + " as varchar), 'NULL') from t order by id")
                  .stream()
                  .map(row -> plain(row.get(0), kind))
                  .toList();
          if (expected.putIfAbsent(kind + expression, values) == null) {
            call.addAll(List.of("--add", "e" + i + "=" + expression));
          }
        } catch (SQLException overflow) {
          assertThat(overflow.getMessage())
              .containsPattern("(?i)overflow|out of range|could not cast");
        }
      }
      List<List<String>> actual = Csv.parse(InProcess.run(call, new byte[0]).output());
      assertThat(expected).hasSizeGreaterThan(EXPRESSIONS / 2);
      List<String> wrong = new ArrayList<>();
      int column = rows.get(0).size();
      for (Map.Entry<String, List<String>> each : expected.entrySet()) {
        for (int row = 0; row < ROWS; row++) {
          String value = plain(actual.get(row + 1).get(column), each.getKey().charAt(0));
          if (!value.equals(each.getValue().get(row))) {
            wrong.add(
                each.getKey().substring(1)
                    + " of "
                    + rows.get(row)
                    + " is "
                    + value
                    + ", not "
                    + each.getValue().get(row));
            break;
          }
        }
        column++;
      }
      assertThat(wrong).isEmpty();
    }
  }

  /** The two write floats and times differently. */
  private static String plain(String value, char kind) {
    if (value.equals("NULL")) {
      return value;
    }
    return switch (kind) {
      case 'F' -> String.valueOf(Double.parseDouble(value) + 0.0);
      case 'T' -> LocalDateTime.parse(value.replace(' ', 'T').replace("Z", "")).toString();
      default -> value;
    };
  }
}
