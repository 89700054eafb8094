package io.github.avrojoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.avrojoin.spec.AvroJoinException;
import io.github.avrojoin.spec.BadDataException;
import io.github.avrojoin.spec.Cardinality;
import io.github.avrojoin.spec.ExpectationException;
import io.github.avrojoin.spec.InvalidRequestException;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.JoinType;
import io.github.avrojoin.spec.Listener;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AvroJoinTest extends Sandbox {
  private final Configuration conf = new Configuration();
  private JoinStep step;

  @BeforeEach
  void writeTables() throws IOException {
    conf.set("avrojoin.tmp.dir", scratch.toString());
    write("l.csv", "id,x", "1,a", "1,b", "2,c");
    step = JoinStep.of(Table.at(write("r.csv", "id,y", "1,d").toString())).on("id", "id");
  }

  @Test
  void runsOnSeveralThreadsLeaveTheCallersConfigurationAlone() throws IOException {
    Map<String, String> before = conf.getPropsWithPrefix("avrojoin");

    CompletableFuture<Report> anti =
        CompletableFuture.supplyAsync(() -> join(step.withType(JoinType.ANTI), "anti.csv"));
    Report inner = join(step, "inner.csv");

    assertThat(List.of(inner.rowsWritten(), anti.join().rowsWritten())).containsExactly(2L, 1L);
    assertFile("inner.csv", "id,x,y", "1,a,d", "1,b,d");
    assertFile("anti.csv", "id,x", "2,c");
    assertThat(conf.getPropsWithPrefix("avrojoin")).isEqualTo(before);
  }

  @Test
  void aBrokenExpectationCarriesItsReport() {
    assertThatExceptionOfType(ExpectationException.class)
        .isThrownBy(() -> join(step.withExpect(Cardinality.ONE_TO_ONE), "out.csv"))
        .satisfies(
            e ->
                assertThat(e.report().joins().get(0).left().repeatedKeys())
                    .containsExactly(new Report.KeyCount("1", 2, true)));
    assertThat(path("out.csv")).doesNotExist();
  }

  @Test
  void aWrongCallAndBadDataHaveTheirOwnTypes() throws IOException {
    assertThatThrownBy(() -> join(step.on("x", "nothing"), "out.csv"))
        .isInstanceOf(InvalidRequestException.class);

    write("l.csv", "id,x", "1,a", "2,b", "3,c,d");
    assertThatThrownBy(() -> join(step, "out.csv")).isInstanceOf(BadDataException.class);
  }

  @Test
  void anInterruptStopsTheRunAndStaysSet() {
    Thread caller = Thread.currentThread();
    AvroJoin interrupting =
        AvroJoin.using(conf)
            .withListener(
                new Listener() {
                  @Override
                  public void progress(String stage, double fraction) {
                    caller.interrupt();
                  }
                });

    try {
      assertThatThrownBy(
              () ->
                  interrupting.convert(
                      Table.at(path("l.csv").toString()), Output.to(path("out.csv").toString())))
          .isInstanceOf(AvroJoinException.class);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
    assertThat(path("out.csv")).doesNotExist();
  }

  private Report join(JoinStep with, String output) {
    return AvroJoin.using(conf)
        .join(
            Join.from(Table.at(path("l.csv").toString())).join(with),
            Output.to(path(output).toString()));
  }
}
