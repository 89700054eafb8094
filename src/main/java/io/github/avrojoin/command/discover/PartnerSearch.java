package io.github.avrojoin.command.discover;

import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.key.KeyEncoder;
import io.github.avrojoin.data.key.KeyHashes;
import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.table.OpenTable;
import io.github.avrojoin.storage.table.Sampler;
import io.github.avrojoin.storage.table.SourceTable;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;

/** Looks for a few keys in a table, of which it reads only the key's columns. */
public final class PartnerSearch {
  private PartnerSearch() {}

  /** Whether the table has most of the keys. Of a large one only a part is read. */
  public static boolean findsMost(
      List<Key> keys, OpenTable table, KeySpec key, Configuration conf) {
    KeyHashes wanted = new KeyHashes(Long.MAX_VALUE);
    keys.forEach(each -> wanted.add(Hashes.of(each.slice())));
    List<Integer> read =
        key.columns().stream().map(column -> column.path().get(0)).distinct().sorted().toList();
    SourceTable source = Stage.reading(table, read, List.of()).asTable().orElseThrow();
    Set<Long> found = ConcurrentHashMap.newKeySet();
    Sampler.scan(
        source,
        KeyFinder.MOST_SCANNED_BYTES,
        conf,
        RejectSink.DISCARD,
        () -> {
          KeyEncoder encoder = KeyEncoder.onTrial(source.scan().output(), key.moved(read::indexOf));
          return rows -> collect(encoder.encode(rows), wanted, found);
        });
    return 2 * found.size() > keys.size();
  }

  private static void collect(Keys keys, KeyHashes wanted, Set<Long> found) {
    long[] hashes = keys.hashes();
    for (int row = 0; row < keys.size(); row++) {
      if (wanted.contains(hashes[row])) {
        found.add(hashes[row]);
      }
    }
  }
}
