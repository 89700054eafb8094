package io.github.avrojoin.cli.example;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.AvroJoin;
import io.github.avrojoin.example.avro.Grade;
import io.github.avrojoin.example.avro.Student;
import io.github.avrojoin.example.avro.StudentWithGrade;
import io.github.avrojoin.spec.Combiner;
import io.github.avrojoin.spec.Join;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.JoinType;
import io.github.avrojoin.spec.Lines;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.spec.Table;
import org.jspecify.annotations.Nullable;

/** Students with their grades: a full join, with one line for each grade. */
public final class Students {
  private Students() {}

  /**
   * Converts both text files to Avro, joins them on the reduce side, and writes Avro and text in
   * one pass.
   */
  public static Report run(AvroJoin avroJoin, ExampleFiles files) {
    // The file says which table a row belongs to. A file of grades may have "student" in its name
    // too.
    Table studentText =
        files.text("student", "grade").withDelimiter(",").withSchema(Student.getClassSchema());
    Table gradeText = files.text("grade").withDelimiter(",").withSchema(Grade.getClassSchema());
    avroJoin.convert(studentText, Output.to(files.converted("student")));
    avroJoin.convert(gradeText, Output.to(files.converted("grade")));

    // In key order, each row is shuffled as the union in schemas/StudentOrGrade.avsc.
    JoinStep withGrades =
        JoinStep.of(Table.at(files.converted("grade")).withName("grade"))
            .on("id", "studentId")
            .withType(JoinType.FULL)
            .withKeyOrder()
            .withCombiner(
                new Combiner<>(
                    Student.class, Grade.class, StudentWithGrade.class, Students::combine));
    return avroJoin.join(
        Join.from(Table.at(files.converted("student")).withName("student")).join(withGrades),
        files.result().withLines(new Lines<>(StudentWithGrade.class, Students::line)));
  }

  private static StudentWithGrade combine(@Nullable Student student, @Nullable Grade grade) {
    return new StudentWithGrade(
        student != null ? student.getId() : requireNonNull(grade).getStudentId(), student, grade);
  }

  private static String line(StudentWithGrade row) {
    Student student = row.getStudent();
    Grade grade = row.getGrade();
    return row.getId()
        + "\t"
        + (student == null
            ? ""
            : student.getId()
                + ","
                + student.getName()
                + ","
                + student.getGender()
                + ","
                + student.getAge())
        + " # "
        + (grade == null
            ? ""
            : grade.getCourseId() + "," + grade.getStudentId() + "," + grade.getScore());
  }
}
