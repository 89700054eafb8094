package io.github.avrojoin.engine;

import io.github.avrojoin.job.Channel;
import io.github.avrojoin.job.JobRequest;
import io.github.avrojoin.job.JobRunner;
import io.github.avrojoin.job.Notes;
import io.github.avrojoin.job.Yield;
import io.github.avrojoin.row.Column;
import io.github.avrojoin.row.Kind;
import io.github.avrojoin.row.Types;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.strategy.BucketWork;
import io.github.avrojoin.strategy.CopyWork;
import io.github.avrojoin.strategy.InferWork;
import io.github.avrojoin.table.SourceTable;
import io.github.avrojoin.table.TableOpener;
import io.github.avrojoin.value.Spelling;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs a conversion: a job that infers types if they are wanted, then one that writes. */
final class ConvertRun {
  private static final int INPUT = 0;

  private ConvertRun() {}

  static Report run(Table request, Output output, Session session) throws IOException {
    Outputs outputs = new Outputs(output, List.of(), session.conf);
    SourceTable table = open(request, session);
    OptionUse.check(List.of(request), List.of(table), false, session::notice);
    outputs.requireApartFrom(List.of(table));
    Map<String, Channel> channels = outputs.channels(table.schema(), List.of());
    List<Integer> bucketFields = outputs.bucketFields(table.schema());
    Delivery delivery = new Delivery(session, outputs);
    JobRunner runner = delivery.runner();
    table = session.reachable(table, runner);

    // An inferred type prints back unchanged, so delimited text would not show it.
    boolean showsTypes =
        !outputs.result().isDelimited()
            || Optional.ofNullable(outputs.destinations.get(Channel.TEXT))
                .filter(text -> !text.isDelimited())
                .isPresent();
    List<Integer> untyped = storedUntyped(table);
    if (showsTypes && !request.allStrings() && !untyped.isEmpty()) {
      Table typed = request;
      for (Map.Entry<String, String> inferred :
          InferWork.infer(table, untyped, runner).entrySet()) {
        typed =
            inferred.getValue().equals("string")
                    || !keepsMeaning(inferred.getValue(), table.scan().spelling())
                ? typed
                : typed.withType(inferred.getKey(), inferred.getValue());
      }
      table = session.reachable(open(typed, session), runner);
      channels = outputs.channels(table.schema(), List.of());
    }

    JobRequest job =
        output.buckets().isPresent()
            ? BucketWork.request(table, bucketFields, output.buckets().get(), session.capacity)
            : new JobRequest("convert " + table.name(), new CopyWork());
    Yield yielded = runner.run(job.reading(INPUT, table).writing(channels));
    Notes.Reading read = yielded.notes().reading(INPUT);
    Report draft =
        new Report(
            read.rows(),
            read.rejected(),
            read.filtered(),
            yielded.notes().count(Channel.RESULT),
            0,
            List.of(),
            runner.stages(),
            List.of());
    return delivery.deliver(yielded, channels, draft, false);
  }

  private static SourceTable open(Table request, Session session) {
    return new TableOpener(request, "", List.of(), session.conf, session::notice)
        .open(session.spool);
  }

  /** The columns of the files that have no type. Those from folder names stay strings. */
  private static List<Integer> storedUntyped(SourceTable table) {
    Set<String> stored =
        table.files().stream()
            .map(file -> file.layout().schema())
            .distinct()
            .flatMap(schema -> Column.names(Column.of(schema)).stream())
            .collect(Collectors.toSet());
    List<String> names = Column.names(table.columns());
    return IntStream.range(0, names.size())
        .boxed()
        .filter(
            field ->
                table.scan().untyped().contains(names.get(field))
                    && stored.contains(names.get(field)))
        .toList();
  }

  /**
   * Types are inferred from plain spelling. One that the table's own spelling would read otherwise
   * is not taken.
   */
  private static boolean keepsMeaning(String type, Spelling spelling) {
    return switch (Kind.of(Types.named(type))) {
      case DECIMAL, DOUBLE -> !spelling.decimalComma();
      case DATE -> spelling.dateFormat() == null;
      case TIMESTAMP, LOCAL_TIMESTAMP -> spelling.timestampFormat() == null;
      default -> true;
    };
  }
}
