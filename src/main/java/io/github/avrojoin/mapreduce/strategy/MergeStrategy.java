package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.mapreduce.job.JobResult;
import io.github.avrojoin.mapreduce.task.InputSlice;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.table.Buckets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Reads two tables that are sorted by their keys side by side: no shuffle, and little memory. A
 * group is a range of keys or, with buckets, it is one bucket of the table that has fewer, with all
 * those of the other that can hold its keys.
 */
final class MergeStrategy implements JoinStrategy {
  @Override
  public JobResult run(JoinPass pass) throws IOException {
    JoinSpec spec = pass.first().spec();
    if (!pass.first().ranges().isEmpty()) {
      RangeLogic ranges =
          new RangeLogic(
              spec,
              pass.first().buildSide(),
              pass.first().ranges(),
              pass.runner().capacity().rangeBudget());
      return pass.runner().run(pass.job("merge", ranges).inGroups(ranges.groups()));
    }
    int count =
        Math.min(pass.table(Side.LEFT).files().size(), pass.table(Side.RIGHT).files().size());
    List<List<InputSlice>> groups =
        Stream.<List<InputSlice>>generate(ArrayList::new).limit(count).toList();
    for (Side side : Side.values()) {
      for (DataFile bucket : Buckets.of(pass.table(side)).orElseThrow().files()) {
        groups
            .get(MergeLogic.groupOf(bucket, count))
            .add(new InputSlice(JoinPass.input(spec, side), bucket.whole()));
      }
    }
    TaskLogic logic = new MergeLogic(spec, pass.first().buildSide(), count);
    return pass.runner().run(pass.job("merge", logic).inGroups(groups));
  }
}
