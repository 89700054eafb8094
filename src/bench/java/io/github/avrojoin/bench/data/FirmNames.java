package io.github.avrojoin.bench.data;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Names of firms: two or three words, of which some are far more common than others, and often a
 * legal form. Half of a list's names are those of the registry, with a slip or two.
 */
public final class FirmNames {
  private static final List<String> ONSETS =
      List.of(
          "b br c ch cl d dr f fl g gr h j k l m n p pr qu r s sh sp st t th tr v w z".split(" "));
  private static final List<String> VOWELS = List.of("a a e e i i o o u ai ea ee ou y".split(" "));
  private static final List<String> CODAS =
      List.of(",,,,n,n,r,r,l,s,t,m,nd,ck,ng,x".split(",", -1));
  private static final List<String> FORMS =
      List.of(",,, Ltd, Inc., LLC, GmbH, & Sons, Group, Holdings".split(",", -1));
  private static final int WORDS = 30_000;

  private FirmNames() {}

  public static Input registry(Path folder, int rows) {
    return table(folder.resolve("registry-" + rows + ".csv"), "rid,company", rows, FirmNames::name);
  }

  public static Input list(Path folder, int rows, int registryRows) {
    return table(
        folder.resolve("firms-" + rows + "-" + registryRows + ".csv"),
        "lid,name",
        rows,
        id -> {
          var random = new SplittableRandom(-1L - id);
          return random.nextBoolean()
              ? name(registryRows + id)
              : misspelled(name(random.nextInt(registryRows)), random);
        });
  }

  private static Input table(Path path, String header, int rows, IntFunction<String> name) {
    return new Input(
        path,
        file ->
            Files.write(
                file,
                Stream.concat(
                        Stream.of(header),
                        IntStream.range(0, rows).mapToObj(id -> id + "," + name.apply(id)))
                    .toList()));
  }

  private static String name(int id) {
    var random = new SplittableRandom(id);
    // The frequency of a word falls with its rank, much as in a language.
    return IntStream.range(0, 2 + random.nextInt(2))
            .mapToObj(i -> word((int) (30 * Math.pow(WORDS / 30.0, random.nextDouble()))))
            .collect(Collectors.joining(" "))
        + pick(FORMS, random);
  }

  private static String word(int rank) {
    var random = new SplittableRandom((1L << 40) + rank);
    String word =
        IntStream.range(0, 1 + random.nextInt(3))
            .mapToObj(i -> pick(ONSETS, random) + pick(VOWELS, random) + pick(CODAS, random))
            .collect(Collectors.joining());
    return Character.toUpperCase(word.charAt(0)) + word.substring(1);
  }

  private static String misspelled(String name, SplittableRandom random) {
    var text = new StringBuilder(random.nextInt(4) == 0 ? name.toUpperCase(Locale.ROOT) : name);
    for (int slips = 1 + random.nextInt(2); slips > 0; slips--) {
      int at = random.nextInt(text.length());
      text.replace(at, at + random.nextInt(2), random.nextBoolean() ? "" : pick(VOWELS, random));
    }
    return text.toString();
  }

  private static String pick(List<String> choices, SplittableRandom random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
