package io.github.avrojoin.data.expression;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Dictionary;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.batch.Vector;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.ValueFormat;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TermTest {
  private static final List<Column> COLUMNS =
      List.of(
          Column.of("s", Types.nullable(Types.STRING)),
          Column.of("d", Types.nullable(Types.decimal(18, 2))));

  private static Expression parse(String text) {
    return Expression.parse(
        text,
        new Expression.Scope() {
          @Override
          public Optional<Node.Field> find(String name, int at) {
            return Optional.of(
                new Node.Field(at, name.equals("s") ? 0 : 1, name.equals("s"), ValueFormat.PLAIN));
          }

          @Override
          public String missing(String name) {
            return name;
          }
        });
  }

  private static Flat texts(String... values) {
    Flat texts = new Flat().reset(values.length, false);
    for (int i = 0; i < values.length; i++) {
      if (values[i].isEmpty()) {
        texts.setNull(i);
      } else {
        texts.setBytes(i, ByteSlice.of(values[i]));
      }
    }
    return texts;
  }

  private static Batch rows(Vector s, long... cents) {
    Flat d = new Flat().reset(s.size(), true);
    System.arraycopy(cents, 0, d.longs, 0, cents.length);
    Batch rows = new Batch(2).reset(s.size());
    rows.set(0, s);
    rows.set(1, d);
    return rows;
  }

  private static Term printed(String text) {
    return parse(text).compile(COLUMNS, term -> Casts.to(term, ValueType.STRING));
  }

  private static List<String> results(Term term, Batch rows) {
    Flat values = term.values(rows);
    return IntStream.range(0, rows.size())
        .mapToObj(row -> TextFunctions.string(values, row))
        .toList();
  }

  private static Dictionary coded(Flat entries, int... codes) {
    Dictionary column = new Dictionary();
    System.arraycopy(codes, 0, column.reset(entries, codes.length), 0, codes.length);
    return column;
  }

  @Test
  void anEntryThatFailsFailsOnlyItsRows() {
    Flat entries = texts("1.5", "oops", "");
    Term term = printed("s * 2");
    assertThat(results(term, rows(coded(entries, 0, 2, 0, 0))))
        .containsExactly("3.0", "", "3.0", "3.0");
    org.assertj.core.api.Assertions.assertThatThrownBy(
            () -> term.evaluate(rows(coded(entries, 0, 1))))
        .hasMessageContaining("oops");
  }

  @Test
  void resultsFollowTheEntries() {
    Term term = printed("upper(s) || '!'");
    assertThat(results(term, rows(coded(texts("a", "é"), 1, 0, 1))))
        .containsExactly("É!", "A!", "É!");
    assertThat(results(term, rows(coded(texts("z{", ""), 1, 0, 1)))).containsExactly("", "Z{!", "");
  }

  @Test
  void decimalsWidenOnlyInTheBatchThatOverflows() {
    Term product = parse("d * (1 - d)").compile(COLUMNS);
    Batch large = rows(texts("", ""), 150, 100_000_000_000L);
    assertThat(results(printed("d * (1 - d)"), large))
        .containsExactly("-0.7500", "-999999999000000000.0000");
    assertThat(product.values(large).inLongs()).isFalse();
    assertThat(product.values(rows(texts(""), 150)).inLongs()).isTrue();
  }

  @Test
  void aNullArgumentGuardsTheLaterOnes() {
    assertThat(results(printed("nullif(d, 0) + s"), rows(texts("oops", "2"), 0, 150)))
        .containsExactly("", "3.50");
  }

  @Test
  void aChainOfEqualitiesIsOneList() {
    Expression chain = parse("s = 1 or 2.50 = s or s = 7");
    assertThat(InList.folded((Node.Call) chain.root()).callee()).isEqualTo(Builtin.IN);
    assertThat(results(printed(chain.text()), rows(texts("1.000", "2.5", "3", "", "07"))))
        .containsExactly("true", "true", "false", "", "true");
  }

  @Test
  void anEarlyFilterKeepsWhatItCannotJudge() {
    Selection kept =
        parse("s > 1").filter(COLUMNS).selectPossible(rows(texts("0", "oops", "2", "")));
    assertThat(Arrays.copyOf(kept.positions(), kept.size())).containsExactly(1, 2);
  }

  @Test
  void theCalendarAgreesWithJava() {
    for (long day = -800_000; day < 800_000; day += 13) {
      LocalDate date = LocalDate.ofEpochDay(day);
      assertThat(Moments.civil(day))
          .isEqualTo(date.getYear() * 512L + date.getMonthValue() * 32L + date.getDayOfMonth());
    }
  }
}
