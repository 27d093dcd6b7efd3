# Forks this process for each run of a helper, so that Python starts only once. No code of the helper
# runs before the fork, so every run starts clean. `process/platform/fork_server.rs` is the other
# side, and describes the messages.
import gc
import os
import sys

# Many helpers import these, which can take longer than the helper's own work. They keep nothing that
# must differ between runs, except `random`, which takes a new seed after each fork by itself.
COMMON_MODULES = """array bisect collections copy datetime decimal fractions functools heapq itertools
    json math operator queue random re string typing""".split()


def import_early(names, helper_folder):
    """Imports the common modules that are among the `names`."""
    before = set(sys.modules)
    for name in COMMON_MODULES:
        if name in names:
            __import__(name)
    # A module beside the helper wins over Python's module of the same name.
    beside = {os.path.splitext(file)[0] for file in os.listdir(helper_folder)}
    for name in (set(sys.modules) - before) & beside:
        del sys.modules[name]


def serve():
    """Returns only in a fork, with the fields of the request for that run."""
    # Python has it on macOS only since 3.13. If this fails, the runner starts each run anew.
    wait_without_reaping = os.waitid
    with open(os.dup(0), "rb") as runner:
        reply = lambda *numbers: os.write(runner.fileno(), b"%d " * len(numbers) % numbers + b"\n")
        # The old `sys.stdin` remembers that it was a socket, and would refuse to seek.
        redirect(0, os.devnull, os.O_RDONLY)
        sys.stdin = sys.__stdin__ = open(
            0, encoding=sys.stdin.encoding, errors=sys.stdin.errors, newline="\n", closefd=False
        )
        gc.freeze()  # or a fork's garbage collector would touch, and so copy, all of this memory
        reply()
        for length in runner:
            request = runner.read(int(length))
            pid = os.fork()
            if pid == 0:
                os.setpgid(0, 0)
                return os.fsdecode(request).split("\0")
            try:
                os.setpgid(pid, pid)  # the group must exist before the runner hears of it
            except OSError:
                pass  # the fork was quicker
            reply(pid)
            wait_without_reaping(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
            reply()
            runner.readline()
            _, status, usage = os.wait4(pid, 0)
            reply(status, (usage.ru_utime + usage.ru_stime) * 1e6, usage.ru_maxrss)
    os._exit(0)


def enter(stderr, stdout, stdin, folder, argument_count, *rest):
    """Gives this fork the files, folder and variables of its run. Returns the run's arguments."""
    redirect(2, stderr, os.O_WRONLY)
    if stdout == stderr:
        os.dup2(2, 1)  # they share one position, so neither writes over the other
    else:
        redirect(1, stdout, os.O_WRONLY)
    redirect(0, stdin, os.O_RDONLY)
    os.chdir(folder)
    arguments, variables = rest[: int(argument_count)], rest[int(argument_count) :]
    for name, value in zip(variables[::2], variables[1::2]):
        os.environ[name] = value
    return arguments


def redirect(stream, path, mode):
    opened = os.open(path, mode)
    os.dup2(opened, stream)
    os.close(opened)


def exit_quickly(status):
    """Skips the last step of Python's exit, which frees every object and takes most of a short run.

    If that step could still do something, such as flush a file that was left open, this returns.
    """
    if any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects()))):
        return
    has_plain_status = status is None or isinstance(status, int)
    if has_plain_status and sys.stdout is sys.__stdout__ and not sys.stdout.closed:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(status or 0)
