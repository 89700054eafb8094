package io.github.avrojoin.cli;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.spec.InvalidRequestException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/**
 * A scalar, a list or a mapping of a YAML file.
 *
 * @param line where it, or its key, stands
 * @param text null unless it is a scalar
 */
record YamlNode(
    int line, @Nullable String text, List<YamlNode> items, Map<String, YamlNode> entries) {
  private static final int DEEPEST = 8;

  /** With every alias written out. */
  private static final int MOST_NODES = 200_000;

  static YamlNode parse(String file, String yaml) {
    try {
      LoadSettings declarations = LoadSettings.builder().setSchema(new FailsafeSchema()).build();
      // Within braces YAML would end an unquoted ${name} at its own brace, so those hide behind
      // private characters.
      String masked = yaml.replaceAll("\\$\\{([\\w.-]+)}", "\uE000$1\uE001");
      requireShallow(file, new Parse(declarations).parseString(masked));
      Node root =
          new Compose(declarations)
              .composeString(masked)
              .orElseThrow(
                  () ->
                      new InvalidRequestException(
                          file + " is empty. A job has tables, from and joins."));
      return of(file, root, root, 0, new AtomicInteger());
    } catch (MarkedYamlEngineException e) {
      // It is not kept as the cause, since it quotes the line, which may have a password.
      throw new InvalidRequestException(
          file
              + e.getProblemMark().map(mark -> ", line " + (mark.getLine() + 1)).orElse("")
              + ": this is not YAML: "
              + e.getProblem());
    } catch (YamlEngineException e) {
      throw new InvalidRequestException(file + " is not YAML: " + e.getMessage(), e);
    }
  }

  /** The parser needs no stack for nesting, unlike what builds the nodes. */
  private static void requireShallow(String file, Iterable<Event> events) {
    int depth = 0;
    for (Event event : events) {
      depth +=
          event instanceof CollectionStartEvent ? 1 : event instanceof CollectionEndEvent ? -1 : 0;
      if (depth > DEEPEST + 1) {
        throw tooDeep(file, event.getStartMark().map(mark -> mark.getLine() + 1).orElse(0));
      }
    }
  }

  private static InvalidRequestException tooDeep(String file, int line) {
    return new InvalidRequestException(
        file
            + ", line "
            + line
            + ": this is nested deeper than the limit of "
            + DEEPEST
            + " levels.");
  }

  private static YamlNode of(String file, Node node, Node placed, int depth, AtomicInteger nodes) {
    int line = placed.getStartMark().map(mark -> mark.getLine() + 1).orElse(0);
    if (depth > DEEPEST) {
      throw tooDeep(file, line);
    }
    if (nodes.incrementAndGet() > MOST_NODES) {
      throw new InvalidRequestException(
          file
              + " has more values than the limit of "
              + Display.number(MOST_NODES)
              + ", with its aliases written out.");
    }
    if (node instanceof ScalarNode scalar) {
      return new YamlNode(
          line,
          scalar.getValue().replace("\uE000", "${").replace('\uE001', '}'),
          List.of(),
          Map.of());
    }
    if (node instanceof SequenceNode list) {
      return new YamlNode(
          line,
          null,
          list.getValue().stream().map(item -> of(file, item, item, depth + 1, nodes)).toList(),
          Map.of());
    }
    Map<String, YamlNode> entries = new LinkedHashMap<>();
    for (NodeTuple entry : ((MappingNode) node).getValue()) {
      YamlNode key = of(file, entry.getKeyNode(), entry.getKeyNode(), depth + 1, nodes);
      if (key.text == null
          || entries.put(
                  key.text, of(file, entry.getValueNode(), entry.getKeyNode(), depth + 1, nodes))
              != null) {
        throw new InvalidRequestException(
            file
                + ", line "
                + key.line
                + ": "
                + (key.text == null
                    ? "a key must be plain text."
                    : "the key " + Display.quote(key.text) + " is given twice."));
      }
    }
    return new YamlNode(line, null, List.of(), entries);
  }
}
