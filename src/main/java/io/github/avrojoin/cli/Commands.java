package io.github.avrojoin.cli;

import io.github.avrojoin.AvroJoin;
import io.github.avrojoin.cli.example.ExampleFiles;
import io.github.avrojoin.cli.example.Orders;
import io.github.avrojoin.cli.example.Students;
import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.display.Suggestions;
import io.github.avrojoin.common.option.Option;
import io.github.avrojoin.common.option.OptionTable;
import io.github.avrojoin.spec.Diff;
import io.github.avrojoin.spec.InvalidRequestException;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.KeyCandidate;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.spec.Upsert;
import io.github.avrojoin.spec.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** Turns a call into a request, and runs it. */
final class Commands {
  private final Call call;
  private final Configuration conf;
  private final Terminal terminal;
  private final AvroJoin avroJoin;

  /** The local files that the call itself is read from. */
  private final List<String> sources = new ArrayList<>();

  Commands(Call call, Configuration conf, Terminal terminal, List<String> confFiles) {
    sources.addAll(confFiles);
    sources.addAll(call.sourceFiles());
    this.call = call;
    this.conf = conf;
    this.terminal = terminal;
    // The examples are there to show Hadoop's jobs.
    if (call.command().equals("example")) {
      conf.setIfUnset("avrojoin.hadoop.jobs", "true");
    }
    avroJoin = AvroJoin.using(conf).withListener(terminal);
  }

  void run() {
    switch (call.command()) {
      case "join" -> join(twoTables(), output());
      case "convert" -> terminal.summarize(avroJoin.convert(conversion(), output()));
      case "diff" ->
          terminal.summarize(
              avroJoin.diff(
                  Option.apply(
                      Diff.of(side(0), matchingStep()), OptionTable.COMPARING, call::given),
                  output()));
      case "upsert" ->
          terminal.summarize(
              avroJoin.upsert(
                  Option.apply(
                      Upsert.of(side(0), matchingStep()), OptionTable.UPSERTING, call::given),
                  output()));
      case "keys" -> keys();
      case "inspect" ->
          terminal.print(
              call.has("--profile")
                  ? avroJoin.profile(onlyTable())
                  : avroJoin.inspect(onlyTable()));
      case "run" -> runJob();
      default -> runExample();
    }
  }

  private void join(Join join, Output output) {
    if (call.has("--explain")) {
      terminal.print(avroJoin.explain(join, output));
    } else {
      terminal.summarize(avroJoin.join(join, output));
    }
  }

  private Join twoTables() {
    return Option.apply(
        Join.from(side(0)).join(Option.apply(JoinStep.of(side(1)), OptionTable.STEP, call::given)),
        OptionTable.SHAPING,
        call::given);
  }

  private JoinStep matchingStep() {
    return Option.apply(
        Option.apply(JoinStep.of(side(1)), OptionTable.MATCHING, call::given),
        OptionTable.PLANNING,
        call::given);
  }

  private void keys() {
    String format = call.value("--format").orElse("table").toLowerCase(Locale.ROOT);
    if (!format.matches("table|csv")) {
      throw new InvalidRequestException(
          "--format is table or csv, not " + Display.quote(format) + ".");
    }
    List<KeyCandidate> candidates = avroJoin.keys(side(0), side(1));
    terminal.print(format.equals("csv") ? KeyTable.csv(candidates) : KeyTable.aligned(candidates));
    if (candidates.isEmpty()) {
      terminal.notice("No columns of the two tables share enough values to be a key.");
    } else if (candidates.get(0).estimated()) {
      terminal.notice("The percentages and the cardinality are estimates from a sample.");
    }
  }

  private Table side(int operand) {
    String side = Syntax.SIDES.get(operand);
    Table read =
        Option.apply(
            table(operand), OptionTable.READING, declared -> call.givenFor(side, declared));
    return Option.apply(
        Option.apply(read, OptionTable.UNNESTING, call::given),
        OptionTable.ONE_SIDED,
        declared -> call.given(declared, side));
  }

  private Join conversion() {
    Table read = Option.apply(onlyTable(), OptionTable.CONVERTING, call::given);
    Join table = Join.from(Option.apply(read, OptionTable.UNNESTING, call::given));
    return Option.apply(
        Option.apply(table, OptionTable.DEDUPLICATING, call::given),
        OptionTable.SHAPING,
        call::given);
  }

  private Table onlyTable() {
    return Option.apply(table(0), OptionTable.READING, call::given);
  }

  private Table table(int operand) {
    List<String> paths = call.operands(operand);
    if (paths.size() > 1 && paths.contains("-")) {
      throw new InvalidRequestException("- is stdin, and must be its table's only path.");
    }
    return paths.contains("-")
        ? Table.of(terminal.stdin())
        : Table.at(paths.toArray(String[]::new));
  }

  private Output output() {
    if (call.has("--in-place") && call.has("-o")) {
      throw new InvalidRequestException("--in-place and -o do not go together.");
    }
    Output place =
        call.has("--in-place")
            ? Output.inPlace().withStream(terminal.stdout())
            : OptionTable.at(call.value("-o"), terminal.stdout());
    return sparingSources(OptionTable.output(place, call::given));
  }

  private Output sparingSources(Output output) {
    for (String file : sources) {
      output = output.withProtectedFile(file);
    }
    return output;
  }

  private void runJob() {
    JobFile job =
        new JobFile(call.operand(0).orElseThrow(), call.pairs("--param"), terminal.stdin());
    try {
      Join join = job.join();
      Optional<String> own = job.output();
      Output output =
          OptionTable.output(
              OptionTable.at(call.value("-o").or(() -> own), terminal.stdout()),
              declared -> {
                Optional<List<String>> inFile = job.given(declared);
                return call.given(declared).or(() -> inFile);
              });
      job.requireAllParametersUsed();
      sources.addAll(job.sources());
      join(join, sparingSources(output));
    } catch (InvalidRequestException e) {
      throw job.locate(e);
    }
  }

  private void runExample() {
    String name = call.operand(0).orElseThrow();
    List<String> known = List.of("orders", "students");
    if (!known.contains(name)) {
      throw new InvalidRequestException(
          "The examples are orders and students, not "
              + Display.quote(name)
              + "."
              + Suggestions.didYouMean(name, known));
    }
    Output output = output();
    try (Workspace workspace =
        avroJoin.workspace(output, call.operand(1).stream().toArray(String[]::new))) {
      ExampleFiles files = new ExampleFiles(name, call.operand(1), output, workspace, conf);
      Report report =
          name.equals("orders") ? Orders.run(avroJoin, files) : Students.run(avroJoin, files);
      workspace.publish();
      terminal.summarize(report);
    }
  }
}
