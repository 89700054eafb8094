package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.row.Limits;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/** Reads a footer's flat list of schema elements, by the rules in the format's LogicalTypes.md. */
final class NestingParser {
  private record Node(SchemaElement element, List<String> path, List<Node> children) {
    boolean is(FieldRepetitionType repetition) {
      return element.getRepetition_type() == repetition;
    }
  }

  private final Iterator<SchemaElement> elements;
  private int columns;

  private NestingParser(List<SchemaElement> elements) {
    this.elements = elements.iterator();
  }

  static Nesting.Group parse(List<SchemaElement> elements) {
    NestingParser parser = new NestingParser(elements);
    Node root = parser.node(parser.elements.next(), List.of());
    if (parser.elements.hasNext()) {
      throw new IllegalArgumentException("its schema has more elements than its root holds");
    }
    return parser.group(root, 0, 0);
  }

  private Node node(SchemaElement element, List<String> path) {
    if (path.size() > Limits.NESTING) {
      throw new IllegalArgumentException(
          "its schema is nested deeper than the limit of " + Limits.NESTING + " levels");
    }
    List<Node> children = new ArrayList<>();
    for (int i = 0; i < element.getNum_children(); i++) {
      SchemaElement child = elements.next();
      children.add(node(child, Stream.concat(path.stream(), Stream.of(child.getName())).toList()));
    }
    return new Node(element, path, children);
  }

  private Nesting.Group group(Node node, int definition, int repetition) {
    List<Nesting> fields = new ArrayList<>();
    for (Node child : node.children()) {
      fields.add(field(child, definition, repetition));
    }
    return new Nesting.Group(
        node.children().stream().map(child -> child.element().getName()).toList(),
        node.children().stream()
            .map(child -> child.element().isSetField_id() ? child.element().getField_id() : -1)
            .toList(),
        fields);
  }

  private Nesting field(Node node, int definition, int repetition) {
    if (node.is(FieldRepetitionType.REPEATED)) {
      return new Nesting.Repeated(
          definition + 1, repetition + 1, value(node, definition + 1, repetition + 1), false);
    }
    return node.is(FieldRepetitionType.OPTIONAL)
        ? new Nesting.Maybe(definition + 1, value(node, definition + 1, repetition))
        : value(node, definition, repetition);
  }

  private Nesting value(Node node, int definition, int repetition) {
    SchemaElement element = node.element();
    if (node.children().isEmpty()) {
      if (!element.isSetType()) {
        throw new IllegalArgumentException(
            Display.quote(element.getName()) + " has neither a type nor fields");
      }
      return new Nesting.Leaf(columns++, element, node.path(), definition, repetition);
    }
    ConvertedType old = element.getConverted_type();
    boolean list =
        old == ConvertedType.LIST
            || (element.isSetLogicalType() && element.getLogicalType().isSetLIST());
    boolean map =
        old == ConvertedType.MAP
            || old == ConvertedType.MAP_KEY_VALUE
            || (element.isSetLogicalType() && element.getLogicalType().isSetMAP());
    Node repeated = node.children().get(0);
    if (!(list || map)
        || node.children().size() != 1
        || !repeated.is(FieldRepetitionType.REPEATED)) {
      return group(node, definition, repetition);
    }
    int inner = definition + 1;
    int level = repetition + 1;
    if (map && repeated.children().size() == 2) {
      return new Nesting.Repeated(
          inner,
          level,
          new Nesting.Group(
              List.of("key", "value"), List.of(-1, -1), group(repeated, inner, level).parts()),
          true);
    }
    String name = repeated.element().getName();
    boolean isItem =
        repeated.children().size() != 1
            || repeated.children().get(0).is(FieldRepetitionType.REPEATED)
            || name.equals("array")
            || name.equals(element.getName() + "_tuple");
    return new Nesting.Repeated(
        inner,
        level,
        isItem ? value(repeated, inner, level) : field(repeated.children().get(0), inner, level),
        false);
  }
}
