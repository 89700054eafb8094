package io.github.avrojoin.databases;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Sandbox;
import io.github.avrojoin.testing.SimilarTexts;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code --similar} finds the pairs that PostgreSQL's pg_trgm finds, with the same similarity. */
@Tag("peers")
class TrigramsIT extends Sandbox {
  private static Server server;

  @BeforeAll
  static void start() throws IOException {
    server = Server.start("postgresql");
    Random random = new Random(1);
    List<String> words = IntStream.range(0, 150).mapToObj(i -> SimilarTexts.word(random)).toList();
    // pg_trgm takes its letters from the database's locale.
    server.sql(
        "create database names template template0 locale 'C.UTF-8';\n"
            + "\\c names\n"
            + "create extension pg_trgm;\n"
            + Stream.of("l", "r")
                .map(
                    table ->
                        "create table %s(%<sid int, name text); insert into %<s values %s;"
                            .formatted(
                                table,
                                IntStream.range(0, 800)
                                    .mapToObj(
                                        id ->
                                            "("
                                                + id
                                                + ", '"
                                                + SimilarTexts.name(random, words)
                                                + "')")
                                    .collect(joining(","))))
                .collect(joining("\n")));
  }

  @AfterAll
  static void stop() {
    server.stop();
  }

  @ParameterizedTest
  @CsvSource({"broadcast,0.25", "broadcast,0.5", "repartition,0.5", "repartition,0.75"})
  void findsThePairsOfPostgres(String strategy, String threshold) throws IOException {
    String url = server.url().replaceFirst("/shop$", "/names");
    // Scaled by a power of two, no similarity lies halfway, where the two round differently.
    List<String> expected =
        server
            .sql(
                "\\c names\n"
                    + "\\copy (select lid, rid, round(similarity(l.name, r.name) * 1024) from l, r"
                    + " where similarity(l.name, r.name) >= "
                    + threshold
                    + ") to stdout csv")
            .lines()
            .sorted()
            .toList();
    assertThat(expected).hasSizeGreaterThan(300);
    String found =
        run(List.of(
                "join",
                url,
                url,
                "--left-table",
                "l",
                "--right-table",
                "r",
                "--similar",
                "name",
                "--min-similarity",
                threshold,
                "--strategy",
                strategy,
                "--add",
                "scaled=cast(round(similarity * 1024) as bigint)",
                "--select",
                "lid,rid,scaled",
                "--no-output-header"))
            .output();
    assertThat(found.lines().sorted().toList()).isEqualTo(expected);
  }
}
