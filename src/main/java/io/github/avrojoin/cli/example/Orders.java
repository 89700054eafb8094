package io.github.avrojoin.cli.example;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.AvroJoin;
import io.github.avrojoin.example.avro.Order;
import io.github.avrojoin.example.avro.OrderWithProduct;
import io.github.avrojoin.example.avro.Product;
import io.github.avrojoin.spec.Combiner;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.JoinType;
import io.github.avrojoin.spec.Lines;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.spec.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Orders with their products: a left join, so an order for an unknown product is kept. */
public final class Orders {
  private Orders() {}

  /**
   * Converts both text files to Avro, joins them on the reduce side, and writes Avro and text in
   * one pass.
   */
  public static Report run(AvroJoin avroJoin, ExampleFiles files) {
    // The file says which table a row belongs to. The first column of both is a row number.
    Table orderText =
        files
            .text("order", "product")
            .withDelimiter(" ")
            .withColumns(List.of("_", "id", "productId", "num"));
    Table productText =
        files.text("product", "order").withDelimiter(" ").withColumns(List.of("_", "id", "name"));
    avroJoin.convert(
        orderText.withSchema(Order.getClassSchema()), Output.to(files.converted("order")));
    avroJoin.convert(
        productText.withSchema(Product.getClassSchema()), Output.to(files.converted("product")));

    // In key order, each row is shuffled as the union in schemas/OrderOrProduct.avsc.
    JoinStep withProducts =
        JoinStep.of(Table.at(files.converted("product")).withName("product"))
            .on("productId", "id")
            .withType(JoinType.LEFT)
            .withKeyOrder()
            .withCombiner(
                new Combiner<>(
                    Order.class, Product.class, OrderWithProduct.class, Orders::combine));
    return avroJoin.join(
        Join.from(Table.at(files.converted("order")).withName("order")).join(withProducts),
        files.result().withLines(new Lines<>(OrderWithProduct.class, Orders::line)));
  }

  private static OrderWithProduct combine(@Nullable Order order, @Nullable Product product) {
    requireNonNull(order, "a left join always has its left row");
    return new OrderWithProduct(
        order.getId(),
        order.getProductId(),
        product == null ? null : product.getName(),
        order.getNum());
  }

  private static String line(OrderWithProduct row) {
    return "订单Id="
        + row.getId()
        + ",商品ID="
        + row.getProductId()
        + ",名称="
        + row.getName()
        + ",数量="
        + row.getNum();
  }
}
