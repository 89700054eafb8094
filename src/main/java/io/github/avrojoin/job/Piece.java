package io.github.avrojoin.job;

import io.github.avrojoin.format.Slice;
import java.io.Serializable;

/**
 * A slice of one of a job's inputs.
 *
 * @param input the number under which the run counts that table's rows
 */
public record Piece(int input, Slice slice) implements Serializable {}
