package io.github.avrojoin.storage.lake;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Types;
import java.util.List;
import org.junit.jupiter.api.Test;

class LakeFieldTest {
  private static final List<Column> STORED =
      List.of(Column.of("Name", Types.STRING), Column.of("id", Types.STRING));

  private static int find(int id, String name) {
    return LakeField.Typed.plain(Types.STRING).asField("x", id, List.of(name)).find(STORED);
  }

  @Test
  void aNameMappingIsMatchedWithCase() {
    assertThat(List.of(find(1, "id"), find(1, "name"), find(1, "Name"))).containsExactly(1, -1, 0);
  }

  @Test
  void deltaNamesAreMatchedInAnyCase() {
    assertThat(find(-1, "name")).isZero();
  }
}
