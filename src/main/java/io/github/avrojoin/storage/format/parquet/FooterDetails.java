package io.github.avrojoin.storage.format.parquet;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;

/**
 * What only the driver needs of a footer, so none of it is sent to tasks. Files that agree in it
 * share one.
 */
final class FooterDetails implements Serializable {
  private static final long serialVersionUID = 1L;
  final transient List<SchemaElement> elements;
  final transient Map<String, String> properties;
  final transient Set<String> nullColumns;
  final transient Optional<ArrowSchema> arrow;
  final transient Map<String, String> units = new HashMap<>();

  private FooterDetails(
      List<SchemaElement> elements, Map<String, String> properties, Set<String> nullColumns) {
    this.elements = elements;
    this.properties = properties;
    this.nullColumns = nullColumns;
    arrow = ArrowSchema.in(properties);
    arrow.ifPresent(
        schema -> schema.fields().forEach(field -> units.put(field.name(), field.unit())));
    FooterProperties.coordinateSystems(properties)
        .forEach((column, system) -> units.put(column, "geometry in " + system));
    units.values().removeIf(String::isEmpty);
  }

  static FooterDetails of(FileMetaData metadata, Map<List<Object>, FooterDetails> known) {
    Map<String, String> properties = Footer.properties(metadata);
    Set<String> nulls = nullColumns(metadata);
    return known.computeIfAbsent(
        List.of(metadata.getSchema(), properties, nulls),
        absent -> new FooterDetails(metadata.getSchema(), properties, nulls));
  }

  private static Set<String> nullColumns(FileMetaData metadata) {
    Set<String> names = new HashSet<>();
    for (Nesting part : NestingParser.parse(metadata.getSchema()).parts()) {
      if (part instanceof Nesting.Maybe maybe
          && maybe.value() instanceof Nesting.Leaf leaf
          && metadata.getRow_groups().stream()
              .allMatch(
                  group -> {
                    Statistics statistics =
                        group.getColumns().get(leaf.column()).getMeta_data().getStatistics();
                    return group.getNum_rows() == 0
                        || (statistics != null
                            && statistics.getNull_count() == group.getNum_rows());
                  })) {
        names.add(leaf.type().getName());
      }
    }
    return names;
  }

  /** The elements of each column. */
  List<List<SchemaElement>> columns() {
    List<List<SchemaElement>> columns = new ArrayList<>();
    for (int start = 1, end = 1; start < elements.size(); start = end) {
      for (int left = 1; left > 0; left--) {
        left += elements.get(end++).getNum_children();
      }
      columns.add(elements.subList(start, end));
    }
    return columns;
  }
}
