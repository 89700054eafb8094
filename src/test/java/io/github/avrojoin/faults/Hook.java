package io.github.avrojoin.faults;

import io.github.avrojoin.example.avro.Order;
import io.github.avrojoin.spec.Lines;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Lets a test act from inside a task, as the task writes the order with a chosen id. */
final class Hook {
  /** What a test does to files. */
  interface Action {
    void run() throws IOException;
  }

  private static final Map<Integer, Action> BY_ORDER = new ConcurrentHashMap<>();

  private Hook() {}

  static Lines<Order> at(int id, Action action) {
    BY_ORDER.put(id, action);
    return new Lines<>(Order.class, Hook::line);
  }

  private static String line(Order order) {
    Action action = BY_ORDER.remove(order.getId());
    try {
      if (action != null) {
        action.run();
      }
    } catch (IOException e) {
      throw new AssertionError(e);
    }
    return String.valueOf(order.getId());
  }
}
