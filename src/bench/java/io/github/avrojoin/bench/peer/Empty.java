package io.github.avrojoin.bench.peer;

/** What starting a JVM costs. */
public final class Empty {
  private Empty() {}

  public static void main(String[] args) {}
}
