package io.github.avrojoin.build;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The class that the JVM would make for a lambda or a method reference. */
final class LambdaClass {
  private static final Type OBJECT = Type.getType(Object.class);
  private static final String FACTORY = "of";
  static final String MARK = "$$Lambda";

  private final ClassNode node = new ClassNode();
  private final Type self;
  private final InvokeDynamicInsnNode site;
  private final Type[] captured;

  /** Gives the classes that it has made. Serializable lambdas stay as they are. */
  static List<ClassNode> replaceIn(ClassNode owner) {
    List<ClassNode> made = new ArrayList<>();
    for (MethodNode method : owner.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof InvokeDynamicInsnNode site
            && site.bsm.getName().equals("metafactory")) {
          String name = owner.name + MARK + made.size();
          made.add(new LambdaClass(name, owner.version, site).node);
          method.instructions.set(site, new MethodInsnNode(INVOKESTATIC, name, FACTORY, site.desc));
        }
      }
    }
    return made;
  }

  private LambdaClass(String name, int version, InvokeDynamicInsnNode site) {
    this.site = site;
    self = Type.getObjectType(name);
    captured = Type.getArgumentTypes(site.desc);
    String[] interfaces = {Type.getReturnType(site.desc).getInternalName()};
    node.visit(
        version, ACC_FINAL | ACC_SYNTHETIC, name, null, OBJECT.getInternalName(), interfaces);
    Method constructor = new Method("<init>", Type.VOID_TYPE, captured);
    addConstructor(constructor);
    addFactory(constructor);
    addCall((Type) site.bsmArgs[0], (Handle) site.bsmArgs[1], (Type) site.bsmArgs[2]);
  }

  private void addConstructor(Method constructor) {
    GeneratorAdapter code = new GeneratorAdapter(ACC_PRIVATE, constructor, null, null, node);
    code.loadThis();
    code.invokeConstructor(OBJECT, Method.getMethod("void <init>()"));
    for (int i = 0; i < captured.length; i++) {
      node.visitField(ACC_PRIVATE | ACC_FINAL, "arg" + i, captured[i].getDescriptor(), null, null);
      code.loadThis();
      code.loadArg(i);
      code.putField(self, "arg" + i, captured[i]);
    }
    code.returnValue();
  }

  private void addFactory(Method constructor) {
    GeneratorAdapter code =
        new GeneratorAdapter(ACC_STATIC, new Method(FACTORY, site.desc), null, null, node);
    code.newInstance(self);
    code.dup();
    code.loadArgs();
    code.invokeConstructor(self, constructor);
    code.returnValue();
  }

  /** The interface's method, which has the types of {@code actual} at this site. */
  private void addCall(Type erased, Handle body, Type actual) {
    Method method = new Method(site.name, erased.getDescriptor());
    GeneratorAdapter code = new GeneratorAdapter(ACC_PUBLIC, method, null, null, node);
    Type owner = Type.getObjectType(body.getOwner());
    boolean constructs = body.getTag() == H_NEWINVOKESPECIAL;
    List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(body.getDesc())));
    int opcode = constructs ? INVOKESPECIAL : INVOKESTATIC;
    if (constructs) {
      code.newInstance(owner);
      code.dup();
    } else if (body.getTag() != H_INVOKESTATIC) {
      wanted.add(0, owner);
      opcode = body.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL;
    }
    for (int i = 0; i < captured.length; i++) {
      code.loadThis();
      code.getField(self, "arg" + i, captured[i]);
    }
    for (int i = 0; i < erased.getArgumentCount(); i++) {
      code.loadArg(i);
      convert(erased.getArgumentTypes()[i], actual.getArgumentTypes()[i], code);
      convert(actual.getArgumentTypes()[i], wanted.get(captured.length + i), code);
    }
    code.visitMethodInsn(
        opcode, body.getOwner(), body.getName(), body.getDesc(), body.isInterface());
    if (erased.getReturnType().getSort() != Type.VOID) {
      convert(
          constructs ? owner : Type.getReturnType(body.getDesc()), actual.getReturnType(), code);
    }
    code.returnValue();
  }

  /** Widens, boxes, unboxes or casts the value on the stack. */
  private static void convert(Type from, Type to, GeneratorAdapter code) {
    boolean fromPrimitive = from.getSort() < Type.ARRAY;
    boolean toPrimitive = to.getSort() < Type.ARRAY;
    if (fromPrimitive && toPrimitive) {
      code.cast(from, to);
    } else if (fromPrimitive) {
      code.valueOf(from);
    } else if (toPrimitive) {
      code.unbox(to);
    } else if (!from.equals(to)) {
      code.checkCast(to);
    }
  }
}
