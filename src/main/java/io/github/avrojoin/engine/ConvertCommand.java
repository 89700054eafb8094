package io.github.avrojoin.engine;

import io.github.avrojoin.plan.Stage;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.table.OpenTable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Writes one table in another format. */
record ConvertCommand(Table table) implements Command {
  @Override
  public String name() {
    return "convert";
  }

  @Override
  public List<Input> inputs() {
    return List.of(new Input(table, "", List.of()));
  }

  @Override
  public boolean infersExactTypes() {
    return !table.allStrings();
  }

  @Override
  public Stage plan(List<OpenTable> tables, Configuration conf) {
    return Stage.reading(tables.get(0));
  }
}
