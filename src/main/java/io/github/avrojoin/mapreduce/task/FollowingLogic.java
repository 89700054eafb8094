package io.github.avrojoin.mapreduce.task;

import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.mapreduce.shuffle.PageSender;
import io.github.avrojoin.mapreduce.shuffle.ShuffleWriter;
import io.github.avrojoin.operator.sort.Spill;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.storage.output.ResultPipe;
import java.io.IOException;
import java.util.function.IntSupplier;

/**
 * A logic whose mappers take rows as they come and only send to the reducers. On one machine, the
 * tasks of the job before it can run its map side on the rows that they make.
 */
public interface FollowingLogic extends TaskLogic {
  /**
   * What a map side works with.
   *
   * @param split gives the place of the current split
   */
  record Context(ShuffleWriter shuffle, Spill spill, TaskStats stats, IntSupplier split) {
    public PageSender sender(int section, int partitions, int reducers) {
      return new PageSender(shuffle, spill.budget(), Side.LEFT, section, partitions, reducers);
    }
  }

  ResultPipe.Inlet mapSide(Context context);

  @Override
  default void map(Task task) throws IOException {
    ResultPipe.Inlet side =
        mapSide(new Context(task.shuffle(), task.spill(), task.stats(), task::index));
    task.scan(side);
    side.finish();
  }
}
