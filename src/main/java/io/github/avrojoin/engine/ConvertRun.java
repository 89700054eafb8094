package io.github.avrojoin.engine;

import io.github.avrojoin.job.Channel;
import io.github.avrojoin.job.JobRequest;
import io.github.avrojoin.job.JobRunner;
import io.github.avrojoin.job.Notes;
import io.github.avrojoin.job.Yield;
import io.github.avrojoin.report.Account;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.strategy.BucketWork;
import io.github.avrojoin.strategy.CopyWork;
import io.github.avrojoin.table.SourceTable;
import io.github.avrojoin.table.TableOpener;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Runs a conversion: a job that infers types if they are wanted, then one that writes. */
final class ConvertRun {
  private static final int INPUT = 0;

  private ConvertRun() {}

  static Report run(Table request, Output output, Session session) throws IOException {
    Outputs outputs = new Outputs(output, List.of(), session.conf);
    TableOpener opener = new TableOpener(request, "", List.of(), session.conf, session);
    SourceTable table = opener.open(session.spool, Map.of());
    OptionUse.check(List.of(request), List.of(table), false, session);
    session.requireHeapFor(List.of(table));
    outputs.requireApartFrom(List.of(table));
    Map<String, Channel> channels = outputs.channels(table.schema(), List.of());
    List<Integer> bucketFields = outputs.bucketFields(table.schema());
    Delivery delivery = new Delivery(session, outputs);
    JobRunner runner = delivery.runner();
    Map<String, String> types =
        request.inferTypes() || request.allStrings() || !outputs.showsTypes()
            ? TypeInference.byValue(request, table, session, runner)
            : TypeInference.exact(table, session, runner);
    if (!types.isEmpty()) {
      table = opener.open(session.spool, types);
      channels = outputs.channels(table.schema(), List.of());
    }
    outputs.warn(channels, session);
    table = session.reachable(table, runner);
    JobRequest job =
        output.buckets().isPresent()
            ? BucketWork.request(table, bucketFields, output.buckets().get(), session.capacity)
            : new JobRequest("convert " + table.name(), new CopyWork());
    Yield yielded = runner.run(job.reading(INPUT, table).writing(channels));
    Notes.Reading read = yielded.notes().reading(INPUT);
    Account.requireAll(table.name(), read.kept(), yielded.notes().count(Channel.RESULT));
    session.warnIfEmpty(request, table.name(), read);
    Report draft =
        new Report(
            read.rows(),
            read.rejected(),
            read.filtered(),
            yielded.notes().count(Channel.RESULT),
            0,
            List.of(),
            runner.stages(),
            List.of(),
            List.of(),
            Requests.of("convert", List.of(request), List.of(table), List.of(), output));
    return delivery.deliver(yielded, channels, draft, false);
  }
}
