package io.github.avrojoin.storage.table;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.format.DataFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * The column that says which file or sheet each row is from. It has one value for a file, as a
 * folder's column has.
 */
final class SourceColumn {
  private final Table table;
  private final String name;
  private final List<Path> paths;

  private SourceColumn(Table table, String name, List<Path> paths) {
    this.table = table;
    this.name = name;
    this.paths = paths;
  }

  /**
   * The table with that column, if its request has one. {@code paths} are those that lead to its
   * files.
   */
  static SourceTable addTo(SourceTable source, Table table, List<Path> paths) {
    return table
        .sourceColumn()
        .map(name -> new SourceColumn(table, name, paths).addTo(source))
        .orElse(source);
  }

  private SourceTable addTo(SourceTable source) {
    List<Column> columns = new ArrayList<>(source.columns());
    if (name.isEmpty()
        || columns.stream()
            .anyMatch(
                column ->
                    column.name().equalsIgnoreCase(name)
                        || column.field().aliases().contains(name))) {
      throw Problem.invalid(
              Message.of(
                  "--source-column needs a name that no column of {} has, not {}.",
                  Display.visible(source.name()),
                  Display.quote(name)))
          .within("source-column");
    }
    columns.add(Column.of(name, Types.STRING));
    boolean bySheet = source.format().takes("sheet") && table.sheet().equals(Optional.of("*"));
    String folder = commonFolder(source.files());
    TableScan scan = source.scan();
    return source
        .withScan(
            new TableScan(Records.like(scan.schema(), columns), scan.untyped(), scan.valueFormat()))
        .withFiles(
            source.files().stream()
                .map(
                    file ->
                        file.withConstant(
                            name, bySheet ? sheetOf(file, folder) : relative(file, folder)))
                .toList());
  }

  /**
   * The deepest folder that holds all the table's paths, with a slash after it. A file or a glob
   * holds no file, and so is passed. Empty if there is none.
   */
  private String commonFolder(List<DataFile> files) {

    Path folder = paths.isEmpty() ? null : paths.get(0);
    for (; folder != null; folder = folder.getParent()) {
      String start = withSlash(folder);
      if (paths.stream().allMatch(path -> withSlash(path).startsWith(start))
          && files.stream().anyMatch(file -> file.path().toString().startsWith(start))) {
        return start;
      }
    }
    return "";
  }

  private static String withSlash(Path folder) {
    return folder.isRoot() ? folder.toString() : folder + "/";
  }

  private static String relative(DataFile file, String folder) {
    String path = file.path().toString();
    return folder.isEmpty() || !path.startsWith(folder)
        ? file.name()
        : path.substring(folder.length());
  }

  /** A sheet's file is named book.xlsx[Sheet], and Excel allows no bracket in a sheet's name. */
  private String sheetOf(DataFile file, String folder) {
    String bracketed = file.name().substring(file.name().lastIndexOf('['));
    return paths.isEmpty() || paths.equals(List.of(file.path()))
        ? bracketed.substring(1, bracketed.length() - 1)
        : relative(file, folder) + bracketed;
  }
}
