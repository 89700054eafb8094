package io.github.avrojoin.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds a separate Maven project against the installed library, and runs its join. */
class LibraryIT {
  /** Its own version, so that the test replaces nothing that a user installed. */
  private static final String VERSION = "0-library-test";

  @TempDir Path project;

  @Test
  void ownFunctionRunsOverOwnGeneratedClasses() throws Exception {
    Shell.run(project, "cp -R '" + Shell.CHECKOUT.resolve("src/test/resources/consumer") + "'/. .");
    Files.writeString(
        project.resolve("library.pom"),
        Files.readString(Shell.CHECKOUT.resolve("pom.xml"))
            .replaceFirst("<version>[^<]*", "<version>" + VERSION));
    Files.writeString(project.resolve("lines.csv"), "product,quantity\ntea,2\nrice,3\nsalt,1\n");
    Files.writeString(project.resolve("prices.csv"), "product,cents\ntea,450\nrice,225\n");
    String maven = "mvn -B -q -Davrojoin.version=" + VERSION;
    Shell.run(
        project,
        maven
            + " org.apache.maven.plugins:maven-install-plugin:3.1.4:install-file"
            + " -DpomFile=library.pom -Dfile='"
            + Shell.built("avrojoin-*.jar")
            + "'");
    Shell.run(project, maven + " compile dependency:build-classpath -Dmdep.outputFile=classpath");

    assertThat(
            Shell.run(
                project,
                "java -cp \"target/classes:$(cat classpath)\" shop.Totals 2>log || { cat log; exit"
                    + " 1; }"))
        .isEqualTo("3 written, 1 unmatched\n");
    assertThat(Files.readAllLines(project.resolve("sales.csv")))
        .containsExactlyInAnyOrder("product,total", "tea,900", "rice,675", "salt,");
    assertThat(Files.readString(project.resolve("classpath")))
        .doesNotContain("picocli", "snakeyaml", "reload4j");
  }
}
