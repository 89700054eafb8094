package io.github.avrojoin.storage.format.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.common.fs.FileSystems;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** Walks the elements of one part of a workbook, by their names without a namespace. */
final class Xml implements Closeable {
  private static final Pattern ESCAPED = Pattern.compile("_x(\\p{XDigit}{4})_");

  private final InputStream in;
  private final XMLStreamReader reader;

  Xml(InputStream part) throws IOException {
    in = part;
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    // Newer JDKs count each &amp; against limits that are meant for entities of a DTD.
    factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
    factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
    try {
      // Given bytes, the JDK's parser prints to stderr when they are not UTF-8.
      reader =
          factory.createXMLStreamReader(
              new InputStreamReader(
                  BOMInputStream.builder().setInputStream(part).get(), UTF_8.newDecoder()));
    } catch (XMLStreamException e) {
      throw malformed(e);
    }
  }

  private static IOException malformed(XMLStreamException cause) {
    return new IOException(
        cause.getNestedException() instanceof IOException inner
            ? FileSystems.reason(inner)
            : "its XML is malformed");
  }

  /** The name of the next element that starts before {@code parent} ends; else null. */
  @Nullable String nextWithin(String parent) throws IOException {
    try {
      while (reader.hasNext()) {
        int event = reader.next();
        if (event == XMLStreamConstants.START_ELEMENT) {
          return reader.getLocalName();
        }
        if (event == XMLStreamConstants.END_ELEMENT && reader.getLocalName().equals(parent)) {
          break;
        }
      }
      return null;
    } catch (XMLStreamException e) {
      throw malformed(e);
    }
  }

  /** Goes to the next element of this name, if one starts before {@code parent} ends. */
  boolean find(String element, String parent) throws IOException {
    String name = nextWithin(parent);
    while (name != null && !name.equals(element)) {
      name = nextWithin(parent);
    }
    return name != null;
  }

  /** Empty if the element lacks it. */
  String attribute(String name) {
    return Objects.requireNonNullElse(reader.getAttributeValue(null, name), "");
  }

  String text() throws IOException {
    try {
      return reader.getElementText();
    } catch (XMLStreamException e) {
      throw malformed(e);
    }
  }

  /** The text of all the runs of a string, without its phonetic guide. */
  String richText(String element) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String name = nextWithin(element); name != null; name = nextWithin(element)) {
      if (name.equals("t")) {
        text.append(text());
      } else if (name.equals("rPh")) {
        find("", name);
      }
    }
    return unescape(text.toString());
  }

  /** Puts back the characters that XML cannot hold, which are stored as {@code _xHHHH_}. */
  static String unescape(String text) {
    return !text.contains("_x")
        ? text
        : ESCAPED
            .matcher(text)
            .replaceAll(
                code ->
                    Matcher.quoteReplacement(
                        String.valueOf((char) Integer.parseInt(code.group(1), 16))));
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
