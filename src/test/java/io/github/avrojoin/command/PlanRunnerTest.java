package io.github.avrojoin.command;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.data.expression.Node;
import io.github.avrojoin.data.expression.WhereClause;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.operator.transform.ExpressionFilter;
import io.github.avrojoin.operator.transform.RowProjection;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.JoinType;
import io.github.avrojoin.spec.Listener;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.spec.Strategy;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.table.OpenTable;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Trees that no command builds yet must run too. */
class PlanRunnerTest extends Sandbox {
  private static final String BIG = "qty > 10";

  private Table left;
  private JoinStep step;

  /** A join, with more stages on top of it. */
  private record Extended(JoinCommand join, UnaryOperator<Stage> extension) implements Command {
    @Override
    public boolean readsUntypedValues() {
      return false;
    }

    @Override
    public String name() {
      return "test";
    }

    @Override
    public List<Input> inputs() {
      return join.inputs();
    }

    @Override
    public Stage plan(List<OpenTable> tables, Session session) throws IOException {
      return extension.apply(join.plan(tables, session));
    }
  }

  @BeforeEach
  void writeTables() throws IOException {
    left = Table.at(write("l.csv", "id,qty", "1,5", "2,50", "3,70").toString());
    step =
        JoinStep.of(Table.at(write("r.csv", "id,city", "1,Oslo", "2,Lima", "4,Pune").toString()))
            .on("id");
  }

  @ParameterizedTest
  @CsvSource({"BROADCAST,2", "REPARTITION,1"})
  void rowStagesAfterAJoinCostNoJob(Strategy strategy, int jobs) throws IOException {
    Report report =
        run(
            Join.from(left).join(step.withType(JoinType.FULL).withStrategy(strategy)),
            joined ->
                new Stage.Project(
                    filtered(joined), new RowProjection(joined.schema(), List.of(2, 1))));
    assertFile("out.csv", "city,qty", "Lima,50", ",70");
    assertThat(report.rowsWritten()).isEqualTo(2);
    assertThat(report.stages()).hasSize(jobs + 2);
  }

  @Test
  void aRowStageBetweenTwoShufflesRunsInTheSecond() throws IOException {
    Report report =
        run(
            Join.from(left).join(step.withStrategy(Strategy.REPARTITION)),
            joined -> new Stage.Bucketing(filtered(joined), List.of(0), 1));
    assertFile("out.csv", "id,qty,city", "2,50,Lima");
    assertThat(report.rowsRead()).isEqualTo(6);
    assertThat(report.stages()).hasSize(2 + 2);
  }

  @Test
  void aRowStageBetweenTwoJoinsIsAccountedFor() throws IOException {
    JoinStep semi = step.withType(JoinType.SEMI);
    Report report =
        run(
            Join.from(left).join(step.withType(JoinType.LEFT)).join(semi),
            root -> {
              Stage.Join last = (Stage.Join) root;
              return new Stage.Join(
                  filtered(last.left()), last.right(), last.options(), last.spec());
            });
    assertFile("out.csv", "id,qty,city", "2,50,Lima");
    Report.Counts between = report.joins().get(1).left();
    assertThat(List.of(between.matched(), between.unmatched(), between.filtered()))
        .containsExactly(1L, 1L, 1L);
  }

  private static Stage filtered(Stage input) {
    return new Stage.Filter(
        input,
        new ExpressionFilter(
            input.schema(),
            List.of(
                WhereClause.parse(BIG)
                    .bind(
                        Column.of(input.schema()),
                        new Node.Field(
                            0, input.schema().getField("qty").pos(), true, ValueFormat.PLAIN))),
            false));
  }

  private Report run(Join join, UnaryOperator<Stage> extension) throws IOException {
    Configuration conf = new Configuration();
    conf.set("avrojoin.tmp.dir", scratch.toString());
    try (Session session = new Session(conf, new Listener() {})) {
      return CommandRun.run(
          new Extended(new JoinCommand(join), extension),
          Output.to(path("out.csv").toString()),
          session);
    }
  }
}
