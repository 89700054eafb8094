package io.github.avrojoin.cluster;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;

/**
 * HDFS that strikes chosen attempts at the worst moment: when their rows are written and their
 * result, the last file before the commit, has been created. Killing them from outside would be a
 * race.
 */
public final class FaultyHdfs extends DistributedFileSystem {
  private static final int AS_IF_BY_SIGKILL = 137;

  /**
   * The generic options that put it into a job's containers.
   *
   * @param faults {@code die} or {@code hang}, by attempt, such as {@code m_000001_0}
   */
  static String options(java.nio.file.Path scratch, Map<String, String> faults) throws IOException {
    java.nio.file.Path jar = Files.createTempFile(scratch, "faults", ".jar");
    String entry = FaultyHdfs.class.getName().replace('.', '/') + ".class";
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
        InputStream in = FaultyHdfs.class.getResourceAsStream("/" + entry)) {
      out.putNextEntry(new JarEntry(entry));
      in.transferTo(out);
    }
    StringBuilder options =
        new StringBuilder("-libjars " + jar + " -D fs.hdfs.impl=" + FaultyHdfs.class.getName());
    faults.forEach((attempt, fault) -> options.append(" -D fault." + attempt + "=" + fault));
    return options + " ";
  }

  @Override
  public FSDataOutputStream create(Path path, boolean overwrite) throws IOException {
    FSDataOutputStream stream = super.create(path, overwrite);
    String attempt = path.toString().replaceFirst(".*/attempt_\\d+_\\d+_(\\w+)/results/.*", "$1");
    String fault = getConf().get("fault." + attempt, "");
    if (fault.equals("die")) {
      Runtime.getRuntime().halt(AS_IF_BY_SIGKILL);
    } else if (fault.equals("hang")) {
      super.create(
              new Path(
                  "/tmp/hanging-" + getConf().get("mapreduce.job.id"), System.getenv("NM_HOST")),
              true)
          .close();
      try {
        TimeUnit.MINUTES.sleep(10);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
    return stream;
  }
}
