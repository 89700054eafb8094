package io.github.avrojoin.cli;

import io.github.avrojoin.common.option.Option;
import io.github.avrojoin.common.option.OptionTable;
import io.github.avrojoin.spec.Table;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgGroupSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * The commands, their options and their help, as picocli's model. Building it by hand spares the
 * start-up the cost of reflection.
 */
final class Syntax {
  private static final String EXIT_STATUS =
      "%nExit status: 0 done; 1 bad data or a failed job; 2 a wrong call; 3 a broken --expect or"
          + " --strict.";
  private static final String ANY_TABLE =
      "A file, folder or glob in any format, or a database's URL; - is stdin.";

  static final List<String> SIDES = List.of("left-", "right-");

  /** Whether an option, by its flag, is to be in the model. */
  private final Predicate<String> wanted;

  private Syntax(Predicate<String> wanted) {
    this.wanted = wanted;
  }

  static boolean asksForHelp(List<String> args) {
    return args.contains("--help") || args.contains("-h");
  }

  /**
   * The model that parses these arguments. There are hundreds of options, so it has only those that
   * are among them, unless they are to be listed.
   */
  static CommandLine of(List<String> args) {
    String first = args.isEmpty() ? "" : args.get(0);
    if (first.equals("completion")) {
      return new Syntax(flag -> true).model("");
    }
    Set<String> typed = new HashSet<>();
    for (String arg : args) {
      typed.add(arg.split("=", 2)[0]);
    }
    return new Syntax(asksForHelp(args) && !first.startsWith("-") ? flag -> true : typed::contains)
        .model(first);
  }

  /** The flags of all of a command's options. */
  static Set<String> optionsOf(String command) {
    CommandLine all = new Syntax(flag -> true).model(command);
    return all.getSubcommands().getOrDefault(command, all).getCommandSpec().optionsMap().keySet();
  }

  /** The model of one command or, if there is none of that name, of all. */
  private CommandLine model(String named) {
    CommandSpec root =
        command(
            "avrojoin",
            "[-D k=v | -conf FILE | -fs URI]... COMMAND ...",
            "Joins tables with Avro and Hadoop MapReduce, and accounts for every row.",
            "avrojoin example orders",
            "avrojoin join orders.csv products.avro --on product_id=id -o sales.csv",
            "avrojoin join --help");
    root.addOption(
        OptionSpec.builder("--version")
            .versionHelp(true)
            .description("Print the version.")
            .build());
    Map<String, Supplier<CommandSpec>> commands = new LinkedHashMap<>();
    commands.put("join", this::join);
    commands.put("convert", this::convert);
    commands.put("diff", this::diff);
    commands.put("upsert", this::upsert);
    commands.put("keys", this::keys);
    commands.put("inspect", this::inspect);
    commands.put("run", this::run);
    commands.put("example", this::example);
    commands.put(
        "completion",
        () ->
            command(
                "completion",
                "",
                "Print a script that completes commands and options in bash and zsh.",
                "source <(avrojoin completion)"));

    commands.forEach(
        (name, command) -> {
          if (name.equals(named) || !commands.containsKey(named)) {
            root.addSubcommand(name, command.get());
          }
        });
    // A value such as ${name} or @file is the user's text, not an instruction.
    return new CommandLine(root)
        .setExpandAtFiles(false)
        .setInterpolateVariables(false)
        .setPosixClusteredShortOptionsAllowed(true)
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(28);
  }

