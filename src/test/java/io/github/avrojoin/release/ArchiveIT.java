package io.github.avrojoin.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the build hands to users, used away from the checkout. */
class ArchiveIT {
  @TempDir Path folder;

  @Test
  void unpackedArchiveJoinsThroughALink() throws Exception {
    Files.createDirectory(folder.resolve("my tools"));
    Files.writeString(folder.resolve("l.csv"), "id,a\n1,x\n2,y\n");
    Files.writeString(folder.resolve("r.csv"), "id,b\n2,q\n");
    Shell.run(
        folder,
        "tar -xzf '"
            + Shell.built("avrojoin-*-bin.tar.gz")
            + "' -C 'my tools' --strip-components=1; ln -s 'my tools/bin/avrojoin' link");

    assertThat(Shell.run(folder, "./link join l.csv r.csv --on id --quiet"))
        .isEqualTo("id,a,b\n2,y,q\n");
    assertThat(
            Shell.run(
                folder,
                "./link convert l.csv -o l.parquet --quiet; ./link join l.parquet r.csv --on id -o"
                    + " j.parquet --quiet; ./link convert j.parquet --quiet"))
        .isEqualTo("id,a,b\n2,y,q\n");
    assertThat(folder.resolve("my tools/lib/avrojoin.jar")).isNotEmptyFile();
    String complete =
        "shopt -s extglob; set +e; source 'my tools/completion/avrojoin.bash'; COMP_LINE='avrojoin"
            + " join --trim'; COMP_WORDS=(avrojoin join --trim); COMP_CWORD=2; _complete_avrojoin"
            + " 2>log; echo \"${COMPREPLY[@]}\"";
    assertThat(Shell.run(folder, complete)).isEqualTo("--trim-keys\n");
  }

  @Test
  void aStaleOrBrokenClassArchiveNeverFailsARun() throws Exception {
    Files.writeString(folder.resolve("t.csv"), "id,a\n1,x\n");
    Shell.run(
        folder, "tar -xzf '" + Shell.built("avrojoin-*-bin.tar.gz") + "' --strip-components=1");
    String convert =
        "JAVA_OPTS=-Xlog:class+load:file=classes.log bin/avrojoin convert t.csv --quiet";
    String archived = "; grep -c 'avrojoin.cli.Main source: shared' classes.log || true";

    assertThat(Shell.run(folder, convert + archived)).isEqualTo("id,a\n1,x\n1\n");
    assertThat(
            Shell.run(
                folder, "touch -t 200101010000 lib/avrojoin-standalone.jar; " + convert + archived))
        .isEqualTo("id,a\n1,x\n1\n");
    assertThat(
            Shell.run(
                folder,
                "for f in lib/*.jsa; do rm -f $f; echo broken > $f; done; " + convert + archived))
        .isEqualTo("id,a\n1,x\n0\n");
  }

  @Test
  void sourcesAndJavadocAreBuiltAndJavadocShowsOnlyTheApi() throws IOException {
    assertThat(entries("avrojoin-*-sources.jar")).contains("io/github/avrojoin/AvroJoin.java");
    assertThat(entries("avrojoin-*-javadoc.jar"))
        .contains("io/github/avrojoin/AvroJoin.html", "io/github/avrojoin/spec/Table.html")
        .noneMatch(name -> name.contains("/command/"));
  }

  private static List<String> entries(String jar) throws IOException {
    try (ZipFile zip = new ZipFile(Shell.built(jar).toFile())) {
      return zip.stream().map(ZipEntry::getName).toList();
    }
  }
}
