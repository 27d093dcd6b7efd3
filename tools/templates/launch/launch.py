# Runs the helper in the file `source` beside this one. If there is none, the helper is secret:
# it is read from its original path, and its lines are never shown.
# Usage: launch.py LABEL ORIGINAL_PATH [ARGUMENT...]
#
# If JUDGE_RESULT names a file, the helper's `solution` is called with one JSON argument for each
# line of the input, and its result goes to that file.
#
# If JUDGE_FORK_SERVER is set, this process only prepares, and each run is a fork of it.
import builtins
import os
import sys
import threading

# Python's own status for an exception is 1, which from a checker would mean "wrong answer".
FAILED = 3
STACK = (255 if os.name == "nt" else 512) << 20  # Windows allows no more

_, label, original, *arguments = sys.argv
copy = os.path.join(os.path.dirname(__file__), "source")
is_secret = not os.path.exists(copy)
with open(original if is_secret else copy, encoding="utf-8-sig", errors="replace") as file:
    source = file.read()
code = None
status = 0


def fail(error):
    import traceback

    if is_secret:
        print(f"{label}: {type(error).__name__}", file=sys.stderr, flush=True)
        os._exit(FAILED)
    sys.setrecursionlimit(10**7)
    steps = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in steps if frame.f_code.co_filename == label]
    if lines:
        print(f"{label}:{lines[-1]}: {source.split(chr(10))[lines[-1] - 1].strip()}", file=sys.stderr)
    print(*traceback.format_exception_only(type(error), error), sep="", file=sys.stderr, flush=True)
    os._exit(FAILED)


def load():
    module = sys.modules["__main__"] = type(sys)("__main__")
    module.__file__, module.__builtins__ = original, builtins
    exec(code or compile(source, label, "exec"), vars(module))
    return module


def call_solution(result_path):
    import json

    with open(0, encoding="utf-8", closefd=False) as lines:
        values = [json.loads(line) for line in lines if line.strip()]
    os.lseek(0, 0, os.SEEK_SET)  # the helper may read the input too
    try:
        result = load().solution(*values)
    except SystemExit as request:
        raise RuntimeError("`solution` ended the program, and returned nothing") from request
    as_list = lambda value: value.tolist() if hasattr(value, "tolist") else list(value)
    with open(result_path, "w", encoding="utf-8") as file:
        print(json.dumps(result, ensure_ascii=False, default=as_list), file=file)


def run():
    global status
    try:
        result_path = os.environ.get("JUDGE_RESULT")
        call_solution(result_path) if result_path else load()
    except SystemExit as request:
        status = request.code
    except BaseException as error:
        fail(error)


def needs_own_thread():
    """Deep recursion needs a large stack, and only Linux can give the main thread one."""
    if "signal" in source or "asyncio" in source:
        return False  # these work only on the main thread
    if sys.platform != "linux":
        return True
    import resource

    return 0 <= resource.getrlimit(resource.RLIMIT_STACK)[0] < STACK


# An interactor's lines must not wait in a buffer.
sys.stdout.reconfigure(newline="\n", line_buffering="JUDGE_INTERACTOR" in os.environ)
threading.excepthook = lambda hook: hook.exc_type is SystemExit or fail(hook.exc_value)
sys.setrecursionlimit(2 * 10**6)
threading.stack_size(STACK)
if hasattr(sys, "set_int_max_str_digits"):
    sys.set_int_max_str_digits(0)  # a judge with an older Python has no such limit
has_own_thread = needs_own_thread()
launcher = sys.modules["__main__"]  # keeps these names alive while the helper is `__main__`
if os.environ.pop("JUDGE_FORK_SERVER", None):
    import atexit
    import judge_fork_server as server

    code = compile(source, label, "exec")
    names = code.co_names + (("json",) if "solution" in code.co_names else ())
    server.import_early(names, os.path.dirname(original))
    atexit.register(lambda: server.exit_quickly(status))  # it runs after those of the helper
    request = server.serve()
    try:
        arguments = server.enter(*request)
    except OSError as error:
        fail(error)
sys.argv = [original, *arguments]
sys.path[0] = os.path.dirname(original)
if has_own_thread:
    thread = threading.Thread(target=run)
    thread.start()
    thread.join()
else:
    run()
sys.exit(status)
