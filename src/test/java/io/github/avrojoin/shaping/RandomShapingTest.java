package io.github.avrojoin.shaping;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.spec.JoinType;
import io.github.avrojoin.testing.Counts;
import io.github.avrojoin.testing.DuckDb;
import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random groupings, sorts, latest rows and ordered joins agree with DuckDB, however they are run.
 */
class RandomShapingTest extends Sandbox {
  private static final String SPLITS = " -D mapreduce.input.fileinputformat.split.maxsize=2500";
  private static final String TYPES =
      " --left-types t=long,v=decimal(8,2) --right-types lo=long,hi=decimal(6,1)";

  private DuckDb duckDb;

  /** Each strategy in memory and spilling, on typed and on untyped text. */
  static Stream<String> plans() {
    return Stream.of(
        " --strategy broadcast" + TYPES,
        " --strategy broadcast -D mapreduce.job.reduces=3" + SPLITS,
        " --reducers 2 --bloom on -D avrojoin.task.bytes=3000" + SPLITS + TYPES,
        " --reducers 2 -D mapreduce.job.reduces=2 -D avrojoin.task.bytes=1");
  }

  @BeforeEach
  void makeTables() throws Exception {
    duckDb = new DuckDb();
    Random random = new Random(7);
    List<String> facts = new ArrayList<>();
    for (int id = 0; id < 400; id++) {
      facts.add(
          String.join(
              ",",
              "" + id,
              key(random),
              orNull(random, random.nextInt(220) - 10),
              orNull(random, BigDecimal.valueOf(random.nextInt(4000) - 1000, 2))));
    }
    List<String> spans = new ArrayList<>();
    List<Integer> starts = IntStream.range(0, 200).boxed().collect(Collectors.toList());
    Collections.shuffle(starts, random);
    for (int span = 0; span < 80; span++) {
      int start = starts.get(span);
      spans.add(
          String.join(
              ",",
              "" + span,
              key(random),
              span == 0 ? "" : "" + start,
              orNull(
                  random,
                  BigDecimal.valueOf(
                      10L * start + 5L * (random.nextInt(span % 9 == 0 ? 300 : 20) - 3), 1))));
    }
    table("facts", "id integer, k varchar, t bigint, v decimal(8,2)", facts);
    table("spans", "span integer, k varchar, lo bigint, hi decimal(6,1)", spans);
  }

  @AfterEach
  void closeDuckDb() throws SQLException {
    duckDb.close();
  }

  /** One key has half of the rows. */
  private static String key(Random random) {
    return random.nextBoolean() ? "hot" : orNull(random, "k" + random.nextInt(6));
  }

  private static String orNull(Random random, Object value) {
    return random.nextInt(10) == 0 ? "" : value.toString();
  }

  private void table(String name, String columns, List<String> rows) throws Exception {
    write(
        name + ".csv",
        columns.replaceAll(" \\w+(\\(.*?\\))?(, |$)", "$2").replace(" ", ""),
        String.join("\n", rows));
    duckDb.createFromCsv(name, columns, rows);
  }

  private Run join(String options) {
    return run("join @facts.csv @spans.csv --overwrite --report @r.json " + options);
  }

  @ParameterizedTest
  @MethodSource("plans")
  void rangeJoinsOfEachType(String plan) throws Exception {
    int turn = plan.length();
    for (JoinType type : JoinType.values()) {
      String bounds = List.of("[)", "[]", "(]", "()").get(turn++ % 4);
      boolean keyed = turn % 3 > 0;
      String holds =
          (keyed ? "facts.k = spans.k and " : "")
              + "t is not null and (lo is null or t >"
              + (bounds.startsWith("[") ? "=" : "")
              + " lo) and (hi is null or t <"
              + (bounds.endsWith("]") ? "=" : "")
              + " hi)";
      String columns = type == JoinType.SEMI || type == JoinType.ANTI ? "id" : "id,span";
      join("--between t=lo,hi --bounds "
              + bounds
              + " --type "
              + type
              + " --select "
              + columns
              + (keyed ? " --on k" : "")
              + plan)
          .prints(
              columns,
              duckDb.lines(
                  "select " + columns + " from facts " + type + " join spans on " + holds));
      assertThat(Counts.of(json("r.json").get("left")).matched())
          .isEqualTo(duckDb.count("facts semi join spans on " + holds));
      assertThat(Counts.of(json("r.json").get("right")).matched())
          .isEqualTo(duckDb.count("spans semi join facts on " + holds));
    }
  }

  @ParameterizedTest
  @MethodSource("plans")
  void asOfJoinsInEachDirection(String plan) throws Exception {
    int turn = plan.length();
    for (Map.Entry<String, String> direction :
        new TreeMap<>(
                Map.of(
                    "backward", "lo <= t", "forward", "lo >= t", "nearest", "lo - t is not null"))
            .entrySet()) {
      boolean keyed = turn++ % 2 == 0;
      boolean near = turn % 3 == 0;
      String pairs =
          "(select id, (select span from spans where "
              + direction.getValue()
              + (keyed ? " and facts.k = spans.k" : "")
              + (near ? " and abs(lo - t) <= 2" : "")
              + " order by abs(lo - t), lo limit 1) span from facts)";
      join("--as-of t=lo --type left --select id,span --direction "
              + direction.getKey()
              + (keyed ? " --on k" : "")
              + (near ? " --tolerance 2" : "")
              + plan)
          .prints("id,span", duckDb.lines("from " + pairs));
      assertThat(Counts.of(json("r.json").get("right")).matched())
          .isEqualTo(
              duckDb.count("(select distinct span from " + pairs + " where span is not null)"));
    }
  }

  @ParameterizedTest
  @MethodSource("plans")
  void totalsOfTheLatestRowsInOrder(String plan) throws Exception {
    String latest =
        "(from spans qualify k is null or row_number() over (partition by k order by lo desc nulls"
            + " last) = 1)";
    Run run =
        join(
            "--on k --type full --right-latest lo --add 'band=t % 7' --filter 'v is distinct from"
                + " 0' --group-by span,band --agg n=count(*) --agg c=count(v) --agg"
                + " 'kinds=count(distinct t)' --agg total=sum(v) --agg least=min(t) --agg"
                + " most=max(v) --sort-by 'n desc,span,band desc'"
                + plan);
    assertThat(run.output().lines().skip(1))
        .containsExactly(
            duckDb.lines(
                "select span, t % 7 band, count(*) n, count(v), count(distinct t), sum(v), min(t),"
                    + " max(v) from facts full join "
                    + latest
                    + " using (k) where v is distinct from 0 group by all order by n desc, span,"
                    + " band desc nulls last"));
    assertThat(json("r.json").at("/right/superseded").asLong())
        .isEqualTo(duckDb.count("spans") - duckDb.count(latest));
    assertThat(json("r.json").at("/result/joined").asLong())
        .isEqualTo(duckDb.count("facts full join " + latest + " using (k)"));
  }

  @ParameterizedTest
  @MethodSource("plans")
  void distinctRowsAndTheFirstOfThem(String plan) throws Exception {
    join("--on k --select k,t --distinct --filter 't > 20 and lo < 150'" + plan)
        .prints(
            "k,t",
            duckDb.lines(
                "select distinct k, t from facts join spans using (k) where t > 20 and lo < 150"));
    assertThat(
            join("--on k --select id,span --sort-by 'v desc,id,span' --limit 70" + plan)
                .output()
                .lines()
                .skip(1))
        .containsExactly(
            duckDb.lines(
                "select id, span from facts join spans using (k) order by v desc nulls last, id,"
                    + " span limit 70"));
  }
}
