package io.github.avrojoin.spec;

/**
 * The data broke an expectation. The result is withheld; the report, rejects and unmatched rows are
 * written.
 */
public final class ExpectationException extends AvroJoinException {
  private static final long serialVersionUID = 1L;

  private final transient Report report;

  /** A broken expectation, with the report of the run. */
  public ExpectationException(String message, Report report) {
    super(message, null);
    this.report = report;
  }

  /** What the run counted. */
  public Report report() {
    return report;
  }
}
