package io.github.avrojoin.databases;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A real server on loopback, which {@code tools/databases} starts. */
record Server(String kind, Path folder, int port) {
  static Server start(String kind) throws IOException {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Server server =
        new Server(
            kind,
            Path.of(System.getProperty("java.io.tmpdir"), "avrojoin-" + kind + "-" + port),
            port);
    tool("", "start", kind, server.folder.toString(), String.valueOf(port));
    return server;
  }

  void stop() {
    tool("", "stop", folder.toString());
  }

  boolean isPostgres() {
    return kind.equals("postgresql");
  }

  String password() throws IOException {
    return Files.readString(folder.resolve("password")).strip();
  }

  /** With the password as it is, though it has a URL's punctuation. */
  String url() throws IOException {
    return url(port);
  }

  String url(int through) throws IOException {
    return kind + "://ann:" + password() + "@127.0.0.1:" + through + "/shop";
  }

  /** What the server's own client prints for a script. */
  String sql(String script) {
    return tool(script, "sql", folder.toString());
  }

  private static String tool(String stdin, String... arguments) {
    try {
      Process process =
          new ProcessBuilder(
                  Stream.concat(Stream.of("tools/databases"), Stream.of(arguments)).toList())
              .redirectErrorStream(true)
              .start();
      try (OutputStream in = process.getOutputStream()) {
        in.write(stdin.getBytes(UTF_8));
      }
      String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.onExit().join().exitValue()).as(printed).isZero();
      return printed;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    return kind;
  }
}
