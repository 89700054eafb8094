package io.github.avrojoin.task;

import io.github.avrojoin.format.Slice;
import io.github.avrojoin.stats.InputId;
import java.io.Serializable;

/** A slice of one of a job's inputs. */
public record InputSlice(InputId input, Slice slice) implements Serializable {}
