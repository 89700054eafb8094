package shop;

import io.github.avrojoin.AvroJoin;
import io.github.avrojoin.spec.Combiner;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.JoinType;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.spec.Table;
import org.apache.hadoop.conf.Configuration;

/** A user's program, with generated classes of its own. */
public final class Totals {
  private Totals() {}

  public static void main(String[] args) {
    Combiner<Line, Price, Sale> total =
        new Combiner<>(
            Line.class,
            Price.class,
            Sale.class,
            (line, price) ->
                new Sale(
                    line.getProduct(),
                    price == null ? null : line.getQuantity() * price.getCents()));
    JoinStep prices =
        JoinStep.of(Table.at("prices.csv"))
            .on("product")
            .withType(JoinType.LEFT)
            .withCombiner(total);
    Report report =
        AvroJoin.using(new Configuration())
            .join(Join.from(Table.at("lines.csv")).join(prices), Output.to("sales.csv"));
    System.out.println(
        report.rowsWritten()
            + " written, "
            + report.joins().get(0).left().unmatched()
            + " unmatched");
  }
}
