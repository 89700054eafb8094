package io.github.avrojoin.planner.physical;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.github.avrojoin.common.problem.Feedback;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.planner.bind.Binder;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.JoinType;
import io.github.avrojoin.spec.Strategy;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.database.Databases;
import io.github.avrojoin.storage.lake.Lakes;
import io.github.avrojoin.storage.table.OpenTable;
import io.github.avrojoin.storage.table.Spool;
import io.github.avrojoin.storage.table.TableOpener;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlannerTest extends Sandbox {
  private static final long PLENTY = 1 << 30;
  private static final long ONE_SMALL_TABLE = 10_000;

  private final Configuration conf = new Configuration();

  @BeforeEach
  void writeTables() throws IOException {
    writeTable("small.csv", 100, row -> row);
    writeTable("large.csv", 30_000, row -> row);
    writeTable("skewed.csv", 30_000, row -> row % 2 == 0 ? 7 : row);
  }

  @ParameterizedTest
  @CsvSource({
    "large.csv,small.csv,10000,BROADCAST,RIGHT",
    "small.csv,large.csv,10000,BROADCAST,LEFT",
    "small.csv,small.csv,10000,BROADCAST,RIGHT",
    "large.csv,small.csv,1000,REPARTITION,RIGHT",
    "small.csv,large.csv,1000,REPARTITION,LEFT"
  })
  void theSmallerSideIsBuiltAndBroadcastIfItFits(
      String left, String right, long budget, Strategy strategy, Side built) throws IOException {
    assertThat(plan(planner(budget), left, step(right)))
        .extracting(StepPlan::strategy, StepPlan::buildSide)
        .containsExactly(tuple(strategy, built));
  }

  @Test
  void anAsOfJoinBuildsItsRightSideHoweverLarge() throws IOException {
    assertThat(plan(planner(ONE_SMALL_TABLE), "small.csv", step("large.csv").withAsOf("t", "t")))
        .extracting(StepPlan::strategy, StepPlan::buildSide)
        .containsExactly(tuple(Strategy.REPARTITION, Side.RIGHT));
  }

  @Test
  void aBroadcastThatOverflowedIsNotTriedAgain() throws IOException {
    Planner planner = planner(PLENTY);
    planner.ruleOutBroadcast(0, "it grew");
    StepPlan plan = plan(planner, "large.csv", step("small.csv")).get(0);
    assertThat(plan.strategy()).isEqualTo(Strategy.REPARTITION);
    assertThat(plan.reasons().get(0)).hasToString("it grew");
  }

  @Test
  void stepsShareAPassWhileTheirTablesFitTogetherAndNoRowsComeLate() throws IOException {
    JoinStep small = step("small.csv");
    assertThat(plan(planner(PLENTY), "large.csv", small, small, small)).hasSize(3);
    assertThat(plan(planner(ONE_SMALL_TABLE), "large.csv", small, small, small)).hasSize(1);
    assertThat(plan(planner(PLENTY), "large.csv", small, small.withType(JoinType.FULL), small))
        .hasSize(2);
  }

  @Test
  void onlyAHotKeyIsSpread() throws IOException {
    JoinStep shuffled = step("small.csv").withReducers(4);
    StepPlan skewed = plan(planner(PLENTY), "skewed.csv", shuffled).get(0);
    assertThat(skewed.shuffle().hotKeys())
        .map(key -> skewed.spec().describe(key.slice()))
        .containsExactly("7");
    assertThat(plan(planner(PLENTY), "large.csv", shuffled).get(0).shuffle().hotKeys()).isEmpty();
  }

  @Test
  void bucketedTablesAreMergedUnlessKeysAreLoose() throws IOException {
    run("convert @small.csv --all-strings -o @buckets --bucket-by k --buckets 2").succeeds();
    assertThat(plan(planner(PLENTY), "buckets", step("buckets")).get(0).strategy())
        .isEqualTo(Strategy.MERGE);
    assertThat(plan(planner(PLENTY), "buckets", step("buckets").withTrimKeys()).get(0).strategy())
        .isEqualTo(Strategy.BROADCAST);
  }

  private void writeTable(String name, int rows, IntUnaryOperator key) throws IOException {
    write(
        name,
        "k,t",
        IntStream.range(0, rows)
            .mapToObj(row -> key.applyAsInt(row) + "," + row)
            .collect(joining("\n")));
  }

  private JoinStep step(String table) {
    return JoinStep.of(Table.at(path(table).toString())).on("k");
  }

  private Planner planner(long broadcastBudget) {
    return new Planner(new Capacity(true, 2, PLENTY, PLENTY, broadcastBudget, PLENTY), conf);
  }

  private List<StepPlan> plan(Planner planner, String left, JoinStep... steps) throws IOException {
    Join join = Join.from(Table.at(path(left).toString()));
    List<OpenTable> tables = new ArrayList<>(List.of(open(join.first())));
    for (JoinStep step : steps) {
      join = join.join(step);
      tables.add(open(step.table()));
    }
    List<Stage.Join> joins = Binder.bind(join, tables, true).joins();
    return planner.planPass(
        joins.get(0).left().asTable().orElseThrow(),
        joins.stream()
            .map(
                each ->
                    new Planner.Step(
                        each.options(), each.spec(), each.right().asTable().orElseThrow()))
            .toList());
  }

  private OpenTable open(Table table) {
    Feedback none =
        new Feedback() {
          @Override
          public void notice(Message message) {}

          @Override
          public void warning(Message message) {}

          @Override
          public void progress(String stage, double fraction) {}
        };
    return new TableOpener(table, "", List.of("k"), conf, none)
        .open(
            new Spool(() -> scratch, conf),
            new Databases(() -> scratch, conf),
            new Lakes(conf, none),
            Map.of());
  }
}
