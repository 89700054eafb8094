package io.github.avrojoin.storage.format;

import java.util.List;

/**
 * How a table's log wants a field stored in its files.
 *
 * @param id -1 if it has none
 * @param bits the width of a whole number that is narrower than an int; else 0
 * @param parts the fields of a record, the element of a list, or the key and the value of a map
 */
public record StoredField(String name, int id, int bits, boolean isMap, List<StoredField> parts) {}
