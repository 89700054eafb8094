package io.github.avrojoin.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;

/** Writes ORC with the stock writer. */
public final class OrcFiles {
  private OrcFiles() {}

  /** Rows of an id from 0, and a name that is "n" and the id, in a stripe for each 100. */
  public static void write(Path file, int rows, CompressionKind codec) throws IOException {
    Configuration conf = new Configuration();
    TypeDescription type = TypeDescription.fromString("struct<id:bigint,name:string>");
    try (Writer writer =
        OrcFile.createWriter(
            new org.apache.hadoop.fs.Path(file.toUri()),
            OrcFile.writerOptions(conf)
                .setSchema(type)
                .compress(codec)
                .fileSystem(FileSystem.getLocal(conf).getRaw()))) {
      var batch = type.createRowBatch(1);
      for (int id = 0; id < rows; id++) {
        batch.reset();
        ((LongColumnVector) batch.cols[0]).vector[0] = id;
        ((BytesColumnVector) batch.cols[1]).setVal(0, ("n" + id).getBytes(UTF_8));
        batch.size = 1;
        writer.addRowBatch(batch);
        if (id % 100 == 99) {
          writer.writeIntermediateFooter();
        }
      }
    }
  }
}
