package io.github.avrojoin.storage.format.excel;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.storage.format.Describer;
import io.github.avrojoin.storage.format.InputFile;
import io.github.avrojoin.storage.format.ReadContext;
import io.github.avrojoin.storage.format.RowFault;
import io.github.avrojoin.storage.format.Unpacking;
import io.github.avrojoin.storage.format.ZipArchive;
import io.github.avrojoin.storage.format.text.TextFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.fs.FSDataInputStream;

/** Chooses the sheets of each workbook, and has each described as a file of text. */
final class WorkbookDescriber implements Describer {
  private static final String ALL_SHEETS = "*";

  private final ReadContext context;
  private final Optional<String> wanted;
  private final Map<InputFile, Sheet> sheets = new HashMap<>();
  private final Describer text;

  WorkbookDescriber(ReadContext context, Optional<String> wanted) {
    this.context = context;
    this.wanted = wanted;
    text =
        TextFormat.describer(
            context, (file, in) -> Objects.requireNonNull(sheets.get(file)), false);
  }

  @Override
  public boolean looksInParallel() {
    return false;
  }

  @Override
  public Runnable look(InputFile file, FSDataInputStream in) throws IOException {
    List<Runnable> steps = new ArrayList<>();
    for (Sheet sheet : survey(file, in)) {
      InputFile part =
          readsAll()
              ? new InputFile(
                  file.name() + "[" + sheet.name() + "]",
                  file.path(),
                  file.version(),
                  file.partition())
              : file;
      for (Range totals : sheet.totals()) {
        context
            .feedback()
            .notice(
                Message.of(
                    "{}: passed over row {}, the totals row of a table. {} with 0 keeps it.",
                    Display.visible(part.name()),
                    totals.top(),
                    context.valueFormat().option("skip-footer")));
      }
      sheets.put(part, sheet);
      steps.add(text.look(part, in));
    }
    return () -> steps.forEach(Runnable::run);
  }

  private boolean readsAll() {
    return wanted.equals(Optional.of(ALL_SHEETS));
  }

  private List<Sheet> survey(InputFile file, FSDataInputStream in) {
    try {
      Workbook book = new Workbook(new ZipArchive(in, file.version().length()));
      List<Sheet> found = new ArrayList<>();
      for (String name : choose(book, Display.visible(file.name()))) {
        found.add(Sheet.survey(book, name, context.options(), context.valueFormat()));
      }
      return found;
    } catch (IOException e) {
      throw new RowFault(file.name(), 0, 0, Unpacking.explain("Excel", e));
    }
  }

  private List<String> choose(Workbook book, String file) throws IOException {
    List<String> names = book.sheetNames();
    if (wanted.isPresent() && !readsAll()) {
      int found = Names.find(wanted.get(), names);
      if (found < 0) {
        throw Problem.invalid(
            file
                + " has no sheet "
                + Display.quote(wanted.get())
                + ". It has "
                + Display.list(names)
                + ".");
      }
      return List.of(names.get(found));
    }
    List<String> filled = new ArrayList<>();
    for (String name : names) {
      if (!book.isHidden(name) && book.hasCells(name)) {
        filled.add(name);
      }
    }
    Message option = context.valueFormat().option("sheet");
    if (filled.size() > 1 && !readsAll()) {
      throw Problem.invalid(
          Message.of(
              "{} has cells in the sheets {}. Choose one with {}, or give '*' to read them all as"
                  + " one table.",
              file,
              Display.list(filled),
              option));
    }
    List<String> hidden = names.stream().filter(book::isHidden).toList();
    if (filled.isEmpty() && !hidden.isEmpty()) {
      context
          .feedback()
          .notice(
              Message.of(
                  "{} has no cells in a visible sheet. {} can name a hidden one: {}.",
                  file,
                  option,
                  Display.list(hidden)));
    }
    return filled;
  }

  @Override
  public Description finish() {
    return text.finish();
  }
}
