package io.github.avrojoin;

import io.github.avrojoin.command.Engine;
import io.github.avrojoin.spec.AvroJoinException;
import io.github.avrojoin.spec.Diff;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.KeyCandidate;
import io.github.avrojoin.spec.Listener;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.spec.Upsert;
import io.github.avrojoin.spec.Workspace;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * The entry point of the Java API. It is immutable, may be used from several threads, and never
 * prints or exits.
 *
 * <pre>{@code
 * Report report = AvroJoin.using(new Configuration()).join(
 *     Join.from(Table.at("orders.csv"))
 *         .join(JoinStep.of(Table.at("products/")).on("product_id", "id").withType(JoinType.LEFT)),
 *     Output.to("sales.avro"));
 * }</pre>
 *
 * <p>A run that does not succeed throws an {@link AvroJoinException} and publishes nothing.
 * Interrupting its thread stops it.
 */
public final class AvroJoin {
  private final Engine engine;

  private AvroJoin(Engine engine) {
    this.engine = engine;
  }

  /**
   * Runs jobs where this configuration says: embedded, unless it names a cluster. Each run works on
   * a copy of it.
   */
  public static AvroJoin using(Configuration conf) {
    return new AvroJoin(new Engine(conf, new Listener() {}));
  }

  /** A copy that tells this listener of progress and notices. */
  public AvroJoin withListener(Listener listener) {
    return new AvroJoin(new Engine(engine.conf(), listener));
  }

  /** Joins two or more tables. */
  public Report join(Join join, Output output) {
    return engine.join(join, output);
  }

  /**
   * Writes one table in another format. Text with no schema gets the types that all its values fit.
   */
  public Report convert(Table table, Output output) {
    return convert(Join.from(table), output);
  }

  /** Converts the table of a join that has no steps, and shapes it as that says. */
  public Report convert(Join shaped, Output output) {
    return engine.convert(shaped, output);
  }

  /** Writes what was added, removed and changed between two tables. */
  public Report diff(Diff diff, Output output) {
    return engine.diff(diff, output);
  }

  /** Applies inserts, updates and deletes to a table. The output may be {@link Output#inPlace}. */
  public Report upsert(Upsert upsert, Output output) {
    return engine.upsert(upsert, output);
  }

  /** Finds the columns that two tables may join on, by their values. The best come first. */
  public List<KeyCandidate> keys(Table left, Table right) {
    return engine.keys(left, right);
  }

  /**
   * Checks a join and describes its plan and its output's schema, for people to read. Nothing runs.
   */
  public String explain(Join join, Output output) {
    return engine.explain(join, output);
  }

  /** Describes a table's format, dialect, columns, size and first rows, for people to read. */
  public String inspect(Table table) {
    return engine.inspect(table, false);
  }

  /**
   * As {@link #inspect}, with each column's nulls, distinct values, ends and likely type, from all
   * rows.
   */
  public String profile(Table table) {
    return engine.inspect(table, true);
  }

  /**
   * Opens a folder for several runs whose outputs must appear together.
   *
   * @param output where the folder is to appear; only its path and whether it overwrites matter
   *     here
   * @param inputs paths that the folder must not replace, hold or lie in
   */
  public Workspace workspace(Output output, String... inputs) {
    return engine.workspace(output, List.of(inputs));
  }
}
