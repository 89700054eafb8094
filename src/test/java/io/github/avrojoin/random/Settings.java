package io.github.avrojoin.random;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The {@code -D} settings of a job. None may change its rows or counts, and all are chosen here.
 */
final class Settings {
  private Settings() {}

  /** Sizes follow the inputs', so that a job has a few tasks and spills, not thousands. */
  static List<String> random(Dice dice, long inputBytes, int inputRows) {
    Map<String, Object> settings = new LinkedHashMap<>();
    if (dice.percent(60)) {
      settings.put(
          "mapreduce.input.fileinputformat.split.maxsize", 1 + inputBytes / dice.between(2, 6));
    }
    if (dice.percent(50)) {
      settings.put(
          "avrojoin.task.bytes",
          inputRows < 100 && dice.percent(30) ? 1 : 200 + inputRows * dice.between(2, 30));
    }
    if (dice.percent(30)) {
      settings.put("avrojoin.hadoop.jobs", true);
    }
    if (dice.percent(25)) {
      settings.put("mapreduce.job.reduces", dice.between(2, 3));
    }
    return settings.entrySet().stream()
        .flatMap(setting -> Stream.of("-D", setting.getKey() + "=" + setting.getValue()))
        .toList();
  }
}
