package io.github.avrojoin.process;

import io.github.avrojoin.cli.Main;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Permission;
import java.util.List;
import java.util.stream.Stream;

/**
 * Runs the product, and before each change to a file that publishing makes, copies the folder
 * {@code table} to {@code states/N}. Each copy is what a kill at that step would leave.
 */
@SuppressWarnings("removal") // Nothing else sees each call to the file system.
public final class Stepwise extends SecurityManager {
  private final Thread main = Thread.currentThread();
  private List<Path> last = List.of();
  private int states;
  private boolean copying;

  public static void main(String[] args) {
    System.setSecurityManager(new Stepwise());
    Main.main(args);
  }

  @Override
  public void checkPermission(Permission permission) {}

  @Override
  public void checkWrite(String file) {
    keepState();
  }

  @Override
  public void checkDelete(String file) {
    keepState();
  }

  private void keepState() {
    if (copying
        || !Thread.currentThread().equals(main)
        || Stream.of(getClassContext())
            .noneMatch(type -> type.getSimpleName().equals("OutputPublisher"))) {
      return;
    }
    copying = true;
    try (Stream<Path> walk = Files.walk(Path.of("table"))) {
      List<Path> all = walk.sorted().toList();
      if (!all.equals(last)) {
        Path state = Files.createDirectories(Path.of("states", "" + states++));
        for (Path entry : all) {
          Files.copy(entry, state.resolve(entry));
        }
      }
      last = all;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      copying = false;
    }
  }
}
