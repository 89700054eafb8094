package io.github.avrojoin.storage.format;

import io.github.avrojoin.data.row.Names;
import java.util.List;
import java.util.function.Consumer;

/**
 * The table of which an output is a new version.
 *
 * @param changed the columns that may have other values now, as the request spells them
 * @param lost is told of each thing that the new version cannot keep, and may refuse it
 */
public record Original(List<DataFile> files, List<String> changed, Consumer<String> lost) {
  public boolean changes(String column) {
    return Names.find(column, changed) >= 0;
  }
}
