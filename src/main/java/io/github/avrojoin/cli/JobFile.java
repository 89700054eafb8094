package io.github.avrojoin.cli;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.display.Suggestions;
import io.github.avrojoin.common.option.Option;
import io.github.avrojoin.common.option.OptionTable;
import io.github.avrojoin.common.option.OptionValues;
import io.github.avrojoin.spec.DatabaseUrl;
import io.github.avrojoin.spec.InvalidRequestException;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.Table;
import java.io.InputStream;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A job file. It is read as YAML's nodes, not its values, so that every scalar stays text and every
 * fault has a line.
 */
final class JobFile {
  private static final Pattern PARAMETER = Pattern.compile("\\$\\{([^}]*)}");
  private static final Pattern SCHEME =
      Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+:/.*", Pattern.DOTALL);

  private final String file;
  private final Map<String, String> parameters;
  private final InputStream stdin;
  private final Set<String> parametersUsed = new HashSet<>();
  private final List<String> sources = new ArrayList<>();
  private final Section top;

  /** A mapping, and the keys that lead to it. */
  private record Section(List<String> location, Map<String, YamlNode> entries) {
    InvalidRequestException fault(String key, String message) {
      return new InvalidRequestException(message)
          .within(Stream.concat(location.stream(), Stream.of(key)).toArray(String[]::new));
    }
  }

  private final YamlNode root;

  JobFile(String file, Map<String, String> parameters, InputStream stdin) {
    this.file = file;
    this.parameters = parameters;
    this.stdin = stdin;
    sources.add(file);
    root = YamlNode.parse(file, OptionValues.text(file));
    top = new Section(List.of(), root.entries());
  }

  Join join() {
    section(
        List.of(),
        root,
        List.of("tables", "from", "joins", "output"),
        OptionTable.SHAPING,
        OptionTable.OUTPUT);
    Map<String, Table> tables = new LinkedHashMap<>();
    Section declared = new Section(List.of("tables"), required(top, "tables").entries());
    declared.entries().forEach((name, node) -> tables.put(name, table(name, node)));
    Set<String> unused = new LinkedHashSet<>(tables.keySet());
    Join join = Join.from(named(top, "from", tables, unused));
    List<YamlNode> steps = required(top, "joins").items();
    if (steps.isEmpty()) {
      throw top.fault("joins", "joins must be a list of steps, such as - {table: orders, on: id}.");
    }
    for (YamlNode node : steps) {
      Section step =
          section(
              List.of("joins", String.valueOf(join.steps().size())),
              node,
              List.of("table"),
              OptionTable.STEP,
              OptionTable.TABLE_JOINING);
      Table table = apply(named(step, "table", tables, unused), OptionTable.TABLE_JOINING, step);
      join = join.join(apply(JoinStep.of(table), OptionTable.STEP, step));
    }
    if (!unused.isEmpty()) {
      throw declared.fault(
          unused.iterator().next(),
          "The table "
              + Display.quote(unused.iterator().next())
              + " is in no join. Add it to joins, or take it out.");
    }
    return apply(join, OptionTable.SHAPING, top);
  }

  /** This file, and the schemas that {@link #join} has read. */
  List<String> sources() {
    return sources;
  }

  Optional<String> output() {
    return top.entries().containsKey("output")
        ? Optional.of(path(Option.Kind.PATH, one(top, "output")))
        : Optional.empty();
  }

  Optional<List<String>> given(Option<?> declared) {
    return given(top, declared);
  }

  private Table table(String name, YamlNode node) {
    YamlNode full =
        node.text() == null
            ? node
            : new YamlNode(node.line(), null, List.of(), Map.of("path", node));
    Section table =
        section(
            List.of("tables", name),
            full,
            List.of("path"),
            OptionTable.READING,
            OptionTable.ONE_SIDED);
    List<String> paths =
        texts(table, "path").stream().map(path -> path(Option.Kind.PATH, path)).toList();
    try {
      return apply(
          (paths.equals(List.of("-")) ? Table.of(stdin) : Table.at(paths.toArray(String[]::new)))
              .withName(name),
          Stream.concat(OptionTable.READING.stream(), OptionTable.ONE_SIDED.stream()).toList(),
          table);
    } catch (InvalidRequestException e) {
      throw e.location().isEmpty() ? e.within("tables", name) : e;
    }
  }

  private Table named(Section section, String key, Map<String, Table> tables, Set<String> unused) {
    String name = one(section, key);
    Table table = tables.get(name);
    if (table == null) {
      throw section.fault(
          key,
          "There is no table "
              + Display.quote(name)
              + " under tables."
              + Suggestions.didYouMean(name, tables.keySet()));
    }
    unused.remove(name);
    return table;
  }

  @SafeVarargs
  private static Section section(
      List<String> location,
      YamlNode node,
      List<String> ownKeys,
      List<? extends Option<?>>... declarations) {
    Section section = new Section(location, node.entries());
    List<String> known = new ArrayList<>(ownKeys);
    for (List<? extends Option<?>> some : declarations) {
      some.forEach(declared -> known.add(declared.name()));
    }
    for (String key : node.entries().keySet()) {
      if (!known.contains(key)) {
        throw section.fault(
            key,
            "The key "
                + Display.quote(key)
                + " is not known here."
                + Suggestions.didYouMean(key, known)
                + "\nKnown are "
                + String.join(", ", known)
                + ".");
      }
    }
    return section;
  }

  private <T> T apply(T request, List<Option<T>> declarations, Section section) {
    Map<String, Optional<List<String>>> values = new HashMap<>();
    declarations.forEach(declared -> values.put(declared.name(), given(section, declared)));
    try {
      return Option.apply(
          request, declarations, declared -> requireNonNull(values.get(declared.name())));
    } catch (InvalidRequestException e) {
      throw e.within(section.location().toArray(String[]::new));
    }
  }

