package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.SchemaMerge;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.Original;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** Makes the template of a table's new version out of the footers of its old one. */
final class TemplateBuilder {
  private static final Set<ConvertedType> NARROWER =
      EnumSet.of(
          ConvertedType.INT_8,
          ConvertedType.INT_16,
          ConvertedType.UINT_8,
          ConvertedType.UINT_16,
          ConvertedType.UINT_32,
          ConvertedType.UINT_64,
          ConvertedType.JSON,
          ConvertedType.BSON,
          ConvertedType.ENUM,
          ConvertedType.INTERVAL);

  /** A column as one kind of file stores it. */
  private record Stored(Column column, List<SchemaElement> elements, FooterDetails footer) {
    Optional<ArrowField> arrow() {
      return footer.arrow.flatMap(schema -> schema.field(column.name()));
    }

    boolean isNull() {
      return footer.nullColumns.contains(column.name()) || Kind.of(column.type()) == Kind.NULL;
    }

    /** What its Parquet types say that its Avro type does not. */
    List<String> particulars() {
      return elements.stream()
          .flatMap(
              element -> {
                LogicalType logical =
                    Objects.requireNonNullElse(element.getLogicalType(), new LogicalType());
                boolean annotated =
                    logical.isSetFLOAT16()
                        || logical.isSetGEOMETRY()
                        || logical.isSetGEOGRAPHY()
                        || logical.isSetVARIANT()
                        || isUnknown(element);
                return Stream.of(
                    element.getType() == Type.INT96 ? "INT96" : "",
                    NARROWER.contains(element.getConverted_type())
                        ? element.getConverted_type().name()
                        : "",
                    annotated ? logical.toString() : "",
                    element.isSetField_id() ? "id " + element.getField_id() : "");
              })
          .filter(particular -> !particular.isEmpty())
          .toList();
    }

    boolean isPlain() {
      return particulars().isEmpty() && arrow().map(ArrowField::isPlain).orElse(true);
    }
  }

  private final Schema schema;
  private final List<Column> columns;
  private final Original original;
  private final List<FooterDetails> footers = new ArrayList<>();

  /** For each column of the new version, the files that have it. */
  private final List<List<Stored>> holders = new ArrayList<>();

  private boolean reshaped;

  private TemplateBuilder(Schema schema, Original original) {
    this.schema = schema;
    this.original = original;
    columns = Column.of(schema);
    columns.forEach(column -> holders.add(new ArrayList<>()));
  }

  /** Empty unless the table's files are Parquet. */
  static Optional<Template> of(Schema schema, Original original) {
    TemplateBuilder builder = new TemplateBuilder(schema, original);
    Set<FooterDetails> seen = new HashSet<>();
    for (DataFile file : original.files()) {
      if (file.layout() instanceof ParquetLayout layout && seen.add(layout.details())) {
        builder.add(layout);
      }
    }
    return seen.isEmpty() ? Optional.empty() : Optional.of(builder.build());
  }

  private void add(ParquetLayout layout) {
    footers.add(layout.details());
    List<Column> stored = Column.of(layout.schema());
    List<List<SchemaElement>> elements = layout.details().columns();
    boolean alike = Column.names(stored).equals(Column.names(columns));
    reshaped |= !alike;
    for (int i = 0; i < columns.size(); i++) {
      int place = alike ? i : SchemaMerge.find(columns.get(i), columns, stored);
      if (place >= 0) {
        holders.get(i).add(new Stored(stored.get(place), elements.get(place), layout.details()));
      }
    }
  }

  private Template build() {
    List<SchemaElement> elements =
        new ArrayList<>(
            List.of(footers.get(0).elements.get(0).deepCopy().setNum_children(columns.size())));
    List<ArrowField> fields = new ArrayList<>();
    Map<String, Map<String, String>> sources = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      Optional<Stored> kept = choose(column, holders.get(i));
      reshaped |=
          kept.isEmpty()
              || holders.get(i).stream()
                  .anyMatch(
                      stored ->
                          !fits(stored, column)
                              || stored.column().type().isNullable() != column.type().isNullable());
      kept.ifPresent(stored -> sources.put(column.name(), stored.footer().properties));
      elements.addAll(
          kept.map(stored -> copy(stored, column))
              .orElseGet(() -> ParquetSchema.ofField(column.name(), column.type())));
      Optional<ArrowField> field = kept.flatMap(Stored::arrow);
      if (field.filter(ArrowField::hasOrderedCategories).isPresent()) {
        original
            .lost()
            .accept(
                "the order of the categories of "
                    + Display.quote(column.name())
                    + " would be lost");
        field = Optional.empty();
      }
      boolean mayGainCategories = original.changes(column.name()) || original.files().size() > 1;
      fields.add(
          field
              .map(own -> mayGainCategories ? own.withWideIndexes() : own)
              .map(own -> own.as(column))
              .orElseGet(() -> ArrowField.of(column.name(), column.type())));
    }
    FooterProperties mender = new FooterProperties(schema, reshaped, sources, original);
    List<Map<String, String>> inArrow =
        footers.stream()
            .flatMap(footer -> footer.arrow.stream())
            .map(ArrowSchema::metadata)
            .toList();
    return new Template(
        elements,
        mender.merged(footers.stream().map(footer -> footer.properties).toList()),
        inArrow.isEmpty() ? null : new ArrowSchema(fields, mender.merged(inArrow)));
  }

  /** The stored form that holds the column's values from every file. */
  private Optional<Stored> choose(Column column, List<Stored> all) {
    List<Stored> valued =
        all.stream().allMatch(Stored::isNull)
            ? all
            : all.stream().filter(stored -> !stored.isNull()).toList();
    List<Stored> fitting = valued.stream().filter(stored -> fits(stored, column)).toList();
    if (fitting.stream().map(Stored::particulars).distinct().count() == 1) {
      return Optional.of(fitting.get(0));
    }
    if (!valued.stream().allMatch(Stored::isPlain)) {
      original
          .lost()
          .accept(
              Display.quote(column.name())
                  + " would not keep its Parquet type"
                  + (valued.size() > 1 ? ", in which its files differ" : ""));
    }
    return Optional.empty();
  }

  private static boolean fits(Stored stored, Column column) {
    return ParquetSchema.ofField("", Types.valueType(stored.column().type()))
            .equals(ParquetSchema.ofField("", Types.valueType(column.type())))
        && !(column.type().isNullable()
            && stored.elements().get(0).getRepetition_type() == FieldRepetitionType.REPEATED);
  }

  private List<SchemaElement> copy(Stored stored, Column column) {
    List<SchemaElement> elements = stored.elements().stream().map(SchemaElement::deepCopy).toList();
    for (SchemaElement element : elements) {
      if (isUnknown(element)) {
        original
            .lost()
            .accept(
                Display.quote(column.name()) + " has a Parquet type that avrojoin does not know");
        element.unsetLogicalType();
      }
    }
    SchemaElement top = elements.get(0).setName(column.name());
    if (top.getRepetition_type() != FieldRepetitionType.REPEATED) {
      top.setRepetition_type(
          column.type().isNullable() ? FieldRepetitionType.OPTIONAL : FieldRepetitionType.REQUIRED);
    }
    return elements;
  }

  /** The library reads an annotation from a later version of the format as an empty one. */
  private static boolean isUnknown(SchemaElement element) {
    return element.isSetLogicalType() && !element.getLogicalType().isSet();
  }
}
