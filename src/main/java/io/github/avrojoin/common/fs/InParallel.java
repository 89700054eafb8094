package io.github.avrojoin.common.fs;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.security.PrivilegedAction;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;

/** Works on many files at once, since most of that time is spent waiting for a server. */
public final class InParallel {
  private static final int REMOTE_THREADS = 32;
  private static final int FEW = 4;

  /** The work for one file. */
  @FunctionalInterface
  public interface Work<T, R> {
    R apply(T item) throws IOException;
  }

  /** The same, with no result. */
  @FunctionalInterface
  public interface Action<T> {
    void run(T item) throws IOException;
  }

  private InParallel() {}

  public static <T> void forEach(List<T> items, int threads, Action<T> action) throws IOException {
    map(
        items,
        threads,
        item -> {
          action.run(item);
          return item;
        });
  }

  /** How many files to work on at once, if they lie where this one does. */
  public static int threadsFor(Path path) {
    return FileSystems.isLocal(path)
        ? Math.min(FEW, Runtime.getRuntime().availableProcessors())
        : REMOTE_THREADS;
  }

  /**
   * The results in the order of the items. Of several failures it throws the first in that order,
   * once all work has ended.
   */
  public static <T, R> List<R> map(List<T> items, int threads, Work<T, R> work) throws IOException {
    List<R> results = new ArrayList<>();
    if (threads == 1 || items.size() <= FEW) {
      for (T item : items) {
        results.add(work.apply(item));
      }
      return results;
    }
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    ExecutorService pool = Executors.newFixedThreadPool(Math.min(threads, items.size()));
    List<Future<R>> futures = new ArrayList<>();
    try {
      for (T item : items) {
        futures.add(
            pool.submit(() -> user.doAs((PrivilegedExceptionAction<R>) () -> work.apply(item))));
      }
      for (Future<R> future : futures) {
        results.add(future.get());
      }
      return results;
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException failure) {
        throw failure;
      }
      return ExceptionUtils.rethrow(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the run was stopped");
    } finally {
      futures.forEach(future -> future.cancel(false));
      end(pool);
    }
  }

  private static void end(ExecutorService pool) {
    pool.shutdown();
    try {
      pool.awaitTermination(1, TimeUnit.HOURS);
    } catch (InterruptedException e) {
      pool.shutdownNow();
      Thread.currentThread().interrupt();
    }
  }

  /** Has work on another thread reach these paths as the current user. Local ones need no login. */
  public static UnaryOperator<Runnable> asCaller(Stream<Path> paths) throws IOException {
    if (paths.allMatch(FileSystems::isLocal)) {
      return work -> work;
    }
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    return work ->
        () ->
            user.doAs(
                (PrivilegedAction<Boolean>)
                    () -> {
                      work.run();
                      return true;
                    });
  }
}
