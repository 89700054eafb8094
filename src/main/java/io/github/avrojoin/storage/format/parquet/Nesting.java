package io.github.avrojoin.storage.format.parquet;

import java.util.List;
import org.apache.parquet.format.SchemaElement;

/**
 * What a part of a file's schema means, whichever of the layouts of lists and maps it has. A
 * definition level is that at which the part is there, and a repetition level that at which it
 * repeats.
 */
sealed interface Nesting {
  List<Nesting> parts();

  default List<Leaf> leaves() {
    return this instanceof Leaf leaf
        ? List.of(leaf)
        : parts().stream().flatMap(part -> part.leaves().stream()).toList();
  }

  /** One stored column. */
  record Leaf(int column, SchemaElement type, List<String> path, int definition, int repetition)
      implements Nesting {
    /** Its dotted path, without the levels that only wrap the values of a list or a map. */
    String name() {
      return path.size() == 1
          ? path.get(0)
          : String.join(".", path)
              .replaceAll(
                  "\\.(list\\.(element|item)|(key_value|map)\\.value|bag\\.array(_element)?)(?=\\.|$)",
                  "");
    }

    @Override
    public List<Nesting> parts() {
      return List.of();
    }
  }

  /** A value that may be null. */
  record Maybe(int definition, Nesting value) implements Nesting {
    @Override
    public List<Nesting> parts() {
      return List.of(value);
    }
  }

  /** Named fields, each with its id or -1. */
  record Group(List<String> names, List<Integer> ids, List<Nesting> parts) implements Nesting {}

  /** A list, or a map whose items are groups of a key and a value. */
  record Repeated(int definition, int repetition, Nesting item, boolean map) implements Nesting {
    @Override
    public List<Nesting> parts() {
      return List.of(item);
    }
  }
}
