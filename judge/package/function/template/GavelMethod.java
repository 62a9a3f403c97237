// Made by Gavel. Finds the solution's method, in whichever class and package, and calls it.

// Classes are imported by name, so that a solution's class of that name cannot take its place.
import java.io.File;
import java.lang.Character;
import java.lang.Class;
import java.lang.Double;
import java.lang.Integer;
import java.lang.Long;
import java.lang.Number;
import java.lang.StringBuilder;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.TreeMap;

final class GavelMethod {
  private final Method method;
  private final Type[] types;

  /** Chooses among the methods of the right name by the first call's arguments. */
  GavelMethod(Object[] arguments) throws Exception {
    TreeMap<String, Method> ranked = new TreeMap<>();
    for (String folder : System.getProperty("java.class.path").split(File.pathSeparator)) {
      collect(new File(folder.isEmpty() ? "." : folder), "", arguments, ranked);
    }
    if (ranked.isEmpty()) throw wrongTypes();
    method = ranked.firstEntry().getValue();
    method.setAccessible(true);
    types = method.getGenericParameterTypes();
  }

  Object call(Object[] arguments) throws Throwable {
    for (int at = 0; at < types.length; ++at) arguments[at] = convert(arguments[at], types[at]);
    try {
      return method.invoke(Modifier.isStatic(method.getModifiers()) ? null : owner(), arguments);
    } catch (InvocationTargetException failure) {
      throw failure.getCause();
    }
  }

  private Object owner() throws Exception {
    for (Constructor<?> constructor : method.getDeclaringClass().getDeclaredConstructors()) {
      if (constructor.getParameterCount() > 0) continue;
      constructor.setAccessible(true);
      return constructor.newInstance();
    }
    throw new IllegalStateException(
        "@NAME@ must be static, or its class needs a constructor without parameters.");
  }

  private static RuntimeException wrongTypes() {
    return new IllegalArgumentException(
        "@NAME@ has other parameters than the task asks for. It must begin: @DECLARATION@");
  }

  private static void collect(
      File folder, String prefix, Object[] arguments, TreeMap<String, Method> ranked)
      throws ClassNotFoundException {
    String[] names = folder.list();
    for (String name : names == null ? new String[0] : names) {
      if (!name.contains(".")) {
        collect(new File(folder, name), prefix.concat(name).concat("."), arguments, ranked);
      } else if (name.endsWith(".class") && !name.startsWith("Gavel") && !name.contains("-")) {
        String type = prefix.concat(name.substring(0, name.length() - ".class".length()));
        for (Method method :
            Class.forName(type, false, GavelMethod.class.getClassLoader()).getDeclaredMethods()) {
          if (method.getName().equals("@NAME@") && method.getParameterCount() == arguments.length
              && !Modifier.isAbstract(method.getModifiers()) && !method.isSynthetic()) {
            ranked.put(rank(method, arguments), method);
          }
        }
      }
    }
  }

  /** Sorts first for the method that is most like the starter code's. */
  private static String rank(Method method, Object[] arguments) {
    boolean hasShapes = true;
    boolean hasTypes = true;
    Class<?>[] types = method.getParameterTypes();
    for (int at = 0; at < types.length; ++at) {
      Class<?> given = arguments[at].getClass();
      hasShapes &= given.isArray() == (types[at].isArray() || isList(types[at]));
      hasTypes &= boxed(types[at]) == given;
    }
    Class<?> owner = method.getDeclaringClass();
    StringBuilder rank = new StringBuilder();
    for (boolean isGood :
        new boolean[] {hasShapes, !owner.getName().contains("$"), owner.getName().endsWith("Solution"),
                       !Modifier.isPrivate(method.getModifiers()), hasTypes}) {
      rank.append(isGood ? '0' : '1');
    }
    return rank.append(owner.getName()).append(Arrays.toString(types)).toString();
  }

  private static boolean isList(Class<?> type) {
    return type != Object.class && type.isAssignableFrom(ArrayList.class);
  }

  private static Class<?> boxed(Class<?> type) {
    if (type == int.class) return Integer.class;
    if (type == long.class) return Long.class;
    if (type == char.class) return Character.class;
    return type == double.class ? Double.class : type;
  }

  /** The value as a List, a char[], a wider number or whatever else holds it without loss. */
  private static Object convert(Object value, Type wanted) {
    Type element = Object.class;
    if (wanted instanceof ParameterizedType) {
      element = ((ParameterizedType) wanted).getActualTypeArguments()[0];
      wanted = ((ParameterizedType) wanted).getRawType();
    }
    Class<?> type = wanted instanceof Class ? boxed((Class<?>) wanted) : Object.class;
    if (type.isInstance(value)) return value;
    if (value instanceof String) {
      char[] letters = ((String) value).toCharArray();
      if (type == char[].class) return letters;
      if (type == Character.class && letters.length == 1) return letters[0];
    } else if (value instanceof Number) {
      Number number = (Number) value;
      if (type == Double.class) return number.doubleValue();
      if (type == Long.class && value instanceof Integer) return number.longValue();
      if (type == Integer.class && value.equals((long) number.intValue())) return number.intValue();
    } else if (type.isArray() || isList(type)) {
      int length = Array.getLength(value);
      if (type.isArray()) element = type.getComponentType();
      ArrayList<Object> list = new ArrayList<>(length);
      for (int at = 0; at < length; ++at) list.add(convert(item(value, at), element));
      if (!type.isArray()) return list;
      Object array = Array.newInstance(type.getComponentType(), length);
      for (int at = 0; at < length; ++at) Array.set(array, at, list.get(at));
      return array;
    }
    throw wrongTypes();
  }

  /** Like Array.get, which is slow. */
  static Object item(Object array, int index) {
    if (array instanceof int[]) return ((int[]) array)[index];
    return array instanceof long[] ? (Object) ((long[]) array)[index] : Array.get(array, index);
  }
}
