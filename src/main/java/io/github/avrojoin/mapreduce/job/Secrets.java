package io.github.avrojoin.mapreduce.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.alias.CredentialProviderFactory;

/**
 * Moves S3's keys from a job's settings, which Hadoop writes to files and shows on its pages, to
 * the job's credentials. The connector finds them there through a credential provider.
 */
final class Secrets {
  private static final String NAMES =
      "^fs\\.s3a\\.(.*[.-])?(access\\.key|secret\\.key|session\\.token|encryption\\.key|proxy\\.password)$";
  private static final String PROVIDERS = CredentialProviderFactory.CREDENTIAL_PROVIDER_PATH;

  private Secrets() {}

  static void hide(Job job, boolean embedded) throws IOException {
    Configuration conf = job.getConfiguration();
    Credentials secrets = new Credentials();
    conf.getPropsWithPrefix("fs.s3a.")
        .forEach(
            (suffix, value) -> {
              String name = "fs.s3a." + suffix;
              if (!value.isBlank() && name.matches(NAMES)) {
                secrets.addSecretKey(new Text(name), value.strip().getBytes(UTF_8));
                // Unset, it would come back whenever Hadoop reloads the file that it came from.
                conf.set(name, "");
              }
            });
    if (secrets.numberOfSecretKeys() == 0) {
      return;
    }
    String others = conf.getTrimmed(PROVIDERS, "");
    conf.set(PROVIDERS, (others.isEmpty() ? "" : others + ",") + "user:///");
    if (embedded) {
      // Embedded tasks run as the caller, and are not handed the job's credentials.
      UserGroupInformation.getCurrentUser().addCredentials(secrets);
    } else {
      job.getCredentials().addAll(secrets);
    }
  }
}
