package io.github.avrojoin;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.GeneralCodingRules;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String ROOT = "io.github.avrojoin";
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .importUrl(AvroJoin.class.getProtectionDomain().getCodeSource().getLocation());

  /** From the top. The empty name is the root package. */
  private static final List<String> ROOMS =
      List.of(
          "cli",
          "",
          "command",
          "mapreduce",
          "planner",
          "storage",
          "operator",
          "data",
          "common",
          "spec");

  /** The classes that the Avro compiler makes for the examples. */
  private static final String GENERATED = "example.avro";

  @Test
  void everyPackageIsInARoom() {
    assertThat(packages().map(ArchitectureTest::room).distinct())
        .containsExactlyInAnyOrderElementsOf(ROOMS);
  }

  @Test
  void aRoomUsesOnlyThoseBelowIt() {
    packages()
        .forEach(
            name ->
                assertThat(usedBy(name).stream().map(ArchitectureTest::room).distinct())
                    .as("what '%s' uses", name)
                    .isSubsetOf(ROOMS.subList(ROOMS.indexOf(room(name)), ROOMS.size())));
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("io.github.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void theCommandLineAndTheExamplesUseOnlyThePublicApi() {
    assertThat(usedBy("cli"))
        .isSubsetOf(
            "cli", "cli.example", "", "spec", "common.problem", "common.option", "common.display");
    assertThat(usedBy("cli.example"))
        .isSubsetOf("cli.example", GENERATED, "", "spec", "common.display");
  }

  @Test
  void aFormatIsReachedOnlyThroughTheListOfFormats() {
    for (String name : packages().toList()) {
      // A sheet is read as the CSV that it is rendered to.
      String builtOn = name.equals("storage.format.excel") ? "storage.format.text" : name;
      assertThat(usedBy(name))
          .filteredOn(used -> used.startsWith("storage.format."))
          .isSubsetOf(name, builtOn);
    }
  }

  @Test
  void operatorsAndDataKnowNoHadoopAndNoFilesButSpills() {
    noClasses()
        .that()
        .resideInAnyPackage(ROOT + ".operator..", ROOT + ".data..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.hadoop..")
        .check(CLASSES);
    noClasses()
        .that()
        .resideInAnyPackage(ROOT + ".operator..", ROOT + ".data..")
        .and()
        .doNotHaveSimpleName("SpillFiles")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("java.nio.file..")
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

  private static Set<String> usedBy(String name) {
    return CLASSES.stream()
        .filter(type -> packageOf(type).equals(name))
        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
        .map(dependency -> dependency.getTargetClass().getBaseComponentType())
        .filter(type -> type.getPackageName().startsWith(ROOT))
        .map(ArchitectureTest::packageOf)
        .collect(Collectors.toSet());
  }

  private static Stream<String> packages() {
    return CLASSES.stream().map(ArchitectureTest::packageOf).distinct();
  }

  private static String room(String name) {
    return name.equals(GENERATED) ? "cli" : name.replaceFirst("\\..*", "");
  }

  private static String packageOf(JavaClass type) {
    return type.getPackageName().substring(ROOT.length()).replaceFirst("^\\.", "");
  }
}
