package io.github.avrojoin.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.avrojoin.AvroJoin;
import io.github.avrojoin.cli.InProcess;
import io.github.avrojoin.example.avro.Order;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.Lines;
import io.github.avrojoin.spec.Listener;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.spec.Workspace;
import io.github.avrojoin.testing.Sandbox;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import javax.management.JMException;
import javax.management.ObjectName;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a program that embeds the API may do, and must not suffer. */
class HostProgramTest extends Sandbox {
  private final Configuration conf = new Configuration();

  @BeforeEach
  void writeOrders() throws IOException {
    conf.set("avrojoin.tmp.dir", scratch.toString());
    write("in.csv", "id,productId,num", "1,1,1", "2,2,2");
  }

  @Test
  void aListenerThatThrowsLeavesNoJobRunning() {
    CountDownLatch thrown = new CountDownLatch(1);
    AtomicBoolean inTask = new AtomicBoolean();
    Lines<Order> slow =
        Hook.at(
            1,
            () -> {
              inTask.set(true);
              await(thrown);
              LockSupport.parkNanos(Duration.ofMillis(300).toNanos());
              inTask.set(false);
            });
    Listener listener =
        new Listener() {
          @Override
          public void progress(String stage, double fraction) {
            if (inTask.get()) {
              thrown.countDown();
              throw new IllegalStateException("the bar broke");
            }
          }
        };
    assertThatThrownBy(
            () ->
                AvroJoin.using(conf)
                    .withListener(listener)
                    .convert(orders("in.csv"), to("out.csv").withLines(slow)))
        .hasMessageContaining("the bar broke");
    assertThat(inTask).isFalse();
    assertThat(path("out.csv")).doesNotExist();
  }

  @Test
  void aJoinLeavesNoManagedBeans() throws JMException {
    Join join = Join.from(orders("in.csv")).join(JoinStep.of(orders("in.csv")).on("id"));
    AvroJoin.using(conf).join(join, to("a.csv"));
    Set<ObjectName> before = beans();
    AvroJoin.using(conf).join(join, to("b.csv"));
    assertThat(beans()).isEqualTo(before);
  }

  private static Set<ObjectName> beans() throws JMException {
    return ManagementFactory.getPlatformMBeanServer().queryNames(new ObjectName("Hadoop:*"), null);
  }

  @Test
  void aJobWaitsWhileAnotherMayFillTheHeap() throws IOException {
    // Blank lines make a large file that is quick to read.
    write(
        "large.csv",
        "id,productId,num",
        "7,1,1\n".repeat(200),
        (" ".repeat(999) + "\n").repeat((int) (Runtime.getRuntime().maxMemory() / 20_000)));
    CountDownLatch running = new CountDownLatch(1);
    CountDownLatch waiting = new CountDownLatch(1);
    Lines<Order> held =
        Hook.at(
            7,
            () -> {
              running.countDown();
              await(waiting);
            });
    CompletableFuture<Report> large =
        CompletableFuture.supplyAsync(
            () -> AvroJoin.using(conf).convert(orders("large.csv"), to("a.csv").withLines(held)));
    await(running);
    Listener listener =
        new Listener() {
          @Override
          public void progress(String stage, double fraction) {
            if (stage.startsWith("wait")) {
              waiting.countDown();
            }
          }
        };
    AvroJoin.using(conf).withListener(listener).convert(orders("in.csv"), to("b.csv"));
    assertThat(waiting.getCount()).isZero();
    assertThat(large.join().rowsWritten()).isEqualTo(200);
    assertFile("b.csv", "id,productId,num", "1,1,1", "2,2,2");
  }

  @Test
  void aRunInAnotherClassLoaderLeavesALiveWorkspaceAlone() throws Exception {
    List<URL> classPath = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      classPath.add(Path.of(entry).toUri().toURL());
    }
    // It stays open, since Hadoop's shutdown hook loads classes from it.
    ClassLoader loader =
        new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    try (Workspace workspace = AvroJoin.using(conf).workspace(to("together"))) {
      AvroJoin.using(conf).convert(orders("in.csv"), Output.to(workspace.path("a.csv")));
      FutureTask<Object> other =
          new FutureTask<>(
              () ->
                  loader
                      .loadClass(InProcess.class.getName())
                      .getMethod("run", List.class, byte[].class)
                      .invoke(null, words("convert @in.csv -o @other.csv"), new byte[0]));
      Thread thread = new Thread(other);
      thread.setContextClassLoader(loader);
      thread.start();
      assertThat(other.get().toString()).contains("status=0");
      workspace.publish();
    }
    assertFile("together/a.csv", "id,productId,num", "1,1,1", "2,2,2");
  }

  @Test
  void workFoldersArePrivate() {
    List<String> modes = new ArrayList<>();
    Lines<Order> looking =
        Hook.at(
            1,
            () -> {
              for (String name : list("")) {
                if (name.startsWith(".avrojoin-")) {
                  modes.add(
                      PosixFilePermissions.toString(Files.getPosixFilePermissions(path(name))));
                }
              }
            });
    AvroJoin.using(conf).convert(orders("in.csv"), to("out.csv").withLines(looking));
    assertThat(modes).containsExactly("rwx------");
  }

  private static void await(CountDownLatch latch) {
    try {
      assertThat(latch.await(30, TimeUnit.SECONDS)).isTrue();
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  private Table orders(String file) {
    return Table.at(path(file).toString()).withSchema(Order.getClassSchema());
  }

  private Output to(String name) {
    return Output.to(path(name).toString());
  }
}
