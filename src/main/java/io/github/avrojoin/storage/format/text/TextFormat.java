package io.github.avrojoin.storage.format.text;

import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.storage.format.Describer;
import io.github.avrojoin.storage.format.InputFile;
import io.github.avrojoin.storage.format.ReadContext;
import io.github.avrojoin.storage.format.ReadableFormat;
import io.github.avrojoin.storage.format.Unpacking;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * Delimited text in any dialect. It has no first bytes of its own, and gets the files that are
 * left.
 */
public final class TextFormat implements ReadableFormat {
  @Override
  public String name() {
    return "text";
  }

  @Override
  public boolean isText() {
    return true;
  }

  @Override
  public boolean recognizes(byte[] head, String name) {
    return false;
  }

  @Override
  public boolean takes(String option) {
    return !Set.of("sheet", "snapshot", "rows-at", "table", "query").contains(option);
  }

  @Override
  public Describer describer(ReadContext context) {
    return describer(context, InputFile::compression, true);
  }

  /** Finds out how a file's text is stored. */
  @FunctionalInterface
  public interface Unpacker {
    Unpacking of(InputFile file, FSDataInputStream in) throws IOException;
  }

  /** Describes files that hold delimited text, or can be rendered as that. */
  public static Describer describer(ReadContext context, Unpacker unpacker, boolean inParallel) {
    List<InputFile> files = new ArrayList<>();
    List<TextFile> texts = new ArrayList<>();
    return new Describer() {
      @Override
      public boolean looksInParallel() {
        return inParallel;
      }

      @Override
      public Runnable look(InputFile file, FSDataInputStream in) throws IOException {
        List<Message> notices = new ArrayList<>();
        try (FileHead head =
            new FileHead(
                file, unpacker.of(file, in), in, context.options(), context.valueFormat())) {
          TextFile text =
              new TextFile(
                  head, context.options(), context.valueFormat(), context.keys(), notices::add);
          return () -> {
            notices.forEach(context.feedback()::notice);
            files.add(file);
            texts.add(text);
          };
        }
      }

      @Override
      public Description finish() {
        TextColumns columns =
            new TextColumns(
                texts,
                context.options(),
                context.inferred(),
                context.fromFolders(),
                context.feedback());

        return new Description(
            IntStream.range(0, files.size())
                .mapToObj(i -> files.get(i).with(columns.layout(texts.get(i))))
                .toList(),
            columns.schema(),
            columns.untyped(),
            columns.typesUsed());
      }
    };
  }
}
