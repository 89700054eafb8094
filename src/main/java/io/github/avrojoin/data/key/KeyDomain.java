package io.github.avrojoin.data.key;

import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A family of types whose values compare with each other. */
public enum KeyDomain {
  TEXT,
  NUMBER,
  FLOATING,
  BOOLEAN,
  BYTES,
  DATE,
  TIME,
  TIMESTAMP,
  LOCAL_TIMESTAMP;

  /** The domain of every branch of a type; empty if they differ or cannot be keys. */
  public static Optional<KeyDomain> of(Schema type) {
    List<Optional<KeyDomain>> domains =
        Types.valueBranches(type).stream()
            .map(branch -> Optional.ofNullable(of(Kind.of(branch))))
            .distinct()
            .toList();
    return domains.isEmpty()
        ? Optional.of(TEXT)
        : domains.size() == 1 ? domains.get(0) : Optional.empty();
  }

  private static @Nullable KeyDomain of(Kind kind) {
    return switch (kind) {
      case STRING, ENUM, UUID_TEXT, UUID_FIXED -> TEXT;
      case INT, LONG, DECIMAL, BIG_DECIMAL -> NUMBER;
      case FLOAT, DOUBLE -> FLOATING;
      case BYTES, FIXED, DURATION -> BYTES;
      case BOOLEAN, DATE, TIME, TIMESTAMP, LOCAL_TIMESTAMP -> valueOf(kind.name());
      case NULL, RECORD, ARRAY, MAP, UNION -> null;
    };
  }

  public boolean isTime() {
    return this == DATE || this == TIME || this == TIMESTAMP || this == LOCAL_TIMESTAMP;
  }
}
