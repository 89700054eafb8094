package io.github.avrojoin.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Hadoop's own record of a job: a witness that owes nothing to the product. */
record JobHistory(List<JsonNode> events, Configuration conf) {
  static JobHistory read(Path folder, String id) throws IOException {
    Path file;
    try (Stream<Path> files = Files.list(folder)) {
      file =
          files
              .filter(path -> path.getFileName().toString().matches("job_" + id + "-.*\\.jhist"))
              .findFirst()
              .orElseThrow();
    }
    ObjectMapper json = new ObjectMapper();
    List<JsonNode> events = new ArrayList<>();
    for (String line : Files.readAllLines(file)) {
      if (line.strip().startsWith("{\"type\"")) {
        events.add(json.readTree(line));
      }
    }
    Configuration conf = new Configuration(false);
    conf.addResource(folder.resolve("job_" + id + "_conf.xml").toUri().toURL());
    return new JobHistory(events, conf);
  }

  String name() {
    return first("JOB_SUBMITTED").path("jobName").asText();
  }

  String queue() {
    return first("JOB_SUBMITTED").path("jobQueueName").asText();
  }

  int mappers() {
    return first("JOB_INITED").path("totalMaps").asInt();
  }

  int reducers() {
    return first("JOB_INITED").path("totalReduces").asInt();
  }

  /** The attempts, such as {@code m_000002_0}, that met an event such as MAP_ATTEMPT_FAILED. */
  List<String> attempts(String event) {
    return all(event)
        .map(body -> body.path("attemptId").asText().replaceFirst("attempt_\\d+_\\d+_", ""))
        .toList();
  }

  /** The hosts that each mapper's split named, with commas between them. */
  List<String> splitHosts() {
    return all("TASK_STARTED")
        .filter(body -> body.path("taskType").asText().equals("MAP"))
        .map(body -> body.path("splitLocations").asText())
        .toList();
  }

  /** The nodes that its attempts ran on. */
  Set<String> nodes() {
    return Stream.concat(all("MAP_ATTEMPT_FINISHED"), all("REDUCE_ATTEMPT_FINISHED"))
        .map(body -> body.path("hostname").asText())
        .collect(Collectors.toSet());
  }

  /** The product's counters. */
  Map<String, Long> counters() {
    return counters("avrojoin");
  }

  Map<String, Long> counters(String groupName) {
    Map<String, Long> counters = new TreeMap<>();
    for (JsonNode group : first("JOB_FINISHED").at("/totalCounters/groups")) {
      if (group.path("name").asText().endsWith(groupName)) {
        group
            .path("counts")
            .forEach(
                count -> counters.put(count.path("name").asText(), count.path("value").asLong()));
      }
    }
    return counters;
  }

  private JsonNode first(String event) {
    return all(event).findFirst().orElseThrow();
  }

  private Stream<JsonNode> all(String event) {
    return events.stream()
        .filter(node -> node.path("type").asText().equals(event))
        .map(node -> node.path("event").elements().next());
  }
}
