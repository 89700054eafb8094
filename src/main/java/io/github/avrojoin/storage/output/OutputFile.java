package io.github.avrojoin.storage.output;

import io.github.avrojoin.common.fs.FileVersion;
import java.io.Serializable;

/**
 * A file that an attempt wrote.
 *
 * @param relative its path below the channel's folder
 */
public record OutputFile(String channel, String relative, FileVersion version, long rows)
    implements Serializable {}
