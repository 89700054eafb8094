package io.github.avrojoin.command;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.spec.Format;
import io.github.avrojoin.storage.format.Formats;
import io.github.avrojoin.storage.format.WritableFormat;
import io.github.avrojoin.storage.lake.LakeAddress;
import io.github.avrojoin.storage.publish.Target;
import io.github.avrojoin.storage.table.PartitionFolders;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * One place that rows go to.
 *
 * @param target null for the caller's stream
 */
record Destination(@Nullable Target target, WritableFormat format, boolean gzip) {
  static WritableFormat formatOf(Format format) {
    return LakeOutput.lakeFormat(format).isPresent()
        ? Formats.ofTableFiles()
        : Formats.writable(Display.of(format));
  }

  /**
   * The place that a path names. Its extension picks the format; a folder has {@code folderFormat}.
   */
  static Destination of(Message option, String typed, Format folderFormat, Configuration conf) {
    if (typed.equals("-")) {
      return new Destination(null, formatOf(Format.CSV), false);
    }
    if (typed.isEmpty()) {
      throw Problem.invalid(Message.of("{} needs the path of a file or folder.", option));
    }
    if (LakeAddress.isInCatalog(typed)) {
      throw Problem.invalid(
          Message.of("{} cannot write to a table of a catalog; only -o can.", option));
    }
    Path path = FileSystems.resolve(typed, conf);
    String name = path.getName();
    String lower = typed.endsWith("/") ? "" : name.toLowerCase(Locale.ROOT);
    for (WritableFormat format : Formats.writable()) {
      boolean gzip = format.isText() && lower.endsWith("." + format.name() + ".gz");
      if (gzip || lower.endsWith("." + format.name())) {
        return new Destination(new Target(option, typed, path, false), format, gzip);
      }
    }
    if (!typed.endsWith("/") && name.lastIndexOf('.') > 0 && !PartitionFolders.isPartition(name)) {
      List<String> known = Formats.writable().stream().map(format -> "." + format.name()).toList();
      throw Problem.invalid(
          Message.of(
              "{} {} has an unknown extension. Known are {} and {}; text may add .gz.\n"
                  + "For a folder, end the path in /.",
              option,
              typed,
              Display.list(known.subList(0, known.size() - 1)),
              known.get(known.size() - 1)));
    }
    return new Destination(new Target(option, typed, path, true), formatOf(folderFormat), false);
  }

  boolean isFolder() {
    return target != null && target.folder();
  }

  boolean isDelimited() {
    return format.delimiter().isPresent();
  }
}
