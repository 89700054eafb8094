package io.github.avrojoin.writing;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.cli.InProcess;
import io.github.avrojoin.testing.AvroFiles;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PartitionsTest extends Sandbox {
  @Test
  void morePartitionsThanOpenFilesAllComeBack() throws IOException {
    String[] rows =
        IntStream.range(0, 600).mapToObj(i -> i + ",p" + i % 200).toArray(String[]::new);
    write("t.csv", "id,part", String.join("\n", rows));

    run("convert @t.csv -o @out --partition-by part -D avrojoin.task.bytes=1").succeeds();

    assertThat(list("out")).filteredOn(name -> name.startsWith("part=")).hasSize(200);
    run("convert @out").prints("id,part", rows);
  }

  @Test
  void noValueEscapesItsFolder() throws IOException {
    String[] rows = {"1,../../up", "2,a/b", "3,", "4,50%", "5,x=y", "6,名 称", "7,a:b*[c]"};
    write("t.csv", "id,part", String.join("\n", rows));

    run("convert @t.csv -o @deep/out --partition-by part").succeeds();

    assertThat(AvroFiles.files(folder))
        .hasSize(rows.length)
        .allMatch(file -> file.getParent().getParent().equals(path("deep/out")));
    assertThat(list("deep/out")).contains("part=a%2Fb", "part=__HIVE_DEFAULT_PARTITION__");
    run("convert @deep/out").prints("id,part", rows);
  }

  @Test
  void overwritingReplacesOnlyThePartitionsWritten() throws IOException {
    run("convert - -o @out --partition-by day", "id,day\n1,mon\n2,tue\n").succeeds();

    run("convert - -o @out --partition-by day --overwrite", "id,day\n3,tue\n4,wed\n").succeeds();

    run("convert @out").prints("id,day", "1,mon", "3,tue", "4,wed");
  }

  @Test
  void anEmptyStringStopsTheJobSinceItWouldReadBackAsNull() throws IOException {
    write("t.jsonl", "{\"id\":1,\"s\":null}", "{\"id\":2,\"s\":\"\"}", "{\"id\":3,\"s\":\"x\"}");
    run("convert @t.jsonl -o @out --partition-by s").fails(1, "s=nullif(s, '')");
    assertThat(path("out")).doesNotExist();
    List<String> call = new ArrayList<>(words("convert @t.jsonl -o @out --partition-by s --add"));
    call.add("s=nullif(s, '')");
    InProcess.run(call, new byte[0]).succeeds();
    run("convert @out --output-null NULL").prints("id,s", "1,NULL", "2,NULL", "3,x");
  }
}
