package io.github.avrojoin.storage.lake;

import io.github.avrojoin.storage.format.FileFormat;

/** The kinds of table whose files a log lists. */
public enum LakeFormat {
  DELTA("delta", "Delta", "a Delta table"),
  ICEBERG("iceberg", "Iceberg", "an Iceberg table");

  private final String id;
  private final String title;
  private final String noun;

  LakeFormat(String id, String title, String noun) {
    this.id = id;
    this.title = title;
    this.noun = noun;
  }

  /** Such as "a Delta table". */
  public String noun() {
    return noun;
  }

  /** Whether a file has the name of one version of an Iceberg table. */
  public static boolean isIcebergMetadata(String name) {
    return name.endsWith(".metadata.json") || name.endsWith(".metadata.json.gz");
  }

  /** What the report and messages take for the table's format. */
  public FileFormat asFileFormat() {
    return new Named(id, title);
  }

  private record Named(String name, String displayName) implements FileFormat {
    @Override
    public boolean takes(String option) {
      return option.equals("snapshot");
    }
  }
}
