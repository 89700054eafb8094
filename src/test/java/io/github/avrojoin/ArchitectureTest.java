package io.github.avrojoin;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.GeneralCodingRules;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String ROOT = "io.github.avrojoin";
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(ROOT);

  /** From the top. The empty name is the root package. */
  private static final List<String> LAYERS =
      List.of(
          "cli",
          "example",
          "example.avro",
          "",
          "engine",
          "report",
          "discover",
          "strategy",
          "plan",
          "job",
          "task",
          "shuffle",
          "output",
          "publish",
          "table",
          "lake",
          "reconcile",
          "transform",
          "group",
          "match",
          "stats",
          "sort",
          "expression",
          "format.excel",
          "format.json",
          "format.orc",
          "format.parquet",
          "format.text",
          "format.avro",
          "format",
          "fs",
          "key",
          "value",
          "row",
          "problem",
          "option",
          "spec",
          "display");

  @Test
  void everyPackageIsALayer() {
    assertThat(CLASSES.stream().map(ArchitectureTest::layer).distinct())
        .containsExactlyInAnyOrderElementsOf(LAYERS);
  }

  @Test
  void aLayerUsesOnlyThoseBelowIt() {
    for (String layer : LAYERS) {
      assertThat(usedBy(layer))
          .as("what '%s' uses", layer)
          .isSubsetOf(LAYERS.subList(LAYERS.indexOf(layer), LAYERS.size()));
    }
  }

  @Test
  void theCommandLineAndTheExamplesUseOnlyThePublicApi() {
    assertThat(usedBy("cli"))
        .isSubsetOf("cli", "example", "", "problem", "option", "spec", "display");
    assertThat(usedBy("example")).isSubsetOf("example", "example.avro", "", "spec", "display");
  }

  @Test
  void aFormatIsReachedOnlyThroughTheListOfFormats() {
    for (String layer : LAYERS) {
      // A sheet is read as the CSV that it is rendered to.
      String builtOn = layer.equals("format.excel") ? "format.text" : layer;
      assertThat(usedBy(layer))
          .filteredOn(used -> used.startsWith("format."))
          .isSubsetOf(layer, builtOn);
    }
  }

  @Test
  void matchingKnowsNothingOfHadoop() {
    noClasses()
        .that()
        .resideInAnyPackage(
            ROOT + ".match",
            ROOT + ".stats",
            ROOT + ".sort",
            ROOT + ".key",
            ROOT + ".value",
            ROOT + ".row")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.hadoop..")
        .check(CLASSES);
  }

  @Test
  void theApiNeverPrintsOrExits() {
    noClasses()
        .that()
        .resideOutsideOfPackage(ROOT + ".cli")
        .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .orShould()
        .callMethod(Runtime.class, "exit", int.class)
        .orShould()
        .callMethod(Runtime.class, "halt", int.class)
        .check(CLASSES);
  }

  private static Set<String> usedBy(String layer) {
    return CLASSES.stream()
        .filter(type -> layer(type).equals(layer))
        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
        .map(dependency -> dependency.getTargetClass().getBaseComponentType())
        .filter(type -> type.getPackageName().startsWith(ROOT))
        .map(ArchitectureTest::layer)
        .collect(Collectors.toSet());
  }

  private static String layer(JavaClass type) {
    return type.getPackageName().substring(ROOT.length()).replaceFirst("^\\.", "");
  }
}