  private CommandSpec join() {
    CommandSpec join =
        command(
            "join",
            "LEFT RIGHT --on KEYS [-o OUT] [OPTION]...",
            "Join two tables.",
            "avrojoin join orders.csv products.avro --on product_id=id",
            "avrojoin join orders/ customers.csv --on id --type left --expect many-to-one -o"
                + " out.avro",
            "avrojoin join a.csv b.csv --on code --trim-keys --left-unmatched lost.csv --report"
                + " r.html",
            "avrojoin join orders.csv prices.csv --on sku --between day=valid_from,valid_to",
            "avrojoin join vendors.csv registry.csv --similar name=company --best",
            "avrojoin join sales.parquet shops.xlsx --on shop --right-latest opened \\",
            "    --group-by region --agg 'total=sum(qty * price)' --sort-by 'total desc'");
    operand(join, "LEFT", ANY_TABLE, true);
    operand(join, "RIGHT", "The same.", true);
    group(join, "Joining", options(OptionTable.JOINING, ""));
    shapingOfSides(join, OptionTable.ONE_SIDED);
    group(join, "Shaping the result, in this order", options(OptionTable.SHAPING, ""));
    group(join, "Checking", options(OptionTable.CHECKING, ""), options(OptionTable.GUARDS, ""));
    readingOfSides(join);
    group(join, "Writing", List.of(output()), options(OptionTable.WRITING, ""));
    group(join, "Planning", options(OptionTable.PLANNING, ""), List.of(explain()));
    return join;
  }

  private CommandSpec diff() {
    CommandSpec diff =
        command(
            "diff",
            "OLD NEW [--on KEYS] [-o OUT] [OPTION]...",
            "Show what was added, removed and changed. With no keys, whole rows are compared.",
            "avrojoin diff old.csv new.parquet --on id",
            "avrojoin diff old/ new/ --on id --ignore loaded_at --tolerance price=0.01"
                + " --expect-same",
            "avrojoin diff old.csv new.csv --on id --rows -o changes.csv --report diff.html");
    operand(diff, "OLD", ANY_TABLE + " It is the left table.", true);
    operand(diff, "NEW", "The same, in any format. It is the right table.", true);
    group(
        diff,
        "Comparing",
        options(
            OptionTable.MATCHING.stream()
                .filter(option -> !option.name().equals("nulls-match"))
                .toList(),
            ""),
        options(OptionTable.COMPARING, ""));
    shapingOfSides(
        diff,
        OptionTable.ONE_SIDED.stream().filter(option -> !option.name().equals("prefix")).toList());
    return withUsualGroups(diff, List.of(output()));
  }

  private CommandSpec upsert() {
    CommandSpec upsert =
        command(
            "upsert",
            "BASE CHANGES --on KEYS [-o OUT | --in-place] [OPTION]...",
            "Apply inserts, updates and deletes to a table.",
            "avrojoin upsert customers.parquet changes.csv --on id -o customers-new.parquet",
            "avrojoin upsert customers/ cdc.jsonl --on id --order-by seq --delete-when \"op = 'D'\""
                + " --in-place");
    operand(upsert, "BASE", ANY_TABLE + " It is the left table.", true);
    operand(upsert, "CHANGES", "The same, in any format. It is the right table.", true);
    group(
        upsert, "Applying", options(OptionTable.MATCHING, ""), options(OptionTable.UPSERTING, ""));
    group(upsert, "Shaping CHANGES first", shown(options(OptionTable.TABLE_SHAPING, SIDES.get(1))));
    return withUsualGroups(
        upsert,
        List.of(
            output(),
            flag(
                "--in-place",
                "Replace BASE, whole or not at all, in the form that it has. A Delta or Iceberg"
                    + " table gets a new version.")));
  }

  private CommandSpec withUsualGroups(CommandSpec command, List<OptionSpec> places) {
    group(command, "Checking", options(OptionTable.GUARDS, ""));
    readingOfSides(command);
    group(command, "Writing", places, options(OptionTable.WRITING, ""));
    group(command, "Planning", options(OptionTable.PLANNING, ""));
    return command;
  }

  private CommandSpec keys() {
    CommandSpec keys =
        command(
            "keys",
            "LEFT RIGHT [OPTION]...",
            "Find the columns that two tables join on, best first.",
            "avrojoin keys orders.csv customers.xlsx",
            "avrojoin keys events/ users.parquet --format csv");
    operand(keys, "LEFT", ANY_TABLE, true);
    operand(keys, "RIGHT", "The same.", true);
    group(
        keys,
        "Writing",
        List.of(
            OptionSpec.builder("--format")
                .paramLabel("table|csv")
                .type(String.class)
                .description("Default: table.")
                .build()));
    readingOfSides(keys);
    return keys;
  }

