package io.github.avrojoin.mapreduce.task;

import io.github.avrojoin.operator.stats.InputId;
import io.github.avrojoin.storage.format.Slice;
import java.io.Serializable;

/** A slice of one of a job's inputs. */
public record InputSlice(InputId input, Slice slice) implements Serializable {}
