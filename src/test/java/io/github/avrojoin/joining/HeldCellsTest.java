package io.github.avrojoin.joining;

import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A broadcast table's rows are held as the cells that a text result has for them. */
class HeldCellsTest extends Sandbox {
  @BeforeEach
  void writeTables() throws IOException {
    write("l.csv", "k,a", "1,x", "2,y", "1,z", "3,");
    write(
        "r.jsonl",
        "{\"k\": 1, \"b\": \"p;q\", \"c\": 1.5}",
        "{\"k\": 3, \"b\": \"NULL\", \"c\": null}");
  }

  @Test
  void inTheResultsOwnStyleAndOrder() {
    run("join @l.csv @r.jsonl --on k --type left --select c,b,a --output-delimiter ; --output-null"
            + " NULL")
        .prints("c;b;a", "1.5;\"p;q\";x", "NULL;NULL;y", "1.5;\"p;q\";z", "NULL;\"NULL\";NULL");
  }

  @Test
  void aRowOfNullsIsNoBlankLine() {
    run("join @l.csv @r.jsonl --on k --type left --select c")
        .prints("c", "1.5", "\"\"", "1.5", "\"\"");
    run("join @l.csv @r.jsonl --on k --select a,c").prints("a,c", "x,1.5", "z,1.5", ",\"\"");
  }

  @Test
  void cellsThatOthersPartOrAFilterReadsAreDecoded() {
    run("join @l.csv @r.jsonl --on k --select b,a,c")
        .prints("b,a,c", "p;q,x,1.5", "p;q,z,1.5", "NULL,,");
    run(List.of(
            "join",
            path("l.csv").toString(),
            path("r.jsonl").toString(),
            "--on",
            "k",
            "--select",
            "a,b",
            "--filter",
            "a || b = 'xp;q'"))
        .prints("a,b", "x,p;q");
  }
}
