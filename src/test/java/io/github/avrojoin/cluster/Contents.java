package io.github.avrojoin.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;

/** What a run wrote, in a form that does not depend on how its work was cut into tasks. */
final class Contents {
  private Contents() {}

  /** The sorted rows of each table below a folder, and the counts of each report. */
  static Map<String, List<String>> of(Path folder) throws IOException {
    Map<String, List<String>> contents = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        String table = folder.relativize(file).toString().replaceFirst("part-[^/]*$", "");
        contents.computeIfAbsent(table, absent -> new ArrayList<>()).addAll(rows(file));
      }
    }
    contents.values().forEach(Collections::sort);
    return contents;
  }

  static JsonNode report(Path file) throws IOException {
    return new ObjectMapper().readTree(file.toFile());
  }

  private static List<String> rows(Path file) throws IOException {
    if (file.endsWith("_report.json")) {
      ObjectNode report = (ObjectNode) report(file);
      return List.of(report.remove(List.of("seconds", "stages", "plan", "shuffle")).toString());
    }
    if (!file.toString().endsWith(".avro")) {
      return Files.readAllLines(file);
    }
    List<String> rows = new ArrayList<>();
    try (DataFileReader<GenericRecord> reader =
        new DataFileReader<>(file.toFile(), new GenericDatumReader<>())) {
      reader.forEach(row -> rows.add(row.toString()));
    }
    return rows;
  }
}
