// Runs the `main` of whichever class in the class path has one.
// Usage: JudgeLauncher LABEL [ARGUMENT...]
class JudgeLauncher implements Thread.UncaughtExceptionHandler {
    // Java's own status for an exception is 1, which from a checker would mean "wrong answer".
    // After an exception on another thread it is even 0.
    static final int FAILED = 3;
    // The runner fills in their names, with spaces between them.
    static final java.util.List<String> PUBLIC = java.util.Arrays.asList("PUBLIC_CLASSES".split(" "));
    static final java.io.File CLASSES = new java.io.File(System.getProperty("java.class.path"));
    // The real one, even after `System.setErr`.
    static final java.io.PrintStream ERRORS = System.err;
    final String label;

    JudgeLauncher(String label) {
        this.label = label;
    }

    public static void main(String[] arguments) throws Throwable {
        reportFailuresAs(arguments[0]);
        java.lang.reflect.Method main = find("Main", "main", 1);
        if (main == null) throw new NoSuchMethodException("no class has `static void main(String[])`");
        invoke(main, null, (Object) java.util.Arrays.copyOfRange(arguments, 1, arguments.length));
    }

    static void reportFailuresAs(String label) {
        Thread.setDefaultUncaughtExceptionHandler(new JudgeLauncher(label));
    }

    static Object invoke(java.lang.reflect.Method method, Object owner, Object... values) throws Throwable {
        method.setAccessible(true);
        try {
            return method.invoke(owner, values);
        } catch (java.lang.reflect.InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    // The method with this name and this many parameters, or null. Where several classes have it,
    // the public class wins, and then the one with the usual name. Within a class, a public one wins.
    static java.lang.reflect.Method find(String usualClass, String methodName, int parameterCount) throws Exception {
        java.lang.reflect.Method found = null;
        int bestRank = -1;
        for (String file : filesIn(CLASSES, "")) {
            if (!file.endsWith(".class") || file.equals("JudgeLauncher.class")) continue;
            String name = file.substring(0, file.length() - ".class".length());
            String shortName = name.substring(name.lastIndexOf('.') + 1);
            int classRank = PUBLIC.contains(shortName) ? 4 : shortName.equals(usualClass) ? 2 : 0;
            if (classRank < bestRank) continue;
            Class<?> type = Class.forName(name, false, JudgeLauncher.class.getClassLoader());
            for (java.lang.reflect.Method method : type.getDeclaredMethods()) {
                if (!method.getName().equals(methodName) || method.getParameterCount() != parameterCount) continue;
                if (methodName.equals("main") && method.getParameterTypes()[0] != String[].class) continue;
                int rank = classRank + (java.lang.reflect.Modifier.isPublic(method.getModifiers()) ? 1 : 0);
                if (rank > bestRank) {
                    found = method;
                    bestRank = rank;
                }
            }
        }
        return found;
    }

    // Sorted, and with dots between the folders, as in "boj.Main.class".
    static java.util.Set<String> filesIn(java.io.File folder, String prefix) {
        java.util.Set<String> files = new java.util.TreeSet<>();
        for (java.io.File file : folder.listFiles()) {
            String name = prefix.concat(file.getName());
            if (file.isDirectory()) files.addAll(filesIn(file, name.concat(".")));
            else files.add(name);
        }
        return files;
    }

    public void uncaughtException(Thread thread, Throwable error) {
        for (StackTraceElement step : error.getStackTrace()) {
            if ("Main.java".equals(step.getFileName())) {
                ERRORS.printf("%s:%d: ", label, step.getLineNumber());
                break;
            }
        }
        ERRORS.println(error.getCause() == null ? error : error.getCause());
        Runtime.getRuntime().halt(FAILED);
    }
}
