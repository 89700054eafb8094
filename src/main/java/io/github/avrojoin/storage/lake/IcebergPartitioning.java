package io.github.avrojoin.storage.lake;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.batch.Projection;
import io.github.avrojoin.data.batch.Recast;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Recoder;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.operator.transform.RowTransform;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.commons.codec.binary.Base32;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.transforms.Transform;
import org.apache.iceberg.transforms.UnknownTransform;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.util.ByteBuffers;

/**
 * Gives each row of an Iceberg table a last field for each value of its partition, such as a day or
 * a bucket, in a form that a folder's name keeps exactly.
 */
record IcebergPartitioning(Schema input, List<Part> parts, Schema output) implements RowTransform {
  private static final Schema NAME = Types.nullable(Types.STRING);

  /** Stands before each value, since the empty text has no folder. */
  private static final String MARK = "v";

  /**
   * One value of a partition.
   *
   * @param source the position of its column; -1 if it is always null
   * @param from that column's type
   */
  record Part(int source, Transform<?, ?> transform, Type from, Type to) implements Serializable {}

  static IcebergPartitioning of(PartitionSpec spec, LakeSchema table) {
    List<Integer> ids = table.fields.stream().map(LakeField::id).toList();
    List<Column> columns = new ArrayList<>(Column.of(table.record));
    Set<String> names = new HashSet<>(Column.names(columns));
    List<Part> parts = new ArrayList<>();
    for (PartitionField field :
        spec.isUnpartitioned() ? List.<PartitionField>of() : spec.fields()) {
      int source = field.transform().isVoid() ? -1 : ids.indexOf(field.sourceId());
      if (!field.transform().isVoid()
          && (source < 0 || field.transform() instanceof UnknownTransform)) {
        throw Problem.invalid(
            "avrojoin does not write its partition field "
                + Display.quote(field.name())
                + ", which is "
                + (source < 0 ? "of a nested column" : "by the transform " + field.transform()));
      }
      Type to = spec.partitionType().fieldType(field.name());
      parts.add(
          new Part(
              source,
              field.transform(),
              source < 0 ? to : spec.schema().findType(field.sourceId()),
              to));
      columns.add(Column.of(Names.claim("partition", names), NAME));
    }
    return new IcebergPartitioning(table.record, parts, Records.like(table.record, columns));
  }

  @Override
  public Operator bind() {
    Projection projection =
        Projection.of(IntStream.range(0, input.getFields().size()).boxed().toList());
    for (Part part : parts) {
      if (part.source < 0) {
        projection.addConstant(NAME, Types.encodedNull(NAME));
      } else {
        Schema type = input.getFields().get(part.source).schema();
        projection.add(part.source, Recast.through(type, NAME, naming(part, type)));
      }
    }
    return projection::apply;
  }

  @SuppressWarnings("unchecked") // The transform is bound to the type that the values have.
  private static Recoder naming(Part part, Schema type) {
    Function<Object, ?> transform = ((Transform<Object, ?>) part.transform).bind(part.from);
    Base32 letters = new Base32();
    Object[] last = {null};
    ByteBuilder name = new ByteBuilder();
    return (in, out) -> {
      Object source = JavaValues.take(in, type);
      if (source == null) {
        out.add(Types.encodedNull(NAME));
        return;
      }
      Object value = transform.apply(source);
      if (!value.equals(last[0])) {
        last[0] = value;
        name.clear();
        name.addLong(1);
        ByteSlice.of(
                MARK
                    + letters
                        .encodeToString(
                            ByteBuffers.toByteArray(Conversions.toByteBuffer(part.to, value)))
                        .replace("=", ""))
            .copySizedTo(name);
      }
      out.add(name);
    };
  }

  /** The partition whose values have these names. */
  static PartitionData partitionOf(List<Optional<String>> names, PartitionSpec spec) {
    PartitionData partition = new PartitionData(spec.partitionType());
    for (int i = 0; i < names.size(); i++) {
      Type type = partition.getType(i);
      partition.set(
          i,
          names
              .get(i)
              .map(
                  name ->
                      Conversions.<Object>fromByteBuffer(
                          type,
                          ByteBuffer.wrap(new Base32().decode(name.substring(MARK.length())))))
              .map(value -> value instanceof CharSequence text ? text.toString() : value)
              .orElse(null));
    }
    return partition;
  }
}
