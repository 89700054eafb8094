package io.github.avrojoin.joining;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Counts;
import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import io.github.avrojoin.testing.SimilarTexts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Joins by similarity give what comparing all pairs gives, under every plan. */
class RandomSimilarTest extends Sandbox {
  private static final List<String> TYPES =
      List.of("inner", "left", "right", "full", "semi", "anti");
  private static final List<String> PLANS =
      List.of(
          "--strategy broadcast",
          "--strategy broadcast -D mapreduce.input.fileinputformat.split.maxsize=900 -D"
              + " avrojoin.hadoop.jobs=true",
          // The left table is held where only it fits.
          "-D avrojoin.broadcast.bytes=30000",
          "-D avrojoin.broadcast.bytes=20000 -D avrojoin.hadoop.jobs=true",
          "--strategy repartition",
          "--reducers 3 -D avrojoin.task.bytes=3000 -D"
              + " mapreduce.input.fileinputformat.split.maxsize=900",
          "--reducers 2 -D avrojoin.task.bytes=20000 -D avrojoin.hadoop.jobs=true");

  private record Name(int id, String zone, String text) {}

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("random.jobs", 200) * 3 / 10);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void findsExactlyThePairsThatComparingAllFinds(int seed) throws IOException {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    String type = TYPES.get(seed % TYPES.size());
    String threshold =
        List.of("0.05", "0.2", "0.25", "0.3", "0.5", "0.5", "0.6", "0.7", "0.75", "1")
            .get(random.nextInt(10));
    boolean best = random.nextInt(3) == 0;
    boolean byZone = random.nextInt(3) == 0;
    List<String> words =
        IntStream.range(0, 3 + random.nextInt(25))
            .mapToObj(i -> SimilarTexts.word(random))
            .toList();
    List<Name> lefts = names("l", random, words);
    List<Name> rights = names("r", random, words);

    Run run =
        run(
            String.join(
                " ",
                "join @l.csv @r.csv --similar ltext=rtext --report @report.json --min-similarity",
                threshold,
                "--type",
                type,
                best ? "--best" : "",
                byZone ? "--on lzone=rzone" : "",
                PLANS.get(seed % PLANS.size()),
                type.matches("semi|anti") ? "--select lid" : "--select lid,rid,similarity",
                "--right-unmatched @lone.csv"));

    List<String> pairs = new ArrayList<>();
    Set<Name> matchedLefts = new HashSet<>();
    Set<Name> matchedRights = new HashSet<>();
    for (Name left : lefts) {
      List<Name> near =
          rights.stream()
              .filter(right -> !byZone || (!left.zone.isEmpty() && left.zone.equals(right.zone)))
              .toList();
      double most =
          near.stream()
              .mapToDouble(right -> SimilarTexts.similarity(left.text, right.text))
              .max()
              .orElse(0);
      for (Name right : near) {
        double similarity = SimilarTexts.similarity(left.text, right.text);
        if (similarity >= Double.parseDouble(threshold) && (!best || similarity == most)) {
          pairs.add(left.id + "," + right.id + "," + similarity);
          matchedLefts.add(left);
          matchedRights.add(right);
        }
      }
    }
    List<Name> loneLefts = lefts.stream().filter(name -> !matchedLefts.contains(name)).toList();
    List<Name> loneRights = rights.stream().filter(name -> !matchedRights.contains(name)).toList();
    if (type.matches("semi|anti")) {
      run.prints(
          "lid",
          (type.equals("semi") ? matchedLefts : loneLefts)
              .stream().map(name -> "" + name.id).toArray(String[]::new));
    } else {
      loneLefts.stream()
          .filter(name -> type.matches("left|full"))
          .forEach(name -> pairs.add(name.id + ",,"));
      loneRights.stream()
          .filter(name -> type.matches("right|full"))
          .forEach(name -> pairs.add("," + name.id + ","));
      assertThat(run.output().lines().skip(1).sorted().toList())
          .isEqualTo(pairs.stream().sorted().toList());
    }
    assertThat(
            read("lone.csv")
                .lines()
                .skip(1)
                .map(line -> Integer.valueOf(line.substring(0, line.indexOf(',')))))
        .containsExactlyInAnyOrderElementsOf(loneRights.stream().map(Name::id).toList());
    assertThat(Counts.of(json("report.json").get("left")))
        .isEqualTo(counts(lefts, matchedLefts, byZone));
    assertThat(Counts.of(json("report.json").get("right")))
        .isEqualTo(counts(rights, matchedRights, byZone));
  }

  private static Counts counts(List<Name> all, Set<Name> matched, boolean byZone) {
    return new Counts(
        matched.size(),
        all.size() - matched.size(),
        all.stream()
            .filter(name -> name.text.isEmpty() || (byZone && name.zone.isEmpty()))
            .count());
  }

  private List<Name> names(String side, Random random, List<String> words) throws IOException {
    List<Name> names =
        IntStream.range(0, 1 + random.nextInt(120))
            .mapToObj(
                id ->
                    new Name(
                        id,
                        List.of("a", "a", "b", "").get(random.nextInt(4)),
                        random.nextInt(15) == 0 ? "" : SimilarTexts.name(random, words)))
            .toList();
    write(
        side + ".csv",
        "#id,#zone,#text".replace("#", side),
        names.stream()
            .map(name -> name.id + "," + name.zone + "," + name.text)
            .collect(joining("\n")));
    return names;
  }
}
