package io.github.avrojoin.command;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.operator.match.SplicedRows;
import io.github.avrojoin.planner.Binder;
import io.github.avrojoin.planner.Stage;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.storage.format.CellRuns;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.TextStyle;
import io.github.avrojoin.storage.format.WriteSpec;
import io.github.avrojoin.storage.output.Channel;
import io.github.avrojoin.storage.table.OpenTable;
import io.github.avrojoin.storage.table.SourceTable;
import io.github.avrojoin.storage.table.TableScan;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/**
 * Finds the columns that a plan only passes from text to text, and has them read as runs of cells.
 */
final class TextPassage {
  private TextPassage() {}

  /**
   * The plan's tables with such runs; empty if it does anything to its rows but join them whole.
   */
  static Optional<List<OpenTable>> of(Join request, CheckedPlan plan) {
    Map<String, Channel> channels = plan.root().channels();
    Channel result = requireNonNull(channels.get(Channel.RESULT));
    WriteSpec format = result.format();
    boolean onlyText =
        format.format().delimiter().isPresent()
            && format.lines() == null
            && result.partitionBy().isEmpty()
            && Set.of(Channel.RESULT, Channel.REJECTS).containsAll(channels.keySet());
    boolean whole =
        request.select().isEmpty()
            && request.drop().isEmpty()
            && !Binder.readsUntypedValues(request)
            && plan.root().all().stream()
                .allMatch(
                    stage ->
                        stage instanceof Stage.Scan
                            || stage instanceof Stage.Write
                            || (stage instanceof Stage.Join join
                                && join.spec().rows() instanceof SplicedRows))
            && plan.tables().stream().allMatch(table -> table.request().prefix().isEmpty());
    if (!onlyText || !whole) {
      return Optional.empty();
    }
    Set<String> keys =
        plan.root().joins().stream()
            .flatMap(join -> Stream.of(join.spec().left(), join.spec().right()))
            .flatMap(
                side ->
                    side.key().columns().stream()
                        .map(
                            key ->
                                Column.of(side.input().getFields().get(key.path().get(0))).name()))
            .collect(Collectors.toSet());
    // A name that two tables share gets a suffix, which must go on avoiding the names that start
    // alike.
    Set<String> names = new HashSet<>();
    List<String> shared =
        plan.tables().stream()
            .flatMap(table -> Column.names(table.source().columns()).stream())
            .filter(name -> !names.add(name))
            .toList();
    names.removeIf(name -> keys.contains(name) || shared.stream().anyMatch(name::startsWith));
    return Optional.of(
        plan.tables().stream()
            .map(table -> table.withSource(fused(table.source(), names, format.style())))
            .toList());
  }

  private static SourceTable fused(SourceTable table, Set<String> unnamed, TextStyle style) {
    Set<String> passing = new HashSet<>(table.scan().untyped());
    passing.retainAll(unnamed);
    Schema fused = CellRuns.fuse(table.schema(), passing);
    List<DataFile> files =
        table.files().stream()
            .flatMap(
                file ->
                    file
                        .layout()
                        .withCellRuns(table.schema(), fused, style)
                        .map(file::with)
                        .stream())
            .toList();
    return files.isEmpty() || files.size() < table.files().size()
        ? table
        : table
            .withFiles(files)
            .withScan(new TableScan(fused, table.scan().untyped(), table.scan().valueFormat()));
  }
}
