package io.github.avrojoin.job;

import io.github.avrojoin.format.Slice;
import java.io.Serializable;

/** A slice of one of a job's inputs. */
public record Piece(InputId input, Slice slice) implements Serializable {}
