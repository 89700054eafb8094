package io.github.avrojoin.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.avrojoin.testing.Run;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher in surroundings that it did not choose. */
class LauncherIT extends Processes {
  private static final String ACCENTED = "\"$@\" --where \"k = $(printf '\\303\\251')\"";

  @BeforeEach
  void writeTable() throws IOException {
    write("in.csv", "k,v", "é,1", "e,2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"LANG=xx_XX.UTF-8", "LANG=C.UTF-8 LC_TIME=xx_XX", "LC_ALL=C"})
  void argumentsSurviveALocaleThatIsNotInstalled(String locale) throws Exception {
    exec(inShell("unset LC_ALL LC_CTYPE; " + locale + " " + ACCENTED, launcher()))
        .prints("k,v", "é,1");
  }

  @Test
  void withoutTheLauncherAGarbledArgumentIsRefused() throws Exception {
    assumeTrue(Files.exists(Path.of("/proc")), "other systems decode arguments as UTF-8 anyway");
    exec(inShell("LC_ALL=C " + ACCENTED, standalone("convert in.csv"))).fails(2, "LC_ALL");
  }

  @Test
  void theUsersCollectorWins() throws Exception {
    exec(inShell("JDK_JAVA_OPTIONS=-XX:+UseSerialGC \"$@\"", launcher()))
        .prints("k,v", "é,1", "e,2");
  }

  @Test
  void anOldJavaIsNamed() throws Exception {
    assertThat(
            write("old/bin/java", "#!/bin/sh", "echo 'openjdk version \"1.8.0_402\"' >&2")
                .toFile()
                .setExecutable(true))
        .isTrue();
    exec(inShell("JAVA_HOME=old \"$@\"", launcher())).fails(2, "Java 17", "is Java 8");
  }

  @Test
  void everyInstalledJavaRunsWithoutAWord() throws Exception {
    List<Path> homes = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"))));
    for (File home :
        Objects.requireNonNullElse(homes.get(0).getParent().toFile().listFiles(), new File[0])) {
      Path release = home.toPath().resolve("release");
      if (Files.exists(release)
          && Files.readString(release).matches("(?s).*JAVA_VERSION=\"[2-9]\\d.*")) {
        homes.add(home.toPath());
      }
    }
    for (Path home : homes) {
      assertThat(exec(inShell("JAVA_HOME='" + home + "' \"$@\" --quiet", launcher())))
          .isEqualTo(new Run(0, "k,v\né,1\ne,2\n", ""));
    }
  }

  private List<String> launcher() {
    return concat(
        List.of(
            "env",
            "AVROJOIN_JAR=" + STANDALONE,
            PROJECT.resolve("src/dist/bin/avrojoin").toString()),
        words("convert in.csv"));
  }
}
