package io.github.avrojoin.common.fs;

import io.github.avrojoin.common.problem.Problem;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;

/** Logs in where the settings ask for Kerberos. Without a keytab, Hadoop uses the ticket cache. */
public final class Kerberos {
  static final String PRINCIPAL = "avrojoin.kerberos.principal";
  static final String KEYTAB = "avrojoin.kerberos.keytab";

  private Kerberos() {}

  /** A login is the whole JVM's. Hadoop renews one from a keytab whenever its ticket runs out. */
  public static synchronized void logIn(Configuration conf) {
    String principal = conf.getTrimmed(PRINCIPAL, "");
    String keytab = conf.getTrimmed(KEYTAB, "");
    boolean secure =
        conf.getTrimmed("hadoop.security.authentication", "").equalsIgnoreCase("kerberos");
    if (principal.isEmpty() != keytab.isEmpty() || (!secure && !keytab.isEmpty())) {
      throw Problem.invalid(
          "A login from a keytab needs "
              + PRINCIPAL
              + ", "
              + KEYTAB
              + " and the cluster's settings, with hadoop.security.authentication=kerberos.");
    }
    if (!secure) {
      return;
    }
    try {
      // By itself Hadoop looks only at the settings on its class path.
      if (!UserGroupInformation.isSecurityEnabled()) {
        UserGroupInformation.reset();
        UserGroupInformation.setConfiguration(conf);
      }
      if (!keytab.isEmpty()) {
        UserGroupInformation.loginUserFromKeytab(principal, keytab);
      }
    } catch (IOException | IllegalArgumentException e) {
      throw Problem.invalid(
              "Cannot log in to Kerberos"
                  + (keytab.isEmpty() ? "" : " as " + principal + " with the keytab " + keytab)
                  + ": "
                  + FileSystems.reason(e).strip()
                  + ".")
          .because(e);
    }
  }
}
