package io.github.avrojoin.mapreduce.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.operator.sort.SpillFiles;
import io.github.avrojoin.operator.stats.InputId;
import io.github.avrojoin.storage.output.Sink;
import io.github.avrojoin.storage.table.TableScan;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.Paths;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRConfig;
import org.jspecify.annotations.Nullable;

/**
 * All that the tasks of a job receive. It is one Base64 value, because a {@link Configuration}
 * expands <code>${…}</code>, loses empty values and cannot carry {@code \001}.
 *
 * @param folder where the job's output is committed
 * @param localFolder where embedded tasks spill; null on a cluster
 */
public record JobSpec(
    TaskLogic logic,
    URI folder,
    Map<InputId, TableScan> inputs,
    Sink sink,
    List<WorkFile> sideFiles,
    RejectPolicy rejects,
    long taskBudget,
    @Nullable String localFolder)
    implements Serializable {
  private static final String KEY = "avrojoin.job.spec";
  private static final String FOLDER_KEY = "avrojoin.job.folder";

  public void store(Configuration conf) throws IOException {
    // Hadoop copies a configuration many times, and the schemas of a wide table fill megabytes.
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(Base64.getEncoder().wrap(packed))) {
      out.write(JavaSerialization.toBytes(this));
    }
    conf.set(KEY, packed.toString(UTF_8));
    // A URI has no braces, so nothing in it is expanded.
    conf.set(FOLDER_KEY, folder.toASCIIString());
  }

  static JobSpec load(Configuration conf) throws IOException {
    return JavaSerialization.read(
        new InflaterInputStream(
            new ByteArrayInputStream(Base64.getDecoder().decode(conf.get(KEY)))),
        JobSpec.class,
        conf);
  }

  static Path folder(Configuration conf) {
    return new Path(URI.create(conf.get(FOLDER_KEY)));
  }

  public boolean embedded() {
    return localFolder != null;
  }

  public static String sideFileLink(int index) {
    return "avrojoin-side-" + index;
  }

  /** Whether jobs with these settings run within this JVM. */
  public static boolean isEmbedded(Configuration conf) {
    return MRConfig.LOCAL_FRAMEWORK_NAME.equals(
        conf.get(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME));
  }

  /** In a YARN container, the temporary folder is the container's own. */
  public SpillFiles spillFiles() {
    return new SpillFiles(
        Paths.get(Objects.requireNonNullElse(localFolder, System.getProperty("java.io.tmpdir"))));
  }
}
