package io.github.avrojoin.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class HtmlReportIT extends Processes {
  @Test
  void aBrowserShowsKeysAndPathsAsText() throws Exception {
    assumeInstalled("chromium");
    write("<i>left.csv", "<u>id,x", "<b>bold</b>,1", "<b>bold</b>,2", "&amp;,3", "same,4");
    write("r.csv", "<u>id,y", "same,5");
    run("join @<i>left.csv @r.csv --on <u>id --report @report.html").succeeds();
    List<String> browser =
        new ArrayList<>(
            List.of(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + path("profile"),
                "--dump-dom",
                path("report.html").toUri().toString()));
    if (System.getProperty("user.name").equals("root")) {
      browser.add("--no-sandbox");
    }

    String page = exec(browser).output();

    assertThat(page)
        .contains("&lt;b&gt;bold&lt;/b&gt;", "&amp;amp;", "&lt;i&gt;left.csv", "broadcast")
        .doesNotContain("<b>bold", "<i>left", "<u>id", "<script")
        .doesNotContainPattern("(src|href)=\"(https?:)?//|@import");
  }
}
