package io.github.avrojoin.strategy;

import io.github.avrojoin.format.DataFile;
import io.github.avrojoin.job.Piece;
import io.github.avrojoin.job.Work;
import io.github.avrojoin.job.Yield;
import io.github.avrojoin.key.Side;
import io.github.avrojoin.match.JoinRules;
import io.github.avrojoin.table.Buckets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Reads two tables that are sorted in buckets by their keys side by side: no shuffle, and little
 * memory. A group is one bucket of the table that has fewer, with all those of the other that can
 * hold its keys.
 */
public final class MergeStrategy implements JoinStrategy {
  @Override
  public Yield run(Pass pass) throws IOException {
    JoinRules rules = pass.first().rules();
    int count =
        Math.min(pass.table(Side.LEFT).files().size(), pass.table(Side.RIGHT).files().size());
    List<List<Piece>> groups = Stream.<List<Piece>>generate(ArrayList::new).limit(count).toList();
    for (Side side : Side.values()) {
      for (DataFile bucket : Buckets.of(pass.table(side)).orElseThrow().files()) {
        groups
            .get(MergeWork.groupOf(bucket, count))
            .add(new Piece(Pass.input(rules, side), bucket.whole()));
      }
    }
    Work work = new MergeWork(rules, pass.first().built(), count);
    return pass.runner().run(pass.job("merge", work).inGroups(groups));
  }
}
