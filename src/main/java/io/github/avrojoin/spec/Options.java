package io.github.avrojoin.spec;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The options that were set on a request, each under a typed key. */
final class Options {
  static final Options NONE = new Options(Map.of());

  @SuppressWarnings("UnusedTypeParameter") // It ties a key to the type of its value.
  record Key<T>(String name) {}

  private final Map<String, Object> values;

  private Options(Map<String, Object> values) {
    this.values = values;
  }

  <T> Options with(Key<T> key, T value) {
    Map<String, Object> changed = new LinkedHashMap<>(values);
    changed.put(key.name(), requireNonNull(value, key.name()));
    return new Options(changed);
  }

  @SuppressWarnings("unchecked") // Only with() stores values, and it checks their type.
  <T> Optional<T> get(Key<T> key) {
    return Optional.ofNullable((T) values.get(key.name()));
  }

  static <T> List<T> plus(List<T> list, T last) {
    List<T> longer = new ArrayList<>(list);
    longer.add(last);
    return List.copyOf(longer);
  }

  static <N extends Number> N atLeast(int least, N value, String option) {
    if (value.longValue() < least) {
      throw new InvalidRequestException(
          option + " must be at least " + least + ", not " + value + ".");
    }
    return value;
  }

  @Override
  public String toString() {
    return values.toString();
  }
}