  private void readingOfSides(CommandSpec command) {
    group(
        command,
        "Reading (both tables; --left-X and --right-X set X for one)",
        options(OptionTable.READING, ""));
    SIDES.forEach(side -> options(OptionTable.READING, side).forEach(command::addOption));
  }

  private static List<OptionSpec> shown(List<OptionSpec> options) {
    return options.stream().map(option -> option.toBuilder().hidden(false).build()).toList();
  }

  private void shapingOfSides(CommandSpec command, List<Option<Table>> declarations) {
    group(
        command,
        "Shaping one table first, in this order (each also as --right-X)",
        shown(options(declarations, SIDES.get(0))));
    options(declarations, SIDES.get(1)).forEach(command::addOption);
    group(command, "Shaping both tables, before all that", options(OptionTable.UNNESTING, ""));
  }

  private CommandSpec convert() {
    CommandSpec convert =
        command(
            "convert",
            "IN... [-o OUT] [OPTION]...",
            "Convert a table: text, Avro, Parquet, ORC, JSON, Excel or a database's.",
            "avrojoin convert orders.csv -o orders.avro",
            "avrojoin convert orders.avro --format jsonl",
            "avrojoin convert 2024-*.csv --source-column file -o year.parquet",
            "avrojoin convert events.jsonl --filter \"kind = 'login'\" --latest ts --per user",
            "avrojoin convert orders.csv --bucket-by id --buckets 16 -o orders/");
    convert.addPositional(
        PositionalParamSpec.builder()
            .index("0..*")
            .paramLabel("IN")
            .type(String[].class)
            .arity("1..*")
            .required(true)
            .description(ANY_TABLE + " Several are one table, as the files of a folder are.")
            .build());
    group(
        convert, "Reading", options(OptionTable.READING, ""), options(OptionTable.CONVERTING, ""));
    group(
        convert,
        "Shaping, in this order",
        options(OptionTable.UNNESTING, ""),
        options(OptionTable.SHAPING.subList(0, 2), ""),
        options(OptionTable.DEDUPLICATING, ""),
        options(OptionTable.SHAPING.subList(2, OptionTable.SHAPING.size()), ""));
    group(convert, "Checking", options(OptionTable.GUARDS, ""));
    group(convert, "Writing", List.of(output()), options(OptionTable.WRITING, ""));
    return convert;
  }

  private CommandSpec inspect() {
    CommandSpec inspect =
        command(
            "inspect",
            "IN [OPTION]...",
            "Show a table's format, dialect, columns, size and first rows.",
            "avrojoin inspect export.csv",
            "avrojoin inspect export.csv --encoding GBK --types id=long");
    operand(inspect, "IN", ANY_TABLE, true);
    group(
        inspect,
        "Showing",
        List.of(
            flag(
                "--profile",
                "Read all rows, for each column's nulls, distinct values, ends and likely type.")));
    group(inspect, "Reading", options(OptionTable.READING, ""));
    return inspect;
  }

  private CommandSpec run() {
    CommandSpec run =
        command(
            "run",
            "JOB.yaml [-o OUT] [OPTION]...",
            "Join three or more tables, as a job file says.",
            "avrojoin run sales.yaml --param day=2024-03-01 --overwrite",
            "avrojoin run sales.yaml --explain");
    operand(run, "JOB.yaml", "A local file. Its keys are the names of join's options.", true);
    group(
        run,
        "The job",
        List.of(
            repeated("--param", "NAME=VALUE", "The value of ${NAME} in the file; repeatable."),
            explain()));
    group(
        run,
        "Writing (these win over the file's)",
        List.of(output()),
        options(OptionTable.OUTPUT, ""));
    return run;
  }

