package io.github.avrojoin.table;

import io.github.avrojoin.key.Condition;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.transform.RowFilter;
import java.util.List;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.Path;

/**
 * A table that a request names, once it has been opened.
 *
 * @param source reads all its rows and columns
 * @param conditions those of the request, each with its column's exact name
 * @param places the files and folders that its paths name, and the symbolic links below those
 * @param typesUsed those of the request's types that name one of its columns
 */
public record OpenTable(
    Table request,
    SourceTable source,
    List<Condition> conditions,
    List<Path> places,
    Set<String> typesUsed) {
  public String name() {
    return source.name();
  }

  public OpenTable withSource(SourceTable other) {
    return new OpenTable(request, other, conditions, places, typesUsed);
  }

  /** The test of its conditions, for rows that have their columns. */
  public RowFilter filter(Schema rows) {
    return new RowFilter(rows, conditions, source.scan().untyped(), source.scan().valueFormat());
  }
}
