package io.github.avrojoin.random;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Options in order, for a command line or for a job file. */
final class Options {
  private static final Set<String> REPEATED = Set.of("add", "filter", "agg", "where");

  private final List<Map.Entry<String, Object>> entries = new ArrayList<>();

  void add(String name, Object value) {
    entries.add(Map.entry(name, value));
  }

  void flag(String name) {
    add(name, true);
  }

  void addAll(String prefix, Options others) {
    others.entries.forEach(entry -> add(prefix + entry.getKey(), entry.getValue()));
  }

  List<String> words() {
    return entries.stream()
        .flatMap(
            entry ->
                entry.getValue() instanceof Boolean
                    ? Stream.of("--" + entry.getKey())
                    : Stream.of("--" + entry.getKey(), entry.getValue().toString()))
        .toList();
  }

  Map<String, Object> keys() {
    Map<String, Object> keys = new LinkedHashMap<>();
    for (Map.Entry<String, Object> entry : entries) {
      String name = entry.getKey();
      keys.put(
          name,
          REPEATED.contains(name)
              ? entries.stream()
                  .filter(each -> each.getKey().equals(name))
                  .map(Map.Entry::getValue)
                  .toList()
              : entry.getValue());
    }
    return keys;
  }
}
