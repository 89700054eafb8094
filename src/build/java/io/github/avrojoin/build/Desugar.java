package io.github.avrojoin.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;

/**
 * Does at build time what the JVM would otherwise do in every run: it links the lambdas and the
 * records' comparisons in a folder of classes. A small join meets some seven hundred of them.
 */
public final class Desugar {
  private Desugar() {}

  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    Map<String, ClassNode> classes = new LinkedHashMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        ClassNode read = new ClassNode();
        new ClassReader(Files.readAllBytes(file)).accept(read, 0);
        classes.put(read.name, read);
      }
    }
    Set<ClassNode> changed = new LinkedHashSet<>();
    for (ClassNode owner : classes.values()) {
      ClassNode host = classes.getOrDefault(owner.nestHostClass, owner);
      if (owner.name.contains(LambdaClass.MARK)
          && (host.nestMembers == null || !host.nestMembers.contains(owner.name))) {
        // Its lambda's class has been compiled again since.
        Files.delete(folder.resolve(owner.name + ".class"));
      }
      if (RecordMethods.replaceIn(owner)) {
        changed.add(owner);
      }
      for (ClassNode lambda : LambdaClass.replaceIn(owner)) {
        // A lambda's body is private, which only members of the same nest may call.
        lambda.visitNestHost(host.name);
        host.visitNestMember(lambda.name);
        changed.addAll(List.of(lambda, owner, host));
      }
    }
    for (ClassNode each : changed) {
      ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      each.accept(out);
      Files.write(folder.resolve(each.name + ".class"), out.toByteArray());
    }
  }
}
