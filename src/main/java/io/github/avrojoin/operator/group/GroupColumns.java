package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Constant;
import io.github.avrojoin.data.batch.Dictionary;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Pieces;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.batch.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Finds the group of each row by the values of some columns. Where all are dictionaries, it hashes
 * each combination of codes only once.
 */
final class GroupColumns {
  private static final int MOST_COMBINATIONS = 1 << 18;
  private static final int UNKNOWN = -1;
  private final int[] fields;
  private final ValueKeys[] parts;
  private final Pieces pieces = new Pieces();
  private final Flat keys = new Flat();
  private final Batch unknownRows;
  private final Selection unknown = new Selection();

  /** The dictionaries that {@link #groupByCode} is for. */
  private final @Nullable Flat[] entries;

  private int[] groupByCode = {};
  private int[] codes = {};
  private int[] found = {};
  private boolean isStale = true;

  GroupColumns(Schema record, List<Integer> by) {
    fields = by.stream().mapToInt(Integer::intValue).toArray();
    parts =
        by.stream()
            .map(field -> new ValueKeys(record.getFields().get(field).schema()))
            .toArray(ValueKeys[]::new);
    entries = new Flat[fields.length];
    unknownRows = new Batch(record.getFields().size());
  }

  /** Whether a group's key is the encoding of its columns. */
  boolean keysAreEncodings() {
    return Stream.of(parts).allMatch(ValueKeys::areEncodings);
  }

  void number(Batch rows, KeyNumbers numbers, int[] groups) {
    isStale |= numbers.size() == 0;
    if (!combineCodes(rows)) {
      numbers.number(keys(rows), groups);
      return;
    }
    if (lookUp(groupByCode, codes, rows.size(), groups)) {
      return;
    }
    unknown.reset(rows.size());
    for (int i = 0; i < rows.size(); i++) {
      if (groups[i] == UNKNOWN) {
        unknown.add(i);
      }
    }
    numbers.number(keys(unknownRows.select(rows, unknown)), found);
    for (int i = 0; i < unknown.size(); i++) {
      int row = unknown.positions()[i];
      groups[row] = found[i];
      groupByCode[codes[row]] = found[i];
    }
  }

  private Flat keys(Batch rows) {
    if (fields.length == 1) {
      return parts[0].of(rows.column(fields[0]).flat());
    }
    pieces.reset(rows.size());
    for (int i = 0; i < fields.length; i++) {
      pieces.add(parts[i].of(rows.column(fields[i]).flat()));
    }
    return pieces.concatenate(keys);
  }

  /** Gives each row one code for all its columns, if they have codes and not too many. */
  private boolean combineCodes(Batch rows) {
    int count = rows.size();
    if (codes.length < count) {
      codes = new int[count];
      found = new int[count];
    }
    Arrays.fill(codes, 0, count, 0);
    long combinations = 1;
    for (int i = 0; i < fields.length; i++) {
      Vector column = rows.column(fields[i]).decoded();
      Flat values =
          column instanceof Dictionary dictionary
              ? dictionary.entries()
              : column instanceof Constant constant ? constant.value() : null;
      if (values == null || combinations * values.size() > MOST_COMBINATIONS) {
        return false;
      }
      if (column instanceof Dictionary dictionary) {
        addCodes(dictionary.codes(), (int) combinations, count, codes);
      }
      combinations *= values.size();
      isStale |= !values.equals(entries[i]);
      entries[i] = values;
    }
    if (isStale) {
      groupByCode = groupByCode.length < combinations ? new int[(int) combinations] : groupByCode;
      Arrays.fill(groupByCode, 0, (int) combinations, UNKNOWN);
      isStale = false;
    }
    return true;
  }

  private static void addCodes(int[] own, int factor, int count, int[] combined) {
    for (int i = 0; i < count; i++) {
      combined[i] += own[i] * factor;
    }
  }

  /** Says whether all were known. */
  private static boolean lookUp(int[] groupByCode, int[] codes, int count, int[] groups) {
    int signs = 0;
    for (int i = 0; i < count; i++) {
      int group = groupByCode[codes[i]];
      groups[i] = group;
      signs |= group;
    }
    return signs >= 0;
  }
}
