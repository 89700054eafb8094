package io.github.avrojoin.engine;

import io.github.avrojoin.format.Disk;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.publish.Target;
import io.github.avrojoin.spec.Format;
import io.github.avrojoin.table.PartitionFolders;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * One place that rows go to.
 *
 * @param target null for the caller's stream
 */
record Destination(@Nullable Target target, Format format, boolean gzip) {
  private static final Pattern KNOWN =
      Pattern.compile(
          ".*\\.(?:(avro)|(csv|tsv|jsonl)(\\.gz)?)", Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

  /**
   * The place that a path names. Its extension picks the format; a folder has {@code folderFormat}.
   */
  static Destination of(Message option, String typed, Format folderFormat, Configuration conf) {
    if (typed.equals("-")) {
      return new Destination(null, Format.CSV, false);
    }
    if (typed.isEmpty()) {
      throw Problem.invalid(Message.of("{} needs the path of a file or folder.", option));
    }
    Path path = Disk.resolve(typed, conf);
    String name = path.getName();
    Matcher known = KNOWN.matcher(name);
    if (!typed.endsWith("/") && known.matches()) {
      String format = known.group(1) != null ? known.group(1) : known.group(2);
      return new Destination(
          new Target(option, typed, path, false),
          Format.valueOf(format.toUpperCase(Locale.ROOT)),
          known.group(3) != null);
    }
    if (!typed.endsWith("/") && name.lastIndexOf('.') > 0 && !PartitionFolders.isPartition(name)) {
      throw Problem.invalid(
          Message.of(
              "{} {} has an unknown extension. Known are .avro, .csv, .tsv and .jsonl; text may add"
                  + " .gz.\n"
                  + "For a folder, end the path in /.",
              option,
              typed));
    }
    return new Destination(new Target(option, typed, path, true), folderFormat, false);
  }

  boolean isFolder() {
    return target != null && target.folder();
  }

  boolean isDelimited() {
    return format == Format.CSV || format == Format.TSV;
  }
}
