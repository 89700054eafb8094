package io.github.avrojoin.output;

import io.github.avrojoin.fs.FileVersion;
import java.io.Serializable;

/**
 * A file that an attempt wrote.
 *
 * @param relative its path below the channel's folder
 */
public record OutputFile(String channel, String relative, FileVersion version, long rows)
    implements Serializable {}
