package io.github.avrojoin.command;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.storage.format.Bucket;
import io.github.avrojoin.storage.output.Channel;
import java.util.Map;
import java.util.regex.Pattern;

/** Refuses output options that contradict each other or would have no effect. */
final class OutputRules {
  private static final Pattern RECORD_NAME = Pattern.compile("([A-Za-z_]\\w*\\.)*[A-Za-z_]\\w*");

  private OutputRules() {}

  static void check(Outputs outputs) {
    Output options = outputs.options;
    Map<String, Destination> destinations = outputs.destinations;
    Destination result = outputs.result();
    Destination text = destinations.get(Channel.TEXT);
    boolean anyCodec =
        destinations.values().stream()
            .anyMatch(destination -> destination.format().hasSchemaAndCodec());
    boolean anyDelimited = destinations.values().stream().anyMatch(Destination::isDelimited);
    boolean styled =
        options.delimiter().isPresent()
            || options.nullText().isPresent()
            || !options.header()
            || options.bom()
            || options.decimalComma()
            || options.spreadsheetSafe().isPresent();
    String delimiter = options.delimiter().orElse(",");
    String nullText = options.nullText().orElse("");
    long streamed =
        destinations.values().stream().filter(destination -> destination.target() == null).count();
    refuseIf(
        streamed > 1,
        Message.of("Only one output can go to stdout. Give the result a path with -o."));
    refuseIf(streamed > 0 && options.stream().isEmpty(), "The path - needs a stream to write to.");
    refuseIf(
        options
            .format()
            .map(Destination::formatOf)
            .filter(format -> !format.equals(result.format()))
            .isPresent(),
        Message.of(
            "--format {} disagrees with the name {}. Change one, or leave out --format.",
            options.format().map(Display::of).orElse(""),
            options.path().orElse("")));
    refuseIf(
        text != null && !text.format().isText(),
        Message.of("--text-output must be text: .csv, .tsv, .jsonl or a folder."));
    refuseIf(
        options.codec().isPresent() && !anyCodec,
        Message.of(
            "--codec is for Avro and Parquet, but no output is either. To compress text, end its"
                + " name in .gz."));
    refuseIf(
        options.recordName().isPresent() && !result.format().hasSchemaAndCodec(),
        Message.of("--record-name is for Avro, but the result is {}.", result.format().name()));
    refuseIf(
        options
            .recordName()
            .filter(
                name ->
                    !RECORD_NAME.matcher(name).matches()
                        || name.matches(
                            "(.*\\.)?(null|boolean|int|long|float|double|bytes|string)"))
            .isPresent(),
        Message.of("--record-name must be a legal Avro name, such as Sale."));
    refuseIf(
        styled && !anyDelimited,
        Message.of(
            "--output-delimiter, --output-null, --no-output-header, --output-bom,"
                + " --output-decimal-comma and --spreadsheet-safe are for CSV and TSV, but no"
                + " output is either."));
    refuseIf(
        delimiter.isEmpty()
            || (delimiter + nullText).matches("(?s).*[\"\\r\\n].*")
            || nullText.contains(outputs.delimiterOf(result)),
        Message.of(
            "--output-delimiter and --output-null cannot hold a quote or a line break, the"
                + " delimiter cannot be empty, and the null cannot hold it."));
    refuseIf(
        options.lines().isPresent() && text == null && !result.format().isText(),
        "A line function needs a text output.");
    refuseIf(
        options.maxRejects().isPresent() && options.rejects().isEmpty(),
        Message.of("--max-rejects needs --rejects PATH, where the bad rows are kept."));
    refuseIf(
        !options.partitionBy().isEmpty() && !result.isFolder(),
        Message.of("--partition-by writes folders, so it needs -o FOLDER/."));
    if (options.buckets().isPresent()) {
      refuseIf(
          !result.isFolder() || !result.format().storesBuckets() || options.bucketBy().isEmpty(),
          Message.of("--bucket-by needs columns, and -o FOLDER/ in Avro."));
      refuseIf(
          !options.partitionBy().isEmpty(),
          Message.of(
              "--bucket-by and --partition-by do not go together. For buckets in each partition,"
                  + " write to -o TABLE/k=v."));
      refuseIf(
          options.buckets().get() > Bucket.MOST,
          Message.of("--buckets has a limit of {}.", Display.number(Bucket.MOST)));
    }
    refuseIf(
        outputs
            .report
            .filter(target -> !target.typed().matches("(?is).*\\.(json|html)"))
            .isPresent(),
        Message.of("--report must end in .json or .html."));
  }

  static void refuseIf(boolean wrong, String text) {
    refuseIf(wrong, Message.plain(text));
  }

  static void refuseIf(boolean wrong, Message message) {
    if (wrong) {
      throw Problem.invalid(message);
    }
  }
}
