package io.github.avrojoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.display.Suggestions;
import io.github.avrojoin.common.display.Version;
import io.github.avrojoin.common.option.OptionValues;
import io.github.avrojoin.spec.AvroJoinException;
import io.github.avrojoin.spec.DatabaseUrl;
import io.github.avrojoin.spec.ExpectationException;
import io.github.avrojoin.spec.InvalidRequestException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.GenericOptionsParser;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The {@code avrojoin} command. */
public final class Main {
  static final int DONE = 0;
  static final int FAILED = 1;
  private static final int WRONG_CALL = 2;
  static final int BROKEN_EXPECTATION = 3;
  private static final Set<String> GENERIC_OPTIONS =
      Set.of("-D", "-conf", "-fs", "-jt", "-files", "-libjars", "-archives", "-tokenCacheFile");

  private Main() {}

  /** Runs one command, and exits with its status. */
  public static void main(String[] args) {
    // The launcher can see whether stderr alone is a terminal, which Java cannot.
    @SuppressWarnings("SystemConsoleNull")
    boolean terminal =
        Boolean.parseBoolean(
            System.getProperty("avrojoin.terminal", String.valueOf(System.console() != null)));
    PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    Terminal streams =
        new Terminal(System.in, new FileOutputStream(FileDescriptor.out), err, terminal);
    Logging.dropSlf4jNotices();
    SignalStatus signals = new SignalStatus(streams);
    int status =
        run(
            List.of(args),
            streams,
            () -> {
              signals.install();
              NoMetrics.install();
            });
    signals.settle(status);
    System.exit(status);
  }

  /** {@code beforeWork} is called unless only help is asked for. */
  static int run(List<String> args, Terminal terminal, Runnable beforeWork) {
    boolean verbose = args.contains("--verbose");

    Preparation preparation = new Preparation(verbose, beforeWork);
    try {
      requireDecoded(args);
      dispatch(args, terminal, preparation);
      return DONE;
    } catch (ExpectationException e) {
      terminal.summarize(e.report());
      terminal.fail(e.getMessage(), null);
      return BROKEN_EXPECTATION;
    } catch (AvroJoinException e) {

      terminal.fail(e.getMessage(), verbose ? e : null);
      return e instanceof InvalidRequestException ? WRONG_CALL : FAILED;
    } catch (IOException | RuntimeException | VirtualMachineError | LinkageError e) {
      terminal.fail(
          e
              + (e instanceof OutOfMemoryError
                  ? "\nGive it more heap: -Xmx in JAVA_OPTS."
                  : "\n--verbose shows where."),
          verbose ? e : null);
      return FAILED;
    } finally {
      preparation.finish();
    }
  }

  /** Java replaces the bytes of an argument that its locale has no character for. */
  private static void requireDecoded(List<String> args) {
    for (String arg : args) {
      if (arg.contains("\uFFFD") && !wasTyped("\uFFFD")) {
        throw new InvalidRequestException(
            "The argument "
                + Display.quote(DatabaseUrl.shown(arg))
                + " is not "
                + System.getProperty("sun.jnu.encoding")
                + " text, which this locale asks for. Set LC_ALL to an installed locale with your"
                + " terminal's encoding, such as C.UTF-8.");
      }
    }
  }

  private static boolean wasTyped(String text) {
    try {
      return UTF_8.name().equals(System.getProperty("sun.jnu.encoding"))
          && Files.readString(Paths.get("/proc/self/cmdline")).contains(text);
    } catch (IOException e) {
      // With no such file there is no telling, and the user is believed.
      return !(e instanceof CharacterCodingException);
    }
  }

