// Runs the `main` of whichever class in the class path has one. The public class is tried first,
// then `Main`.
// Usage: JudgeLauncher LABEL [ARGUMENT...]
class JudgeLauncher implements Thread.UncaughtExceptionHandler {
    // Java's own status for an exception is 1, which from a checker would mean "wrong answer".
    // After an exception on another thread it is even 0.
    static final int FAILED = 3;
    // The runner fills in their names, with spaces between them.
    static final java.util.List<String> PUBLIC = java.util.Arrays.asList("PUBLIC_CLASSES".split(" "));
    static String label;

    public static void main(String[] arguments) throws Throwable {
        label = arguments[0];
        Thread.setDefaultUncaughtExceptionHandler(new JudgeLauncher());
        java.lang.reflect.Method main = findMain();
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) java.util.Arrays.copyOfRange(arguments, 1, arguments.length));
        } catch (java.lang.reflect.InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    static java.lang.reflect.Method findMain() throws Exception {
        java.lang.reflect.Method found = null;
        int bestRank = -1;
        for (String file : filesIn(new java.io.File(System.getProperty("java.class.path")), "")) {
            if (!file.endsWith(".class") || file.equals("JudgeLauncher.class")) continue;
            String name = file.substring(0, file.length() - ".class".length());
            String shortName = name.substring(name.lastIndexOf('.') + 1);
            int rank = PUBLIC.contains(shortName) ? 2 : shortName.equals("Main") ? 1 : 0;
            if (rank <= bestRank) continue;
            try {
                Class<?> type = Class.forName(name, false, JudgeLauncher.class.getClassLoader());
                found = type.getDeclaredMethod("main", String[].class);
                bestRank = rank;
            } catch (NoSuchMethodException none) {
                // Another class may have it.
            }
        }
        if (found == null) throw new NoSuchMethodException("no class has `static void main(String[])`");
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
                System.err.printf("%s:%d: ", label, step.getLineNumber());
                break;
            }
        }
        System.err.println(error.getCause() == null ? error : error.getCause());
        Runtime.getRuntime().halt(FAILED);
    }
}
