package io.github.avrojoin.strategy;

import io.github.avrojoin.format.DataFile;
import io.github.avrojoin.job.Piece;
import io.github.avrojoin.job.Yield;
import io.github.avrojoin.match.JoinRules;
import io.github.avrojoin.match.Side;
import io.github.avrojoin.table.Buckets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Reads two tables that are sorted in buckets by their keys side by side: no shuffle, and little
 * memory. A task takes one bucket of the table that has fewer, with all those of the other that can
 * hold its keys.
 */
final class MergeStrategy implements JoinStrategy {
  @Override
  public Yield run(Pass pass) throws IOException {
    JoinRules rules = pass.first().rules();
    int tasks =
        Math.min(pass.table(Side.LEFT).files().size(), pass.table(Side.RIGHT).files().size());
    List<List<Piece>> splits = Stream.<List<Piece>>generate(ArrayList::new).limit(tasks).toList();
    for (Side side : Side.values()) {
      List<DataFile> buckets = Buckets.of(pass.table(side)).orElseThrow().files();
      for (int bucket = 0; bucket < buckets.size(); bucket++) {
        splits
            .get(bucket % tasks)
            .add(new Piece(Pass.input(rules, side), buckets.get(bucket).whole()));
      }
    }
    return pass.runner()
        .run(pass.job("merge", new MergeWork(rules, pass.first().built())).splitAs(splits));
  }
}
