package io.github.avrojoin.operator.reconcile;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.data.batch.Dictionary;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.batch.Vector;
import io.github.avrojoin.data.row.ByteSlice;
import java.math.BigInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ColumnPatchTest {
  private static Flat texts(String words) {
    String[] each = words.split(" ", -1);
    Flat values = new Flat().reset(each.length, false);
    for (int i = 0; i < each.length; i++) {
      if (each[i].equals("-")) {
        values.setNull(i);
      } else {
        values.setBytes(i, ByteSlice.of(each[i]));
      }
    }
    return values;
  }

  private static String shown(Vector column) {
    Flat values = column.flat();
    return IntStream.range(0, values.size())
        .mapToObj(i -> values.nulls[i] ? "-" : values.get(i, new ByteSlice()).toString())
        .collect(Collectors.joining(" "));
  }

  private static Vector patch(Vector column, Flat values) {
    Selection places = new Selection();
    places.add(0);
    places.add(2);
    return new ColumnPatch().apply(column, places, values);
  }

  @Test
  void onlyThePlacesChange() {
    Flat old = texts("- b c - e");
    assertThat(shown(patch(old, texts("longer-than-sixteen-bytes -"))))
        .isEqualTo("longer-than-sixteen-bytes b - - e");
    assertThat(patch(old, texts("- c"))).isSameAs(old);
  }

  @Test
  void aDictionaryStaysOneWhileItHasTheValues() {
    Dictionary old = new Dictionary();
    Flat entries = texts("a b -");
    System.arraycopy(new int[] {0, 1, 1, 0}, 0, old.reset(entries, 4), 0, 4);
    Vector known = patch(old, texts("- a"));
    assertThat(((Dictionary) known).entries()).isSameAs(entries);
    assertThat(shown(known)).isEqualTo("- b a a");
    assertThat(shown(patch(old, texts("b z")))).isEqualTo("b b z a");
  }

  @Test
  void aDecimalMayOutgrowALong() {
    Flat old = new Flat().reset(3, true);
    IntStream.range(0, 3).forEach(i -> old.setUnscaled(i, i));
    Flat values = new Flat().reset(2, true);
    values.setUnscaled(0, -5);
    values.setUnscaled(1, BigInteger.TEN.pow(30));
    Flat patched = patch(old, values).flat();
    assertThat(IntStream.range(0, 3).mapToObj(patched::unscaled))
        .containsExactly(BigInteger.valueOf(-5), BigInteger.ONE, BigInteger.TEN.pow(30));
  }
}
