package io.github.avrojoin.writing;

import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class SpreadsheetTextTest extends Sandbox {
  @Test
  void aByteOrderMarkKeepsTextFromBecomingAFormulaUnlessThatIsUndone() throws IOException {
    write("l.csv", "id,s,t", "1,=1+2,-5");
    write("r.csv", "id,u", "1,@a");
    String join = "join @l.csv @r.csv --on id ";
    run(join + "--output-bom").prints("\uFEFFid,s,t,u", "1,'=1+2,-5,'@a");
    run(join + "--output-bom --no-spreadsheet-safe").prints("\uFEFFid,s,t,u", "1,=1+2,-5,@a");
    run(join).prints("id,s,t,u", "1,=1+2,-5,@a");
  }
}
