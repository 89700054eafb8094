package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.data.row.Mergeable;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.operator.sort.Page;
import io.github.avrojoin.operator.sort.PageReader;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The pages of a table that every task of a job holds, in the order of its rows. */
sealed interface BroadcastTable extends Serializable {
  List<Page> pages(Task task) throws IOException;

  /** A range of the job's side files. */
  record InFiles(int fromFile, int toFile) implements BroadcastTable {
    @Override
    public List<Page> pages(Task task) throws IOException {
      List<Page> pages = new ArrayList<>();
      for (int file = fromFile; file < toFile; file++) {
        try (PageReader reader = new PageReader(task.openSideFile(file))) {
          for (Page page = reader.next(); page != null; page = reader.next()) {
            pages.add(page);
          }
        }
      }
      return pages;
    }
  }

  /** Where tasks share the driver's heap, the pages stay where each split has left them. */
  record InPlace(Map<Integer, List<Page>> bySplit) implements BroadcastTable, Mergeable<InPlace> {
    InPlace() {
      this(new TreeMap<>());
    }

    void add(int split, Page page) {
      bySplit.computeIfAbsent(split, absent -> new ArrayList<>()).add(page);
    }

    @Override
    public void merge(InPlace other) {
      bySplit.putAll(other.bySplit);
    }

    @Override
    public List<Page> pages(Task task) {
      return bySplit.values().stream().flatMap(List::stream).toList();
    }
  }
}
