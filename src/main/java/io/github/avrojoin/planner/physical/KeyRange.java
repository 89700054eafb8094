package io.github.avrojoin.planner.physical;

import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.storage.format.Zone;
import java.io.Serializable;
import java.util.List;

/**
 * A range of the first part of a join's key, both ends included, and the zones of each table that
 * may have rows in it.
 */
public record KeyRange(long least, long greatest, List<Part> parts) implements Serializable {
  /**
   * A zone of one side.
   *
   * @param owned whether this is the one range that counts the zone's rows, and has those with a
   *     null key
   */
  public record Part(Side side, Zone zone, boolean owned) implements Serializable {}
}
