package io.github.avrojoin.mapreduce.job;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.InParallel;
import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.mapreduce.shuffle.ShuffleWriter;
import io.github.avrojoin.mapreduce.task.InputSlice;
import io.github.avrojoin.mapreduce.task.JobSpec;
import io.github.avrojoin.mapreduce.task.JobState;
import io.github.avrojoin.mapreduce.task.Split;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.mapreduce.task.TaskFailure;
import io.github.avrojoin.mapreduce.task.TaskHost;
import io.github.avrojoin.mapreduce.task.TaskResult;
import io.github.avrojoin.operator.sort.PartitionedSorter;
import io.github.avrojoin.operator.sort.SortedCursor;
import io.github.avrojoin.operator.sort.Spill;
import io.github.avrojoin.operator.sort.SpillFiles;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.planner.physical.Capacity;
import io.github.avrojoin.storage.format.FilePart;
import io.github.avrojoin.storage.format.WriteSpec;
import io.github.avrojoin.storage.output.Channel;
import io.github.avrojoin.storage.output.OutputFile;
import io.github.avrojoin.storage.output.PartQueue;
import io.github.avrojoin.storage.output.TaskOutputs;
import io.github.avrojoin.storage.publish.Combination;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * One job on the threads of this process. The caller's thread follows it, and writes the result if
 * that is one file.
 */
final class ThreadJob {
  /**
   * A shuffle or a result that is larger goes to disk, which costs little beside the rows
   * themselves.
   */
  private static final long MOST_HELD_BYTES = 96 << 20;

  private final JobRequest request;
  private final JobRunner.Environment environment;
  private final Path folder;
  private final List<List<InputSlice>> splits;
  private final JobSpec spec;
  private final JobState state;
  private final int mappers;
  private final @Nullable PartQueue resultParts;
  private final List<PartitionedSorter> sent = new ArrayList<>();
  private final List<SpillFiles> spillFiles = new ArrayList<>();
  private final Queue<TaskResult> results = new ConcurrentLinkedQueue<>();
  private final AtomicInteger nextSplit;
  private final AtomicInteger nextReducer = new AtomicInteger();
  private final AtomicLong bytesRead = new AtomicLong();
  private final long bytes;
  private final CountDownLatch mapping;
  private final CountDownLatch working;

  ThreadJob(
      JobRequest request,
      Path folder,
      List<List<InputSlice>> splits,
      JobRunner.Environment environment) {
    this.request = request;
    this.folder = folder;
    this.splits = splits;
    this.environment = environment;
    spec = request.spec(folder, request.sideFiles, environment);
    state = JobState.of(spec.folder());
    int slots = environment.capacity().slots();
    mappers = Math.min(slots, splits.size());
    nextSplit = new AtomicInteger(mappers);
    mapping = new CountDownLatch(mappers);
    working = new CountDownLatch(Math.min(slots, Math.max(mappers, request.reducers)));
    bytes = splits.stream().flatMap(List::stream).mapToLong(input -> input.slice().length()).sum();
    long budget = heldBytes(environment.capacity());
    for (int mapper = 0; mapper < mappers; mapper++) {
      spillFiles.add(spec.spillFiles());
      sent.add(
          new PartitionedSorter(
              request.reducers,
              new Spill(spillFiles.get(mapper), budget, state::requireNotStopped)));
    }
    resultParts =
        request.sink.writesOneFile()
            ? new PartQueue(
                partNames(), slots * budget / 2, folder, environment.conf(), this::follow)
            : null;
  }

  /** What one task may keep in memory for those after it. */
  static long heldBytes(Capacity capacity) {
    return Math.min(MOST_HELD_BYTES, capacity.taskBudget());
  }

  private List<String> partNames() {
    List<String> names = new ArrayList<>();
    for (int split = 0; split < splits.size(); split++) {
      names.add(TaskOutputs.taskName(true, split));
    }
    for (int reducer = 0; reducer < request.reducers; reducer++) {
      names.add(TaskOutputs.taskName(false, reducer));
    }
    return names;
  }

  boolean hasEnded() {
    return working.getCount() == 0;
  }

