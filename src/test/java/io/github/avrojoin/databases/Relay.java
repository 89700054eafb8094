package io.github.avrojoin.databases;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;

/** Stands between a client and a server, and steps in once the server has sent so many bytes. */
final class Relay implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final AtomicLong relayed = new AtomicLong();

  /**
   * @param goesOn is called at that point, and says whether the connection stays
   */
  Relay(Server server, long bytes, BooleanSupplier goesOn) throws IOException {
    threads.execute(
        () -> {
          try {
            while (true) {
              Socket client = listener.accept();
              Socket upstream = new Socket(InetAddress.getLoopbackAddress(), server.port());
              threads.execute(() -> copy(client, upstream, count -> true));
              threads.execute(
                  () ->
                      copy(
                          upstream,
                          client,
                          count -> {
                            long before = relayed.getAndAdd(count);
                            return before >= bytes
                                || before + count < bytes
                                || goesOn.getAsBoolean();
                          }));
            }
          } catch (IOException closed) {
            // The test is over.
          }
        });
  }

  private static void copy(Socket from, Socket to, IntPredicate passes) {
    byte[] buffer = new byte[8192];
    try (from;
        to) {
      for (int count; (count = from.getInputStream().read(buffer)) > 0 && passes.test(count); ) {
        to.getOutputStream().write(buffer, 0, count);
      }
    } catch (IOException closed) {
      // The other direction has ended.
    }
  }

  int port() {
    return listener.getLocalPort();
  }

  long relayed() {
    return relayed.get();
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdown();
  }
}
