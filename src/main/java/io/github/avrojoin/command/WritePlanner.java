package io.github.avrojoin.command;

import static io.github.avrojoin.command.OutputRules.refuseIf;
import static java.util.Objects.requireNonNull;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.key.KeyDomain;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.HiddenColumn;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.planner.bind.Binder;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.spec.Codec;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.Original;
import io.github.avrojoin.storage.format.StoredForm;
import io.github.avrojoin.storage.format.TextStyle;
import io.github.avrojoin.storage.format.WriteSpec;
import io.github.avrojoin.storage.output.Channel;
import io.github.avrojoin.storage.table.OpenTable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/** Plans how each output is written, once the result's columns are known. */
final class WritePlanner {
  private final Outputs outputs;
  private final Output options;

  private final Optional<Original> original;
  private final List<OpenTable> tables;

  WritePlanner(Outputs outputs, Command command, List<OpenTable> tables) {
    original = outputs.lake.isPresent() ? Optional.empty() : command.original(tables, outputs);
    this.tables = tables;
    this.outputs = outputs;
    options = outputs.options;
  }

  /** The stages that write a result, and whatever its joins set aside. */
  Stage.Write of(Stage result) {
    refuseIf(
        options.buckets().isPresent()
            && result.joins().stream().anyMatch(join -> join.options().keyOrder()),
        "Key order and buckets do not go together.");
    refuseIf(
        options.buckets().isPresent()
            && result.all().stream()
                .anyMatch(
                    stage ->
                        stage instanceof Stage.Sort sort
                            && !sort.order().columns().isEmpty()
                            && sort.order().limit() == Long.MAX_VALUE),
        Message.of(
            "--sort-by and --bucket-by do not go together: buckets are sorted by their keys."));
    Map<String, Channel> channels =
        channels(result.schema(), result.joins().stream().map(Stage.Join::spec).toList());
    List<Integer> key = bucketFields(result.schema());
    return new Stage.Write(
        options
            .buckets()
            .<Stage>map(count -> new Stage.Bucketing(result, key, count))
            .orElse(result),
        channels);
  }

  /** The result's record under its final name. */
  private Schema named(Schema result) {
    return options.recordName().map(name -> Records.of(name, Column.of(result))).orElse(result);
  }

  /** The positions of the columns to bucket by. */
  private List<Integer> bucketFields(Schema result) {
    List<Integer> fields = fields(options.bucketBy(), result, "bucket-by");
    fields.stream()
        .map(result.getFields()::get)
        .forEach(
            field ->
                refuseIf(
                    KeyDomain.of(field.schema()).isEmpty(),
                    Message.of(
                        "--bucket-by cannot use {}, which is {}.",
                        Display.quote(field.name()),
                        Types.describe(field.schema()))));
    return fields;
  }

  private static List<Integer> fields(List<String> typed, Schema result, String option) {
    try {
      List<Integer> fields =
          typed.stream()
              .map(name -> Names.require(name, Column.names(Column.of(result)), "The result"))
              .toList();
      refuseIf(
          new HashSet<>(fields).size() < fields.size(),
          Message.of("{} names a column twice.", Message.option(option)));
      return fields;
    } catch (Problem e) {
      throw e.within(option);
    }
  }

  /** How each channel is written, given the result's record and the joins that lead to it. */
  private Map<String, Channel> channels(Schema unnamed, List<JoinSpec> joins) {
    Schema result = named(unnamed);
    Map<String, Schema> schemas =
        new HashMap<>(
            Map.of(
                Channel.RESULT,
                result,
                Channel.TEXT,
                HiddenColumn.TEXT.cutFrom(result),
                Channel.REJECTS,
                Channel.REJECT));
    joins.forEach(
        spec ->
            Stream.of(Side.values())
                .forEach(
                    side ->
                        schemas.put(
                            Channel.unmatched(spec.step(), side), spec.side(side).payload())));
    options.lines().ifPresent(lines -> Binder.requireReadable(result, lines.type(), "the result"));
    Map<String, Channel> channels = new HashMap<>();
    outputs
        .destinations
        .keySet()
        .forEach(name -> channels.put(name, channel(name, requireNonNull(schemas.get(name)))));
    List<Integer> partitionBy = fields(options.partitionBy(), result, "partition-by");
    if (!partitionBy.isEmpty()) {
      List<Integer> stored =
          IntStream.range(0, result.getFields().size())
              .boxed()
              .filter(field -> !partitionBy.contains(field))
              .toList();
      refuseIf(stored.isEmpty(), Message.of("--partition-by leaves no column for the files."));
      refuseIf(
          partitionBy.stream()
              .anyMatch(
                  field ->
                      Kind.of(Types.valueType(result.getFields().get(field).schema())).isNested()),
          Message.of("--partition-by cannot use a nested column."));
      refuseIf(
          options.lines().isPresent() && outputs.result().format().isText(),
          "A line function needs whole rows, so it does not go with partitions.");
      channels.put(
          Channel.RESULT,
          new Channel(
              format(Channel.RESULT, outputs.result(), Records.project(result, stored)),
              result,
              List.of(),
              partitionBy,
              true));
    }
    outputs.lake.ifPresent(
        table ->
            channels.put(
                Channel.RESULT,
                table.channel(
                    result,
                    partitionBy.stream().map(field -> Column.of(result).get(field).name()).toList(),
                    options.codec().orElse(Codec.SNAPPY),
                    tables)));
    original.ifPresent(
        base ->
            channels.computeIfPresent(
                Channel.RESULT,
                (name, channel) ->
                    new Channel(
                        channel.format().format().following(base, channel.format()),
                        channel.rows(),
                        channel.arrangement(),
                        channel.partitionBy(),
                        channel.isFolder())));
    channels.values().forEach(channel -> channel.format().format().check(channel.format()));
    return channels;
  }

  /** How an output is written that has no partitions. */
  Channel channel(String name, Schema rows) {
    Destination destination = requireNonNull(outputs.destinations.get(name));
    return Channel.of(format(name, destination, rows), destination.isFolder());
  }

  private WriteSpec format(String channel, Destination destination, Schema schema) {
    if (outputs.inPlace.isPresent() && channel.equals(Channel.RESULT)) {
      StoredForm form = outputs.inPlace.get().form();
      return new WriteSpec(
              schema, destination.format(), form.codec(), form.style(), form.gzip(), null)
          .keeping(outputs.inPlace.get().avroMetadata());
    }
    TextStyle style =
        new TextStyle(
            outputs.delimiterOf(destination),
            options.nullText().orElse(""),
            options.header(),
            options.bom(),
            options.spreadsheetSafe().orElse(options.bom()),
            options.decimalComma());
    boolean ownLines =
        destination.format().isText()
            && (channel.equals(Channel.RESULT) || channel.equals(Channel.TEXT));
    return new WriteSpec(
        schema,
        destination.format(),
        options.codec().orElse(Codec.SNAPPY),
        style,
        destination.gzip(),
        ownLines ? options.lines().orElse(null) : null);
  }

  /** The names of the files that stay in the result as they are, unless they hold a changed key. */
  Set<String> filesThatMayStay() {
    return Stream.concat(
            outputs.inPlace.stream().map(InPlace::mayStay),
            outputs.lake.stream().map(table -> table.mayStay(tables)))
        .flatMap(List::stream)
        .map(DataFile::name)
        .collect(Collectors.toSet());
  }
}
