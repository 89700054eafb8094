package io.github.avrojoin.data.row;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/**
 * The fields that a row leaves out, each as the names that lead to it. A field stands for all those
 * within it.
 */
public record AbsentFields(List<List<String>> paths) {
  public static final AbsentFields NONE = new AbsentFields(List.of());

  /** The fields of {@code whole}, at any depth of records, that {@code part} lacks. */
  public static AbsentFields of(Schema whole, Schema part) {
    List<List<String>> paths = new ArrayList<>();
    collect(whole, part, List.of(), new HashSet<>(), paths);
    return new AbsentFields(paths);
  }

  private static void collect(
      Schema wholeType,
      Schema partType,
      List<String> above,
      Set<String> entered,
      List<List<String>> paths) {
    Schema whole = Types.valueType(wholeType);
    Schema part = Types.valueType(partType);
    if (Kind.of(whole) != Kind.RECORD
        || Kind.of(part) != Kind.RECORD
        || !entered.add(whole.getFullName())) {
      return;
    }
    List<Column> wanted = Column.of(whole);
    List<Column> stored = Column.of(part);
    for (Column column : wanted) {
      int place = SchemaMerge.find(column, wanted, stored);
      if (place < 0) {
        paths.add(below(above, column.name()));
      } else {
        collect(
            column.type(), stored.get(place).type(), below(above, column.name()), entered, paths);
      }
    }
    entered.remove(whole.getFullName());
  }

  public static List<String> below(List<String> path, String name) {
    return Stream.concat(path.stream(), Stream.of(name)).toList();
  }

  /** Whether a path is {@code start}, or leads on from it. */
  public static boolean isWithin(List<String> path, List<String> start) {
    return path.size() >= start.size() && path.subList(0, start.size()).equals(start);
  }

  public boolean covers(List<String> path) {
    return paths.stream().anyMatch(absent -> isWithin(path, absent));
  }

  /** Appends them. Two lists in a row read back as one. */
  public void write(ByteBuilder out) {
    for (List<String> path : paths) {
      out.addLong(path.size());
      path.forEach(name -> ByteSlice.of(name).copySizedTo(out));
    }
  }

  /** Takes them off the front of some bytes, up to their end or a zero. */
  public static AbsentFields read(ByteSlice in) {
    if (in.isEmpty()) {
      return NONE;
    }
    List<List<String>> paths = new ArrayList<>();
    for (int names; !in.isEmpty() && (names = in.takeInt()) > 0; ) {
      List<String> path = new ArrayList<>();
      while (path.size() < names) {
        path.add(in.takeSized(new ByteSlice()).toString());
      }
      paths.add(path);
    }
    return new AbsentFields(paths);
  }

  /** What both leave out. */
  public AbsentFields alsoIn(AbsentFields other) {
    return new AbsentFields(
        Stream.concat(
                paths.stream().filter(other::covers), other.paths.stream().filter(this::covers))
            .distinct()
            .toList());
  }
}