  private CommandSpec example() {
    CommandSpec example =
        command(
            "example",
            "orders|students [IN] [-o OUT] [--overwrite]",
            "Run one of the two worked examples.",
            "avrojoin example orders",
            "avrojoin example students data/students -o out");
    operand(example, "orders|students", "Which one.", true);
    operand(example, "IN", "A folder with both text files. Default: the copy in the jar.", false);
    group(
        example,
        "Writing",
        List.of(
            OptionSpec.builder("-o", "--output")
                .paramLabel("OUT")
                .type(String.class)
                .description("A folder for input/, avro/ and text/. Default: print the text.")
                .build()),
        options(
            OptionTable.WRITING.stream()
                .filter(declared -> declared.name().equals("overwrite"))
                .toList(),
            ""));
    return example;
  }

  private static CommandSpec command(
      String name, String synopsis, String description, String... examples) {
    CommandSpec command = CommandSpec.create().name(name);
    command
        .usageMessage()
        .description(description)
        .sortOptions(false)
        .optionListHeading("%nGeneral:%n")
        .commandListHeading("%nCommands:%n")
        .parameterListHeading("%n")
        .customSynopsis((name.equals("avrojoin") ? "" : "avrojoin ") + name + " " + synopsis)
        .footerHeading(EXIT_STATUS + "%n%nExamples:%n")
        .footer(Stream.of(examples).map(example -> "  " + example).toArray(String[]::new));
    command.addOption(
        OptionSpec.builder("-h", "--help").usageHelp(true).description("Print this help.").build());
    command.addOption(flag("--quiet", "Print only errors and warnings."));
    command.addOption(flag("--verbose", "Print Hadoop's log and stack traces too."));
    command.addOption(repeated("-D", "K=V", "A Hadoop property; repeatable."));
    return command;
  }

  private static void operand(CommandSpec command, String label, String help, boolean required) {
    command.addPositional(
        PositionalParamSpec.builder()
            .index(String.valueOf(command.positionalParameters().size()))
            .paramLabel(label)
            .type(String.class)
            .arity(required ? "1" : "0..1")
            .required(required)
            .description(help)
            .build());
  }

  @SafeVarargs
  private static void group(CommandSpec command, String heading, List<OptionSpec>... options) {
    ArgGroupSpec.Builder group =
        ArgGroupSpec.builder()
            .heading("%n" + heading + ":%n")
            .validate(false)
            .exclusive(false)
            .order(command.argGroups().size());
    for (List<OptionSpec> some : options) {
      some.forEach(group::addArg);
    }
    if (!group.args().isEmpty()) {
      command.addArgGroup(group.build());
    }
  }

  private <T> List<OptionSpec> options(List<Option<T>> declarations, String side) {
    return declarations.stream()
        .filter(declared -> wanted.test("--" + side + declared.name()))
        .map(
            declared -> {
              OptionSpec.Builder option =
                  OptionSpec.builder("--" + side + declared.name())
                      .description(declared.help())
                      .hidden(!side.isEmpty());
              if (!declared.choices().isEmpty()) {
                option.completionCandidates(declared.choices());
              }
              return (declared.kind() == Option.Kind.FLAG
                      ? option.type(boolean.class).arity("0")
                      : option
                          .paramLabel(declared.label())
                          .arity("1")
                          .type(declared.takesSeveral() ? String[].class : String.class))
                  .build();
            })
        .toList();
  }

  private static OptionSpec output() {
    return OptionSpec.builder("-o", "--output")
        .paramLabel("OUT")
        .type(String.class)
        .description(
            "One file (.avro, .parquet, .xlsx, .csv, .tsv, .jsonl; text may add .gz) or a folder of"
                + " parts; or a Delta or Iceberg table. Default: stdout.")
        .build();
  }

  private static OptionSpec explain() {
    return flag("--explain", "Print the plan, its reasons and the output schema; run nothing.");
  }

  private static OptionSpec flag(String name, String help) {
    return OptionSpec.builder(name).type(boolean.class).arity("0").description(help).build();
  }

  private static OptionSpec repeated(String name, String label, String help) {
    return OptionSpec.builder(name)
        .paramLabel(label)
        .type(String[].class)
        .arity("1")
        .description(help)
        .build();
  }
}
