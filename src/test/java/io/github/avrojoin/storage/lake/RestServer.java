package io.github.avrojoin.storage.lake;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.rest.RESTCatalogAdapter;
import org.apache.iceberg.rest.RESTCatalogServlet;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.servlet.ServletHolder;
import org.eclipse.jetty.server.Server;

/**
 * Iceberg's own REST catalog, on loopback. It wants a token, and repeats a wrong one in its answer.
 */
final class RestServer {
  static final String TOKEN = "right-token";

  private final JdbcCatalog backend =
      new JdbcCatalog(any -> new IcebergFiles(new Configuration()), null, true);
  private final Server server =
      new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));

  RestServer(Path folder) throws Exception {
    backend.initialize(
        "rest",
        Map.of(
            "uri",
            "jdbc:sqlite:" + folder.resolve("rest.db"),
            "warehouse",
            folder.resolve("warehouse").toString(),
            "jdbc.strict-mode",
            "true",
            "jdbc.schema-version",
            "V1"));
    ServletContextHandler context = new ServletContextHandler();
    context.addServlet(
        new ServletHolder(
            new RESTCatalogServlet(new RESTCatalogAdapter(backend)) {
              @Override
              protected void service(HttpServletRequest request, HttpServletResponse response)
                  throws ServletException, IOException {
                String given = request.getHeader("Authorization");
                if (("Bearer " + TOKEN).equals(given)) {
                  super.service(request, response);
                  return;
                }
                response.setStatus(HttpServletResponse.SC_UNAUTHORIZED);
                response
                    .getWriter()
                    .write(
                        "{\"error\":{\"message\":\"Unknown: "
                            + given
                            + "\",\"type\":\"NotAuthorizedException\",\"code\":401}}");
              }
            }),
        "/*");
    server.setHandler(context);
    server.start();
  }

  String uri() {
    return server.getURI().toString();
  }

  void stop() throws Exception {
    server.stop();
    backend.close();
  }
}
