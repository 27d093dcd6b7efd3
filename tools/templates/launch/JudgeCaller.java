// Calls `solution` with one JSON argument for each line of the input. The result goes to the file
// that JUDGE_RESULT names.
// Usage: JudgeCaller LABEL
//
// If JUDGE_KEPT is set, this machine takes one input after another. `process/machines.rs` is the
// other side, and describes the messages.
//
// Types are named in full, because a class of the solution may have the same short name.
class JudgeCaller {
    static java.lang.reflect.Method found;

    public static void main(String[] arguments) throws Throwable {
        JudgeLauncher.reportFailuresAs(arguments[0]);
        // It runs only after `System.exit`, since this class ends the machine with `halt`.
        Runtime.getRuntime().addShutdownHook(new Thread() {
            public void run() {
                JudgeLauncher.ERRORS.println("`solution` ended the program, and returned nothing");
                Runtime.getRuntime().halt(JudgeLauncher.FAILED);
            }
        });
        if (System.getenv("JUDGE_KEPT") == null) call(System.in, System.getenv("JUDGE_RESULT"));
        else serve();
        Runtime.getRuntime().halt(0);
    }

    static void serve() throws Throwable {
        java.io.BufferedReader requests = lines(System.in);
        java.io.PrintStream replies = System.out;
        java.util.Locale locale = java.util.Locale.getDefault();
        // The first stream and lambda in a machine are slow, and would make that input seem hard.
        java.util.stream.IntStream.of(2, 1).boxed().sorted((a, b) -> a - b).mapToInt(a -> a).toArray();
        // A thread that is left over could disturb the next input.
        for (int threads = Thread.activeCount(); Thread.activeCount() <= threads; ) {
            replies.write(0);
            replies.flush();
            String inputPath = requests.readLine(), resultPath = requests.readLine();
            if (resultPath == null) return;
            java.io.PrintStream nowhere = new java.io.PrintStream(new java.io.OutputStream() {
                public void write(int single) {}
                public void write(byte[] bytes, int start, int length) {}
            });
            System.setIn(new java.io.ByteArrayInputStream(new byte[0]));
            System.setOut(nowhere);
            System.setErr(nowhere);
            java.util.Locale.setDefault(locale);
            try (java.io.InputStream input = new java.io.FileInputStream(inputPath)) {
                call(input, resultPath);
            }
        }
    }

    static java.io.BufferedReader lines(java.io.InputStream stream) throws Exception {
        return new java.io.BufferedReader(new java.io.InputStreamReader(stream, "UTF-8"));
    }

    static void call(java.io.InputStream input, String resultPath) throws Throwable {
        java.util.List<String> lines = new java.util.ArrayList<>();
        java.io.BufferedReader reader = lines(input);
        for (String line; (line = reader.readLine()) != null; ) {
            if (!line.trim().isEmpty()) lines.add(line);
        }
        if (found == null) found = JudgeLauncher.find("Solution", "solution", lines.size());
        expect(found != null && found.getParameterCount() == lines.size());
        java.lang.reflect.Type[] types = found.getGenericParameterTypes();
        Object[] values = new Object[types.length];
        for (int i = 0; i < types.length; i++) values[i] = new JudgeCaller(lines.get(i)).take(types[i]);

        // With a new loader, every static field starts anew.
        java.net.URL[] folders = {JudgeLauncher.CLASSES.toURI().toURL()};
        ClassLoader loader = new java.net.URLClassLoader(folders, ClassLoader.getSystemClassLoader().getParent());
        Class<?> type = loader.loadClass(found.getDeclaringClass().getName());
        java.lang.reflect.Method solution = type.getDeclaredMethod("solution", found.getParameterTypes());
        Object owner = null;
        if (!java.lang.reflect.Modifier.isStatic(solution.getModifiers())) {
            java.lang.reflect.Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            owner = constructor.newInstance();
        }
        StringBuilder result = new StringBuilder();
        give(JudgeLauncher.invoke(solution, owner, values), result);
        try (java.io.OutputStream file = new java.io.FileOutputStream(resultPath)) {
            file.write(result.append('\n').toString().getBytes("UTF-8"));
        }
    }