  private Optional<List<String>> given(Section section, Option<?> declared) {
    String key = declared.name();
    YamlNode node = section.entries().get(key);
    if (node == null) {
      return Optional.empty();
    }
    return switch (declared.kind()) {
      case FLAG -> flag(section, key) ? Optional.of(List.of()) : Optional.empty();
      case ONE -> Optional.of(List.of(one(section, key)));
      case PATH, LOCAL_PATH -> Optional.of(List.of(path(declared.kind(), one(section, key))));
      case SOURCE_FILE -> {
        String source = path(declared.kind(), one(section, key));
        sources.add(source);
        yield Optional.of(List.of(source));
      }
      case QUERY ->
          Optional.of(
              List.of(
                  SqlParameters.fillQuery(
                      plain(section, key, node),
                      PARAMETER,
                      name -> parameter(section, key, name),
                      reason -> section.fault(key, reason))));
      case REPEATED -> Optional.of(texts(section, key));
      case EXPRESSION -> Optional.of(expressions(section, key, node));
      case LIST ->
          Optional.of(
              node.text() != null
                  ? declared.values(one(section, key))
                  : node.entries().isEmpty()
                      ? texts(section, key)
                      : node.entries().entrySet().stream()
                          .map(
                              pair ->
                                  pair.getKey().replace("=", "\\=")
                                      + "="
                                      + text(section, key, pair.getValue()))
                          .toList());
    };
  }

  private boolean flag(Section section, String key) {
    String value = one(section, key).toLowerCase(Locale.ROOT);
    if (!value.matches("true|yes|on|false|no|off")) {
      throw section.fault(key, key + " is true or false, not " + Display.quote(value) + ".");
    }
    boolean set = value.matches("true|yes|on");
    if (!set && key.equals("header")) {
      // A flag that is false is as if it were not given, which no one who writes this means.
      throw section.fault(key, "For a table with no header, write no-header: true.");
    }
    return set;
  }

  private static YamlNode required(Section section, String key) {
    YamlNode node = section.entries().get(key);
    if (node == null) {
      throw section.fault(key, "The key " + Display.quote(key) + " is missing.");
    }
    return node;
  }

  private String one(Section section, String key) {
    return text(section, key, required(section, key));
  }

  private List<String> texts(Section section, String key) {
    YamlNode node = required(section, key);
    return node.text() != null || !node.entries().isEmpty()
        ? List.of(one(section, key))
        : node.items().stream().map(item -> text(section, key, item)).toList();
  }

  /** One expression, a list of them, or a mapping of names to them. */
  private List<String> expressions(Section section, String key, YamlNode node) {
    Function<YamlNode, String> sql =
        item ->
            SqlParameters.fill(
                plain(section, key, item), PARAMETER, name -> parameter(section, key, name));
    if (node.text() != null) {
      return List.of(sql.apply(node));
    }
    return Stream.concat(
            node.items().stream().map(sql),
            node.entries().entrySet().stream()
                .map(
                    named ->
                        '"'
                            + named.getKey().replace("\"", "\"\"")
                            + "\"="
                            + sql.apply(named.getValue())))
        .toList();
  }

  /** Parameters are put in after parsing, so that their values stay text whatever they hold. */
  private String text(Section section, String key, YamlNode node) {
    return PARAMETER
        .matcher(plain(section, key, node))
        .replaceAll(use -> Matcher.quoteReplacement(parameter(section, key, use.group(1))));
  }

  private static String plain(Section section, String key, YamlNode node) {
    String text = node.text();
    if (text == null) {
      throw section.fault(key, key + " needs plain text here, not a list or a mapping.");
    }
    return text;
  }

  private String parameter(Section section, String key, String name) {
    String value = parameters.get(name);
    if (value == null) {
      throw section.fault(
          key, "${" + name + "} is not set. Give it with --param " + name + "=VALUE.");
    }
    parametersUsed.add(name);
    return value;
  }

  void requireAllParametersUsed() {
    parameters.keySet().stream()
        .filter(name -> !parametersUsed.contains(name))
        .findFirst()
        .ifPresent(
            name -> {
              throw new InvalidRequestException(
                  "--param " + name + " is given, but " + file + " has no ${" + name + "}.");
            });
  }

  /** A path of the job, which is relative to its file and therefore local. */
  private String path(Option.Kind kind, String typed) {
    if (typed.isEmpty()
        || typed.equals("-")
        || typed.startsWith("/")
        || typed.startsWith("iceberg:")
        || SCHEME.matcher(typed).matches()
        || DatabaseUrl.in(typed).isPresent()) {
      return typed;
    }
    String local =
        Paths.get(file).toAbsolutePath().resolveSibling(typed).normalize()
            + (typed.endsWith("/") ? "/" : "");
    return kind == Option.Kind.PATH ? "file://" + local : local;
  }

  /** The fault with the line of the deepest key that its location leads to. */
  InvalidRequestException locate(InvalidRequestException fault) {
    YamlNode node = root;
    int depth = 0;
    for (String key : fault.location()) {
      YamlNode inner =
          key.matches("\\d+") && Integer.parseInt(key) < node.items().size()
              ? node.items().get(Integer.parseInt(key))
              : node.entries().get(key);
      if (inner == null) {
        break;
      }
      node = inner;
      depth++;
    }
    return fault.location().isEmpty()
        ? fault
        : new InvalidRequestException(
            file + (depth == 0 ? "" : ", line " + node.line()) + ": " + fault.getMessage(), fault);
  }
}
