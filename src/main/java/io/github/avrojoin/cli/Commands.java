package io.github.avrojoin.cli;

import io.github.avrojoin.AvroJoin;
import io.github.avrojoin.display.Display;
import io.github.avrojoin.display.Suggestions;
import io.github.avrojoin.example.ExampleFiles;
import io.github.avrojoin.example.Orders;
import io.github.avrojoin.example.Students;
import io.github.avrojoin.option.Option;
import io.github.avrojoin.option.OptionTable;
import io.github.avrojoin.spec.InvalidRequestException;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.spec.Workspace;
import java.util.ArrayList;
import java.util.List;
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
    avroJoin = AvroJoin.using(conf).withListener(terminal);
  }

  void run() {
    switch (call.command()) {
      case "join" -> join(twoTables(), output());
      case "convert" ->
          terminal.summarize(
              avroJoin.convert(
                  Option.apply(onlyTable(), OptionTable.CONVERTING, call::given), output()));
      case "inspect" -> terminal.print(avroJoin.inspect(onlyTable()));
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
    Table left =
        Option.apply(
            table(0),
            OptionTable.READING,
            declared -> call.givenFor(Syntax.SIDES.get(0), declared));
    Table right =
        Option.apply(
            table(1),
            OptionTable.READING,
            declared -> call.givenFor(Syntax.SIDES.get(1), declared));
    return Option.apply(
        Join.from(left).join(Option.apply(JoinStep.of(right), OptionTable.STEP, call::given)),
        OptionTable.COLUMNS,
        call::given);
  }

  private Table onlyTable() {
    return Option.apply(table(0), OptionTable.READING, call::given);
  }

  private Table table(int operand) {
    String path = call.operand(operand).orElseThrow();
    return path.equals("-") ? Table.of(terminal.stdin()) : Table.at(path);
  }

  private Output output() {
    return sparingSources(OptionTable.output(call.value("-o"), terminal.stdout(), call::given));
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
              call.value("-o").or(() -> own),
              terminal.stdout(),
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
