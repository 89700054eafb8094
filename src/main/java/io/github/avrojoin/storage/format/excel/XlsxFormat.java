package io.github.avrojoin.storage.format.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.storage.format.BatchWriter;
import io.github.avrojoin.storage.format.CombinedFile;
import io.github.avrojoin.storage.format.WritableFormat;
import io.github.avrojoin.storage.format.WriteSpec;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** Writes workbooks of one sheet. */
public final class XlsxFormat implements WritableFormat {
  @Override
  public String name() {
    return "xlsx";
  }

  @Override
  public boolean hasSchemaAndCodec() {
    return false;
  }

  @Override
  public void check(WriteSpec spec) {
    if (spec.schema().getFields().size() > SheetRows.MOST_COLUMNS) {
      throw Problem.invalid(
          "A sheet holds at most " + Display.number(SheetRows.MOST_COLUMNS) + " columns.");
    }
  }

  @Override
  public BatchWriter writer(OutputStream out, WriteSpec spec) throws IOException {
    return new SheetWriter(out, spec.schema());
  }

  @Override
  public void combine(WriteSpec spec, CombinedFile target) throws IOException {

    try (SheetWriter sheet =
        new SheetWriter(CloseShieldOutputStream.wrap(target.stream()), spec.schema())) {
      while (target.hasNext()) {
        try (InputStream in = target.next().open()) {
          ZipInputStream zip = new ZipInputStream(in);
          ZipEntry entry = zip.getNextEntry();
          while (entry != null && !entry.getName().equals(SheetWriter.SHEET)) {
            entry = zip.getNextEntry();
          }
          sheet.append(new BufferedReader(new InputStreamReader(zip, UTF_8)));
        }
      }
    }
  }
}
