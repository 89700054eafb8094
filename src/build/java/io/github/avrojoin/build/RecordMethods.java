package io.github.avrojoin.build;

import static org.objectweb.asm.Opcodes.F_NEW;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.RecordComponentNode;

/** Writes out the {@code equals} and {@code hashCode} that a record has by default. */
final class RecordMethods {
  private static final Type OBJECTS = Type.getType(Objects.class);

  private final Type self;
  private final List<RecordComponentNode> components;
  private final GeneratorAdapter code;

  private RecordMethods(ClassNode record, MethodNode method) {
    self = Type.getObjectType(record.name);
    components = Objects.requireNonNullElse(record.recordComponents, List.of());
    method.instructions.clear();
    method.localVariables = null;
    code = new GeneratorAdapter(method, method.access, method.name, method.desc);
  }

  /** Says whether it has changed the class. */
  static boolean replaceIn(ClassNode owner) {
    List<MethodNode> linked = owner.methods.stream().filter(RecordMethods::isLinkedLate).toList();
    for (MethodNode method : linked) {
      if (method.name.equals("equals")) {
        new RecordMethods(owner, method).writeEquals();
      } else {
        new RecordMethods(owner, method).writeHashCode();
      }
    }
    return !linked.isEmpty();
  }

  private static boolean isLinkedLate(MethodNode method) {
    return !method.name.equals("toString")
        && Stream.of(method.instructions.toArray())
            .anyMatch(
                instruction ->
                    instruction instanceof InvokeDynamicInsnNode site
                        && site.bsm.getOwner().equals("java/lang/runtime/ObjectMethods"));
  }

  private void writeEquals() {
    Label differs = new Label();
    code.loadArg(0);
    code.instanceOf(self);
    code.ifZCmp(GeneratorAdapter.EQ, differs);
    for (RecordComponentNode component : components) {
      code.loadThis();
      load(component);
      code.loadArg(0);
      code.checkCast(self);
      load(component);
      code.invokeStatic(OBJECTS, Method.getMethod("boolean equals(Object, Object)"));
      code.ifZCmp(GeneratorAdapter.EQ, differs);
    }
    code.push(true);
    code.returnValue();
    code.mark(differs);
    code.visitFrame(F_NEW, 2, new Object[] {self.getInternalName(), "java/lang/Object"}, 0, null);
    code.push(false);
    code.returnValue();
  }

  private void writeHashCode() {
    code.push(0);
    for (RecordComponentNode component : components) {
      code.push(31);
      code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
      code.loadThis();
      load(component);
      code.invokeStatic(OBJECTS, Method.getMethod("int hashCode(Object)"));
      code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
    }
    code.returnValue();
  }

  /** A number is boxed, since records compare and hash it as its box does. */
  private void load(RecordComponentNode component) {
    Type type = Type.getType(component.descriptor);
    code.getField(self, component.name, type);
    code.valueOf(type);
  }
}