  TaskRunner.Outcome run() throws IOException {
    UnaryOperator<Runnable> asCaller = InParallel.asCaller(request.paths(folder));
    List<Thread> workers = new ArrayList<>();
    for (int worker = (int) working.getCount() - 1; worker >= 0; worker--) {
      int number = worker;
      workers.add(new Thread(asCaller.apply(() -> work(number)), "avrojoin task " + number));
    }
    workers.forEach(Thread::start);
    try {
      follow();
      if (resultParts != null) {
        combine(resultParts);
      }
      while (!working.await(20, TimeUnit.MILLISECONDS)) {
        follow();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (CancellationException e) {
      // A task has failed, or the run was stopped. Both are told below.
    } finally {
      state.stop();
      if (environment.isStopped()) {
        // A task that waits for a file system would not see that it is to stop.
        workers.forEach(Thread::interrupt);
      }
      awaitUninterruptibly(working);
      spillFiles.forEach(SpillFiles::close);
    }
    environment.requireNotStopped();
    if (request.source != null) {
      results.addAll(request.source.results(spec.folder()));
    }
    return new TaskRunner.Outcome(List.copyOf(results), state.failure().orElse(null));
  }

  private void follow() {
    if (environment.isStopped()) {
      state.stop();
    }
    state.requireNotStopped();
    double mapShare = request.reducers == 0 ? 1 : request.logic.mapShare();
    double reduced = Math.max(0, results.size() - mappers) / (request.reducers + Double.MIN_NORMAL);
    environment
        .feedback()
        .progress(
            request.name,
            mapShare * Math.min(1, bytesRead.get() / (bytes + 1.0))
                + (1 - mapShare) * Math.min(1, reduced));
  }

  /**
   * Writes the parts of the result into one file while the tasks make them, and reports that as a
   * task would.
   */
  private void combine(PartQueue parts) {
    try {
      Deque<FilePart> first = new ArrayDeque<>();
      Optional.ofNullable(parts.next()).ifPresent(first::add);
      if (first.isEmpty()) {
        return;
      }
      WriteSpec format = request.sink.result().format();
      String name = "part-" + TaskOutputs.taskName(true, 0) + format.extension();
      WorkFile file =
          Combination.intoFile(
              () -> first.isEmpty() ? parts.next() : first.remove(),
              format,
              FileSystems.child(folder, Channel.RESULT + "/" + name),
              environment.conf());
      results.add(
          new TaskResult(
              spec.folder(),
              "",
              Map.of(),
              List.of(new OutputFile(Channel.RESULT, name, file.version(), parts.rowsGiven())),
              0,
              new TaskStats()));
    } catch (IOException | Problem e) {
      state.fail(TaskFailure.of(e, null));
    }
  }

  private void work(int worker) {
    try {
      if (worker < mappers) {
        try {
          runTask(new Host(worker), Task.mapping());
        } finally {
          mapping.countDown();
        }
      }
      awaitUninterruptibly(mapping);
      for (int reducer;
          !state.isStopped() && (reducer = nextReducer.getAndIncrement()) < request.reducers; ) {
        List<SortedCursor> runs =
            new ArrayList<>(request.source == null ? List.of() : request.source.runsOf(reducer));
        for (PartitionedSorter mapper : sent) {
          runs.addAll(mapper.runsOf(reducer));
        }
        runTask(new Host(-1), Task.reducing(reducer, SortedCursor.merge(runs)));
      }
    } catch (Throwable e) {
      fail(() -> TaskFailure.of(e, null));
    } finally {
      working.countDown();
    }
  }

  private void runTask(Host host, Task.Body body) throws IOException {
    Task task = new Task(spec, host);
    try {
      results.add(task.run(body));
    } catch (Throwable e) {
      fail(() -> task.failure(e));
    }
  }

  /** With no memory left, describing a failure can fail too. The job must still end. */
  private void fail(Supplier<TaskFailure> failure) {
    try {
      state.fail(failure.get());
    } finally {
      state.stop();
    }
  }

  /** Tasks that were left running would go on writing after the clean-up. */
  private static void awaitUninterruptibly(CountDownLatch latch) {
    boolean interrupted = false;
    while (latch.getCount() > 0) {
      try {
        latch.await();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private final class Host implements TaskHost {
    private final int mapper;
    private boolean hasBegun;

    Host(int mapper) {
      this.mapper = mapper;
    }

    @Override
    public Configuration conf() {
      return environment.conf();
    }

    @Override
    public Path folder() {
      return folder;
    }

    @Override
    public @Nullable PartQueue resultParts() {
      return resultParts;
    }

    @Override
    public boolean sharesHeap() {
      return true;
    }

    @Override
    public @Nullable Split nextSplit(Task task) {
      int next = hasBegun ? nextSplit.getAndIncrement() : mapper;
      hasBegun = true;
      return next < splits.size() ? new Split(next, splits.get(next)) : null;
    }

    @Override
    public ShuffleWriter.Transport shuffle() {
      return sent.get(mapper)::add;
    }

    @Override
    public void advance(long more) {
      bytesRead.addAndGet(more);
    }
  }
}
