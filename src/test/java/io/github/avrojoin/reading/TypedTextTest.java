package io.github.avrojoin.reading;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.AvroFiles;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.Locale;
import java.util.Objects;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypedTextTest extends Sandbox {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "int           | -2147483648               | -2147483648          |",
        "long          | 007                       | 7                    |",
        "double        | 1e3                       | 1000.0               |",
        "boolean       | TRUE                      | true                 |",
        "decimal(12,2) | -1.5                      | -1.50                |",
        "decimal(12,2) | 1.234,5                   | 1234.50              | --decimal-comma",
        "date          | 2024/02/29                | 2024-02-29           |",
        "date          | 03/04/2024                | 2024-04-03           | --date-format"
            + " dd/MM/yyyy",
        "date          | 3 Mar 2024                | 2024-03-03           | --date-format 'd MMM"
            + " yyyy'",
        "timestamp     | 1969-12-31 23:59:59       | 1969-12-31T23:59:59Z |",
        "timestamp     | 2024-01-01T00:00:00+02:00 | 2023-12-31T22:00:00Z |"
      })
  void valuesAreReadAlikeInAnyLocaleAndTimeZone(
      String type, String text, String printed, String options) throws IOException {
    write("in.txt", "k;v", "a;" + text, "b;");
    Locale locale = Locale.getDefault();
    TimeZone zone = TimeZone.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr-TR-u-nu-arab"));
    TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kathmandu"));
    try {
      run("convert @in.txt --types v=" + type + " " + Objects.toString(options, ""))
          .prints("k,v", "a," + printed, "b,");
    } finally {
      Locale.setDefault(locale);
      TimeZone.setDefault(zone);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "int          | 2147483648          | int",
        "long         | 9223372036854775808 | long",
        "long         | 1.5                 | long",
        "double       | 1,5                 | --decimal-comma",
        "double       | 1d                  | double",
        "decimal(4,2) | 1.234               | decimal",
        "decimal(4,2) | 100                 | decimal",
        "date         | 2023-02-29          | date",
        "date         | 03/04/2024          | --date-format"
      })
  void aValueThatDoesNotFitIsNamedWithItsPlace(String type, String text, String word)
      throws IOException {
    write("in.txt", "k;amount", "\"two", "lines\";", "b;" + text);

    run("convert @in.txt --types amount=" + type)
        .fails(1, "in.txt", "line 4", "amount", text, word);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,\n", "id,name\n1,\n", "name,id\n,1\n"})
  void aSchemaSaysWhetherThereIsAHeader(String text) throws IOException {
    write("s.avsc", AvroFiles.schema("id:'int'", "name:'string'").toString());
    write("in.csv", text.getBytes(UTF_8));

    run("convert @in.csv --schema @s.avsc -o @out.avro").succeeds();

    assertThat(AvroFiles.texts(path("out.avro"))).containsExactly("{'id': 1, 'name': ''}");
  }

  @Test
  void inferenceTypesOnlyWhatPrintsBackUnchanged() throws IOException {
    write("in.csv", "n,zip,ok,price,day", "1,007,true,1.50,2024-02-29");

    run("convert @in.csv --format jsonl")
        .prints("{\"n\":1,\"zip\":\"007\",\"ok\":true,\"price\":1.50,\"day\":\"2024-02-29\"}");
  }
}
