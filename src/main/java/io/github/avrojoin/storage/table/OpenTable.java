package io.github.avrojoin.storage.table;

import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.spec.Table;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/**
 * A table that a request names, once it has been opened.
 *
 * @param source reads all its rows and columns
 * @param conditions the request's {@code --where}, over all its columns
 * @param places the files and folders that its paths name, and the symbolic links below those
 * @param typesUsed those of the request's types that name one of its columns
 */
public record OpenTable(
    Table request,
    SourceTable source,
    List<Expression> conditions,
    List<Path> places,
    Set<String> typesUsed) {
  public String name() {
    return source.name();
  }

  public OpenTable withSource(SourceTable other) {
    return new OpenTable(request, other, conditions, places, typesUsed);
  }
}
