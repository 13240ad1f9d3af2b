# Runs a program as `python3 FILE` would. Its arguments are a role, the source's copy, the source's
# own path, and then those of the program.
#
# Starting an interpreter takes ten times as long as a small case. So in the role "fork" it starts
# once, and forks a copy of itself for each run. The parent never runs any of the program, so each
# copy begins as a fresh interpreter does.

import os
import sys

from script import pose_as, print_exception
from tcrun_call import Module, compiled

MYPY = False
if MYPY:
    import types  # noqa: F401

# These modules are the same in every process. `random` seeds itself anew after a fork.
SAME_IN_EVERY_RUN = (
    "argparse array bisect cmath collections copy dataclasses decimal enum fractions functools heapq"
    " itertools json math numbers operator pathlib random re statistics string typing"
)


def names_in(code):
    # type: (types.CodeType) -> set[str]
    names = set(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            names |= names_in(constant)
    return names


def import_ahead(code):
    # type: (types.CodeType) -> None
    """Imports the library's modules that the program names, so that no run has to."""
    path, loaded = sys.path[:], set(sys.modules)
    own_folders = path[:1] + os.environ.get("PYTHONPATH", "").split(os.pathsep)
    sys.path[:] = [folder for folder in path if folder not in own_folders]
    for name in sorted(names_in(code) & set(SAME_IN_EVERY_RUN.split())):
        __import__(name)
    sys.path[:] = path
    # A file of the user's may take the place of one of these modules, or of one that they import.
    added = set(sys.modules) - loaded
    own = {file.partition(".")[0] for folder in own_folders if os.path.isdir(folder) for file in os.listdir(folder)}
    if added & own - set(sys.builtin_module_names):
        for name in added:
            del sys.modules[name]


def fork_for_each_run(socket):
    # type: (int) -> None
    """Returns only in a child. Each line on the socket asks for one, and may hold its last argument."""
    os.write(socket, b"\n")
    while True:
        line = os.read(socket, 4096)
        if not line:
            os._exit(0)
        for stream in (0, 1, 2):
            os.lseek(stream, 0, os.SEEK_SET)
        child = os.fork()
        if child == 0:
            os.close(socket)
            sys.modules.pop("resource", None)
            if line != b"\n":
                sys.argv.append(str(line[:-1].decode()))
            return
        _, status, usage = os.wait4(child, 0)
        os.write(socket, (str(status) + " " + str(usage.ru_maxrss) + "\n").encode())


class QuickExit:
    """Ends a child at once, if Python's own ending would do nothing that can be seen.

    That ending frees every object, which makes a child copy every page of its parent. It takes four
    times as long as the rest of a small run.
    """

    def __init__(self):
        # type: () -> None
        import gc

        # A program that imports `gc` could hide objects from it, and so must count as importing.
        del sys.modules["gc"]
        self.gc = gc
        self.is_possible = hasattr(gc, "freeze") and not {"atexit", "threading"} & set(sys.modules)
        self.module_count = len(set(sys.modules) - {"resource"})
        self.streams = sys.stdout, sys.stderr
        if self.is_possible:
            gc.freeze()

    def has_nothing_to_finish(self):
        # type: () -> bool
        # Threads, exit handlers and buffers in C all need a module that has not been imported.
        if len(sys.modules) != self.module_count or (sys.stdout, sys.stderr) != self.streams:
            return False
        # The parent's objects are frozen, so only the run's own are listed. An open file has a `__del__`.
        if any(hasattr(kind, "__del__") for kind in set(map(type, self.gc.get_objects()))):
            return False
        try:
            for stream in self.streams:
                stream.flush()
        except (OSError, ValueError):
            return False
        return True

    def attempt(self, status):
        # type: (object) -> None
        if not self.is_possible:
            return
        code = 0 if status is None else status
        if isinstance(code, int) and 0 <= code < 256 and self.has_nothing_to_finish():
            os._exit(code)
        self.gc.unfreeze()


def new_main(path):
    # type: (str) -> dict[str, object]
    """Returns the globals of a new `__main__`. Only `sys.modules` holds that, as Python's ending expects."""
    module = sys.modules["__main__"] = Module("__main__")
    vars(module).update(__file__=path, __cached__=None, __builtins__=globals()["__builtins__"])
    return vars(module)


def main(role, copy, path, *arguments):
    # type: (str, str, str, str) -> None
    with open(copy, "rb") as source:
        # A traceback names the user's own file. A bundle has none, and so keeps the copy's name.
        code = compiled(source.read(), path if os.path.isfile(path) else copy)
    del source
    if role == "fork":
        # `os.wait4` imports this module, and must not find a file of the user's in its place.
        import resource  # noqa: F401
    pose_as(path, list(arguments))
    quick_exit = None
    if role == "fork":
        socket = int(sys.argv.pop())
        if hasattr(os, "register_at_fork"):
            import_ahead(code)
        quick_exit = QuickExit()
        fork_for_each_run(socket)
    status = None  # type: str | int | None
    try:
        eval(code, new_main(path))
    except SystemExit as ending:
        status = ending.code
    except BaseException:  # noqa: BLE001 (whatever it is, it is the program's)
        print_exception(code.co_filename)
        status = 1
    if quick_exit:
        quick_exit.attempt(status)
    sys.exit(status)


# Python 2 empties a module that nothing refers to, and the program takes this one's name.
DRIVER = sys.modules[__name__]
main(*sys.argv[1:])
