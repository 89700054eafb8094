package io.github.avrojoin.storage.format;

import java.io.Serializable;

/**
 * A large part of a layout that many files have in common. A job sends it to its tasks once, and
 * not with each split.
 */
public interface SharedValue extends Serializable {}
