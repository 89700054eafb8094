<?xml version="1.0" encoding="UTF-8"?>
<!-- Hadoop's S3 connector, which "avrojoin add-s3" fetches. It is too large to ship. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.github.avrojoin</groupId>
  <artifactId>avrojoin-s3</artifactId>
  <version>0</version>
  <packaging>pom</packaging>

  <properties>
    <!-- It must be the version of the Hadoop client in the standalone jar. -->
    <cluster.hadoop>3.4.3</cluster.hadoop>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-aws</artifactId>
      <version>${cluster.hadoop}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <configuration>
          <includeScope>runtime</includeScope>
          <!-- The standalone jar's manifest names these jars. -->
          <stripVersion>true</stripVersion>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