  private static void dispatch(List<String> args, Terminal terminal, Preparation preparation)
      throws IOException {
    int generic = 0;
    while (generic + 1 < args.size()
        && (GENERIC_OPTIONS.contains(args.get(generic)) || args.get(generic).startsWith("-D"))) {
      generic += GENERIC_OPTIONS.contains(args.get(generic)) ? 2 : 1;
    }
    List<String> own = args.subList(generic, args.size());
    if (own.size() > 1 && !Syntax.asksForHelp(own)) {
      preparation.start();
    }
    CommandLine syntax = Syntax.of(own);
    CommandLine.ParseResult parsed = parse(syntax, own);
    Call call = new Call(parsed.hasSubcommand() ? parsed.subcommand() : parsed);
    if (parsed.isVersionHelpRequested()) {
      terminal.print("avrojoin " + Version.text() + "\n");
    } else if (parsed.isUsageHelpRequested() || call.parsed().isUsageHelpRequested()) {
      terminal.print(
          call.parsed().commandSpec().commandLine().getUsageMessage(CommandLine.Help.Ansi.OFF));
    } else if (!parsed.hasSubcommand()) {
      throw new InvalidRequestException(
          "Name a command: join, convert, diff, upsert, keys, inspect, run or example.\n"
              + "avrojoin --help says more.");
    } else if (call.command().equals("completion")) {
      terminal.print(AutoComplete.bash("avrojoin", syntax));
    } else {
      if (call.has("--quiet")) {
        terminal.beQuiet();
      }

      List<String> hadoop = args.subList(0, generic);
      new Commands(
              call, configuration(preparation.await(), hadoop, call), terminal, confFiles(hadoop))
          .run();
    }
  }

  private static List<String> confFiles(List<String> generic) {
    return IntStream.range(1, generic.size())
        .filter(i -> generic.get(i - 1).equals("-conf"))
        .mapToObj(generic::get)
        .toList();
  }

  private static Configuration configuration(Configuration conf, List<String> generic, Call call) {
    if (!generic.isEmpty()) {
      // Hadoop passes over a missing file, and the job would run in the wrong place.
      confFiles(generic).forEach(OptionValues::text);
      try {
        if (!new GenericOptionsParser(conf, generic.toArray(String[]::new)).isParseSuccessful()) {
          throw new IOException("they cannot be parsed");
        }
      } catch (IOException | RuntimeException e) {
        throw new InvalidRequestException(
            "Cannot use Hadoop's options "
                + generic.stream().map(Main::withoutValue).collect(Collectors.joining(" "))
                + ": "
                + e.getMessage(),
            e);
      }
    }
    call.pairs("-D").forEach(conf::set);

    return conf;
  }

  /** The value of a setting may be a secret. */
  private static String withoutValue(String argument) {
    return argument.replaceFirst("(?s)=.*", "=…");
  }

  private static CommandLine.ParseResult parse(CommandLine syntax, List<String> args) {
    try {
      return syntax.parseArgs(args.toArray(String[]::new));
    } catch (CommandLine.ParameterException e) {
      CommandSpec command = e.getCommandLine().getCommandSpec();
      String message = String.valueOf(e.getMessage()) + ".";
      if (e instanceof CommandLine.UnmatchedArgumentException unmatched
          && !unmatched.getUnmatched().isEmpty()) {
        String argument = DatabaseUrl.shown(unmatched.getUnmatched().get(0));
        String typed = argument.replaceFirst("=.*", "");
        message =
            typed.startsWith("-")
                ? "There is no option "
                    + typed
                    + "."
                    + Suggestions.didYouMean(typed, Syntax.optionsOf(command.name()))
                : command.parent() == null
                    ? "There is no command "
                        + Display.quote(typed)
                        + "."
                        + Suggestions.didYouMean(typed, command.subcommands().keySet())
                    : Display.quote(argument)
                        + " is one argument too many."
                        + (command.name().equals("join")
                            ? " To join three or more tables, write a job file for avrojoin run."
                            : "")
                        + " Put a glob in quotes, so that the shell leaves it alone.";
      }
      throw new InvalidRequestException(
          message + "\n" + command.qualifiedName() + " --help lists the options.");
    }
  }
}
