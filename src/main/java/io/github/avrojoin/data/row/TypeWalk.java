package io.github.avrojoin.data.row;

import org.apache.avro.Schema;

/**
 * Walks two types together through their unions, records, arrays and maps, to write values of the
 * one as the other. A subclass says how fields pair and what single values become. Each recoder
 * takes one value off the front of its bytes.
 *
 * @param <P> what the subclass must know of the place that the walk has reached
 */
public abstract class TypeWalk<P> {
  public Recoder between(Schema from, Schema to, P place) {
    if (from.isUnion()) {
      Recoder[] branches =
          from.getTypes().stream()
              .map(branch -> between(branch, to, place))
              .toArray(Recoder[]::new);
      return (in, out) -> branches[in.takeInt()].recode(in, out);
    }
    if (Kind.of(from) == Kind.NULL) {
      if (!to.isNullable()) {
        return refusingNull(to, place);
      }
      byte[] none = Types.encodedNull(to);
      return (in, out) -> out.add(none);
    }
    if (to.isUnion()) {
      return toUnion(from, to, place);
    }
    if (!Kind.of(from).isNested() || Kind.of(from) != Kind.of(to)) {
      return single(from, to, place);
    }
    if (Kind.of(from) != Kind.RECORD) {
      return Recoder.ofItems(
          between(Types.parts(from).get(0), Types.parts(to).get(0), place),
          Kind.of(from) == Kind.MAP);
    }
    Splicer.Builder fields = new Splicer.Builder(from, from, Resolution::new);
    addFields(from, to, place, fields);
    Splicer splice = fields.build();
    Row row = new Row(from);
    return (in, out) -> splice.apply(row.takeFrom(in)).copyTo(out);
  }

  /** For a union of one type and null. */
  protected Recoder toUnion(Schema from, Schema to, P place) {
    int branch = to.getTypes().indexOf(Types.valueType(to));
    Recoder value = between(from, Types.valueType(to), place);
    return (in, out) -> {
      out.addLong(branch);
      value.recode(in, out);
    };
  }

  /** What fails on a null, for a type that has none. */
  protected abstract Recoder refusingNull(Schema to, P place);

  /** Fills each field of the new record. */
  protected abstract void addFields(Schema from, Schema to, P place, Splicer.Builder fields);

  /** For two types that have no parts to pair. */
  protected abstract Recoder single(Schema from, Schema to, P place);
}
