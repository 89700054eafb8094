package io.github.avrojoin.reading;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceColumnTest extends Sandbox {
  @BeforeEach
  void writeTables() throws IOException {
    write("days/mon/a.csv", "id,x", "1,p");
    write("days/tue/a.csv", "ID,y", "2,q");
    write("days/b.csv", "id", "3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "@days | 1,mon/a.csv 2,tue/a.csv 3,b.csv",
        "@days/*/a.csv | 1,mon/a.csv 2,tue/a.csv",
        "@days/mon/a.csv | 1,a.csv",
        "@days/mon/a.csv @days/tue | 1,mon/a.csv 2,tue/a.csv",
        "@days/mon/ | 1,a.csv",
        "@days/m* | 1,mon/a.csv"
      })
  void aFileIsNamedFromTheFolderThatHoldsAllPaths(String paths, String rows) {
    run("convert " + paths + " --source-column file --select id,file")
        .prints("id,file", rows.split(" "));
  }

  @Test
  void severalPathsAreOneTableByTheRulesOfAFolder() {
    run("convert @days/mon/a.csv @days/tue/a.csv @days/b.csv @days/b.csv")
        .prints("id,x,y", "1,p,", "2,,q", "3,,");
    run("convert @days/b.csv -").fails(2, "stdin");
  }

  @Test
  void itCanBeFilteredGroupedAndJoined() {
    run("convert @days --source-column file --where file=b.csv --select id").prints("id", "3");
    run("convert @days --source-column file --group-by file --agg n=count(*) --filter 'id > 1'")
        .prints("file,n", "tue/a.csv,1", "b.csv,1");
    run("join @days @days/b.csv --on id --source-column file --select id,file,file_right")
        .prints("id,file,file_right", "3,b.csv,b.csv");
    run("convert - --source-column file", "id\n4\n").prints("id,file", "4,stdin");
  }

  @Test
  void theRowsOfAllSheetsNameTheirSheet() {
    run("convert @days/b.csv -o @books/jan.xlsx").succeeds();
    run("convert @books/jan.xlsx --sheet * --source-column from").prints("id,from", "3,Sheet1");
    run("convert @books --sheet * --source-column from").prints("id,from", "3,jan.xlsx[Sheet1]");
    run("convert @books --source-column from").prints("id,from", "3,jan.xlsx");
  }

  @Test
  void aLakeTableNamesItsDataFiles() {
    run("convert @days/mon --format delta --partition-by x -o @lake").succeeds();
    assertThat(run("convert @lake --source-column file").output())
        .matches("id,x,file\n1,p,x=p/[^/]+\\.parquet\n");
  }

  @Test
  void refusesANameThatIsTakenAndTheBaseOfAnUpsert() {
    run("convert @days --source-column file --types file=long").fails(2, "which is text");
    run("convert @days --source-column X").fails(2, "--source-column needs a name");
    run("upsert @days/b.csv @days/b.csv --on id --source-column file --in-place")
        .fails(2, "--right-source-column");
  }

  @Test
  void aFilterThatRulesOutEveryFileIsNamedInTheWarning() {
    assertThat(
            run(List.of(
                    "convert",
                    path("days").toString(),
                    "--source-column",
                    "file",
                    "--filter",
                    "file = 'none'"))
                .succeeds()
                .err())
        .contains("has no rows that the filter keeps");
  }
}
