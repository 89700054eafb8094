package io.github.avrojoin.joining;

import static io.github.avrojoin.testing.AvroFiles.row;

import io.github.avrojoin.testing.AvroFiles;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeysTest extends Sandbox {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      ignoreLeadingAndTrailingWhitespace = false,
      value = {
        "--trim-keys| a\u00a0|a|A",
        "--ignore-case|ÉCOLE|école|ecole",
        "--numeric-keys|007|7.0|7.01",
        "--numeric-keys|x7|x7|x07",
        "--numeric-keys|-0|0|0.1",
        "--numeric-keys|12345678901234567890123|12345678901234567890123.0|12345678901234567890124",
        "--trim-keys --ignore-case| Ab|aB |a b",
        "--quiet|007|007|7"
      })
  void looseKeysMatchOnlyWhatTheyShouldAndStayAsWritten(
      String options, String key, String same, String other) throws IOException {
    write("l.csv", "k,x", key + ",left");
    write("r.csv", "j,y", same + ",same", other + ",other");

    run("join @l.csv @r.csv --on k=j " + options)
        .prints("k,x,j,y", key + ",left," + same + ",same");
  }

  @Test
  void partsOfAKeyDoNotRunTogether() throws IOException {
    write("l.csv", "a,b", "x,yz", "xy,z", "x,");
    write("r.csv", "a,b,v", "xy,z,1", "x,,2");

    run("join @l.csv @r.csv --on a,b").prints("a,b,v", "xy,z,1");
  }

  @Test
  void untypedTextIsReadAsTheOtherSidesType() throws IOException {
    Schema schema = AvroFiles.schema("id:'long'", "y:'string'");
    AvroFiles.write(path("r.avro"), row(schema, 7L, "seven"), row(schema, 8L, "eight"));
    write("l.csv", "id,x", "007,a", "n/a,b");

    run("join @l.csv @r.avro --on id --type full")
        .prints("id,x,y", "007,a,seven", "n/a,b,", "8,,eight");
  }

  @Test
  void aSharedKeyOfAFullJoinHoldsBothSides() throws IOException {
    AvroFiles.write(path("l.avro"), row(AvroFiles.schema("id:'int'"), 1));
    AvroFiles.write(path("r.avro"), row(AvroFiles.schema("id:'long'"), 1L << 40));

    run("join @l.avro @r.avro --on id --type full").prints("id", "1", "1099511627776");
  }

  @Test
  void aKeyMayLieInANestedRecordThatIsNull() throws IOException {
    String customer = "{'type':'record','name':'C','fields':[{'name':'id','type':'int'}]}";
    Schema schema = AvroFiles.schema("n:'int'", "customer:['null'," + customer + "]");
    AvroFiles.write(
        path("l.avro"), row(schema, 1, row(AvroFiles.type(customer), 5)), row(schema, 2, null));
    write("r.csv", "id,name", "5,Ada");

    run("join @l.avro @r.csv --on customer.id=id --type left --select n,name")
        .prints("n,name", "1,Ada", "2,");
  }

  @Test
  void typesThatCannotBeEqualAreRefused() throws IOException {
    AvroFiles.write(path("l.avro"), row(AvroFiles.schema("id:'long'"), 1L));
    AvroFiles.write(path("r.avro"), row(AvroFiles.schema("id:'string'"), "1"));

    run("join @l.avro @r.avro --on id").fails(2, "long", "string");
  }
}