    static void expect(boolean holds) {
        if (!holds) throw new IllegalArgumentException("the case does not fit the parameters of `solution`");
    }

    final String json;
    int at;

    JudgeCaller(String json) {
        this.json = json;
    }

    boolean skip(char mark) {
        while (at < json.length() && json.charAt(at) <= ' ') at++;
        if (at == json.length() || json.charAt(at) != mark) return false;
        at++;
        return true;
    }

    Object take(java.lang.reflect.Type type) {
        if (type instanceof java.lang.reflect.ParameterizedType) {
            java.lang.reflect.ParameterizedType list = (java.lang.reflect.ParameterizedType) type;
            java.util.List<Object> items = takeList(list.getActualTypeArguments()[0]);
            return list.getRawType() == java.util.LinkedList.class ? new java.util.LinkedList<>(items) : items;
        }
        expect(type instanceof Class);
        Class<?> itemType = ((Class<?>) type).getComponentType();
        if (itemType != null) {
            java.util.List<Object> items = takeList(itemType);
            Object array = java.lang.reflect.Array.newInstance(itemType, items.size());
            for (int i = 0; i < items.size(); i++) java.lang.reflect.Array.set(array, i, items.get(i));
            return array;
        }
        if (type == String.class) return takeString();
        if (type == char.class || type == Character.class) {
            String text = takeString();
            expect(text.length() == 1);
            return text.charAt(0);
        }
        int start = at;
        while (at < json.length() && json.charAt(at) != ',' && json.charAt(at) != ']') at++;
        String word = json.substring(start, at).trim();
        if (type == int.class || type == Integer.class) return Integer.valueOf(word);
        if (type == long.class || type == Long.class) return Long.valueOf(word);
        if (type == short.class || type == Short.class) return Short.valueOf(word);
        if (type == byte.class || type == Byte.class) return Byte.valueOf(word);
        if (type == double.class || type == Double.class) return Double.valueOf(word);
        if (type == float.class || type == Float.class) return Float.valueOf(word);
        expect((type == boolean.class || type == Boolean.class) && (word.equals("true") || word.equals("false")));
        return Boolean.valueOf(word);
    }

    java.util.List<Object> takeList(java.lang.reflect.Type itemType) {
        java.util.List<Object> items = new java.util.ArrayList<>();
        expect(skip('['));
        while (!skip(']')) {
            expect(items.isEmpty() || skip(','));
            items.add(take(itemType));
        }
        return items;
    }

    String takeString() {
        StringBuilder text = new StringBuilder();
        expect(skip('"'));
        for (char c; (c = json.charAt(at++)) != '"'; ) {
            if (c != '\\') {
                text.append(c);
            } else if ((c = json.charAt(at++)) == 'u') {
                text.append((char) Integer.parseInt(json.substring(at, at += 4), 16));
            } else {
                text.append("\b\f\n\r\t\"\\/".charAt("bfnrt\"\\/".indexOf(c)));
            }
        }
        return text.toString();
    }

    static void give(Object value, StringBuilder result) {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            result.append(value);
        } else if (value instanceof java.util.Collection) {
            give(((java.util.Collection<?>) value).toArray(), result);
        } else if (value.getClass().isArray()) {
            result.append('[');
            for (int i = 0; i < java.lang.reflect.Array.getLength(value); i++) {
                give(java.lang.reflect.Array.get(value, i), result.append(i > 0 ? ", " : ""));
            }
            result.append(']');
        } else {
            result.append('"');
            for (char c : value.toString().toCharArray()) {
                if (c == '"' || c == '\\') result.append('\\');
                if (c < ' ') result.append(String.format("\\u%04x", (int) c));
                else result.append(c);
            }
            result.append('"');
        }
    }
}
