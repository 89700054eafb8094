package io.github.avrojoin.writing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What replaces a file or folder is open to the same people. */
class PermissionsTest extends Sandbox {
  private static final String OVERWRITE = "convert @t.csv -o @out --partition-by zone --overwrite";
  private static final String IN_PLACE = "upsert @out @t.csv --on id --in-place";

  @BeforeEach
  void writeOutput() throws IOException {
    write("t.csv", "id,zone", "1,n", "2,s");
    run("convert @t.csv -o @out --partition-by zone --text-output @out.csv").succeeds();
  }

  @ParameterizedTest
  @ValueSource(strings = {OVERWRITE, IN_PLACE})
  void eachLevelKeepsItsMode(String command) throws IOException {
    Map<String, String> modes =
        Map.of(
            "out",
            "2751",
            "out/_SUCCESS",
            "644",
            "out/_report.json",
            "604",
            "out/zone=n",
            "700",
            "out/zone=n/*",
            "600",
            "out/zone=s",
            "750",
            "out/zone=s/*",
            "664");
    for (Map.Entry<String, String> mode : modes.entrySet()) {
      chmod(mode.getKey(), mode.getValue());
    }
    run(command).succeeds();
    for (Map.Entry<String, String> mode : modes.entrySet()) {
      assertThat(mode(mode.getKey())).as(mode.getKey()).isEqualTo(mode.getValue());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {OVERWRITE, IN_PLACE})
  void aNewPartitionIsNoMoreOpenThanTheOthers(String command) throws IOException {
    chmod("out", "755");
    chmod("out/zone=n", "700");
    chmod("out/zone=s", "750");
    chmod("out/zone=n/*", "640");
    chmod("out/zone=s/*", "664");
    write("t.csv", "id,zone", "3,w");
    run(command).succeeds();
    assertThat(List.of(mode("out/zone=w"), mode("out/zone=w/*"))).containsExactly("750", "640");
  }

  @Test
  void aFileAndAFolderCanTakeEachOthersPlace() throws IOException {
    chmod("out.csv", "640");
    run("convert @t.csv -o @out.csv/ --overwrite").succeeds();
    assertThat(List.of(mode("out.csv"), mode("out.csv/_SUCCESS"))).containsExactly("750", "640");
    chmod("out.csv", "700");
    run("convert @t.csv -o @out.csv --overwrite").succeeds();
    assertThat(mode("out.csv")).isEqualTo("600");
  }

  @ParameterizedTest
  @ValueSource(strings = {OVERWRITE, IN_PLACE})
  void aclsAndOwnersStay(String command) throws Exception {
    assumeTrue(
        shell("setfacl -m u:1234:r,g::- out.csv && echo set").equals("set\n"),
        "no setfacl, or no ACLs here");
    // Only root may give files away. The last line is for new files to inherit, which those that
    // replace others must not.
    shell(
        """
        setfacl -m u:1234:rwx,g::-,d:g:4321:rx out
        setfacl -m g:4000000000:rx,m::r out/zone=n
        setfacl -m u:1234:rw out/zone=n/*
        chown -R 1234:4321 out/zone=s out.csv
        setfacl -d -m u:999:rwx .
        """);
    String list = "getfacl -n out.csv out out/_* out/zone=? out/zone=?/* | sed 's/part-.*//'";
    String before = shell(list);
    run(command).succeeds();
    run("convert @t.csv -o @out.csv --overwrite").succeeds();
    assertThat(shell(list)).isEqualTo(before).contains("user:1234:rwx", "default:group:4321:r-x");
  }

  private String shell(String script) throws IOException, InterruptedException {
    Process shell =
        new ProcessBuilder("sh", "-c", script)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String printed = new String(shell.getInputStream().readAllBytes(), UTF_8);
    shell.waitFor();
    return printed;
  }

  private void chmod(String name, String mode) throws IOException {
    Files.setAttribute(find(name), "unix:mode", Integer.parseInt(mode, 8));
  }

  private String mode(String name) throws IOException {
    return Integer.toOctalString((Integer) Files.getAttribute(find(name), "unix:mode") & 07777);
  }

  /** A star stands for the folder's one file. */
  private Path find(String name) throws IOException {
    return path(name.endsWith("*") ? name.replace("*", list(name.replace("*", "")).get(0)) : name);
  }
}
