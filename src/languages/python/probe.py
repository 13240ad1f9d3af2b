# Imports a program with no input, and writes down which modules it finds where.
# Its arguments: the report's file, the source's copy, the source's own path, and the name to run it by.

import sys

AT_START = set(sys.modules)

import ast
import json
import os
import signal

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

SECONDS = 3
REPORT, COPY, SCRIPT, NAME = sys.argv[1:]
FOLDER = os.path.dirname(os.path.realpath(SCRIPT))
LISTED = [os.path.abspath(entry) for entry in os.environ.get("PYTHONPATH", "").split(os.pathsep) if entry]
INSTALLED = [entry for entry in sys.path[1:] if entry not in LISTED]
report = {"own": {}, "installed": [], "unfollowed": [], "ending": None, "was_stopped": False}  # type: dict[str, Any]


def locate(name, folders):
    # type: (str, list[str]) -> tuple[str, str] | None
    """The entry of the path that has a module, and its file. A package with no __init__.py has its folder."""
    bare = None
    for folder in folders:
        # A relative entry is meant from the program's own folder.
        start = os.path.join(FOLDER, folder, name.rpartition(".")[2])
        for ending in ["/__init__.py", ".py", ".so"]:
            if os.path.isfile(start + ending):
                return folder, start + ending
        if os.path.isdir(start):
            bare = bare or (folder, start)
    return bare


class Spy:
    """Python asks it first about every module that is not loaded yet. It finds none itself."""

    def find_spec(self, name, path=None, target=None):
        # type: (str, list[str] | None, object) -> None
        sys.path[:] = [os.path.join(FOLDER, entry) for entry in sys.path]
        top = name.partition(".")[0]
        found = locate(name, list(path or sys.path))
        if not found or name in sys.builtin_module_names:
            return
        if top in report["own"] or (name == top and found[0] not in INSTALLED):
            report["own"][name] = found[1]
        elif found[0].endswith("-packages") or not found[0].startswith((sys.prefix, os.path.dirname(os.__file__))):
            report["installed"].append(top)

    find_module = find_spec


def called_name(call):
    # type: (ast.Call) -> str
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def is_idle_on_import(branch):
    # type: (ast.If) -> bool
    test = ast.dump(branch.test)
    return ("'__main__'" in test and "NotEq" not in test) or ("'TYPE_CHECKING'" in test and "Not()" not in test)


def imports_of(node, package, is_program):
    # type: (ast.AST, str, bool) -> list[str]
    """The modules that a text names. After `from a import b`, `a.b` may be one."""
    names = []  # type: list[str]
    if isinstance(node, ast.Import):
        names = [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom):
        above = package.rsplit(".", node.level - 1)[:1] if node.level else []
        base = ".".join(above + ([node.module] if node.module else []))
        names = [base] + [base + "." + alias.name for alias in node.names]
    elif isinstance(node, ast.Call) and node.args and called_name(node) in ("__import__", "import_module"):
        try:
            names = [str(ast.literal_eval(node.args[0]))]
        except ValueError:
            report["unfollowed"] += [node.lineno] if is_program else []
    elif isinstance(node, ast.If) and not is_program and is_idle_on_import(node):
        return [name for child in node.orelse for name in imports_of(child, package, is_program)]
    return names + [name for child in ast.iter_child_nodes(node) for name in imports_of(child, package, is_program)]


def load(name):
    # type: (str) -> None
    parent = name.rpartition(".")[0]
    if parent:
        load(parent)
    try:
        if name.endswith(".*") and parent in report["own"]:
            __import__(parent, fromlist=["*"])
        elif not parent or parent in report["own"]:
            __import__(name)
    except BaseException:  # noqa: BLE001 (a module may read its input as it loads)
        package = report["own"].get(parent, "")
        if package.endswith("__init__.py") and parent not in sys.modules:
            Spy().find_spec(name, [os.path.dirname(package)])


def is_missing(name):
    # type: (str) -> bool
    top = name.partition(".")[0]
    return top not in sys.modules and top not in report["own"] and not locate(top, sys.path)


def is_the_path(node):
    # type: (ast.AST) -> bool
    """Whether it is `sys.path`, or `path.append` after `from sys import path`."""
    words = getattr(getattr(node, "value", None), "id", None), getattr(node, "attr", None)
    return words in [("sys", "path"), ("path", "append"), ("path", "insert")]


def extend_path(program, names):
    # type: (ast.AST, dict[str, Any]) -> list[int]
    """Runs the lines that add to sys.path, which the program may not have reached without its input. Returns those that fail."""
    failed = []
    for node in ast.walk(program):
        if isinstance(node, (ast.Expr, ast.Assign, ast.AugAssign)) and any(map(is_the_path, ast.walk(node))):
            line = ast.parse("")
            line.body = [node]
            try:
                eval(compile(line, SCRIPT, "exec"), {"sys": sys, "os": os}, names)
            except Exception:  # noqa: BLE001 (it may need any of the program's variables)
                failed.append(node.lineno)
    return failed


def read(path):
    # type: (str) -> bytes
    with open(path, "rb") as file:
        return file.read()


def give_up(signal_number, frame):
    # type: (int, object) -> None
    raise KeyboardInterrupt


def main():
    # type: () -> None
    sys.argv[:] = [SCRIPT]
    sys.path[0] = FOLDER
    # What only this script has loaded may be the name of a module of the user's.
    for name in set(sys.modules) - AT_START:
        OURS.append(sys.modules.pop(name))
    sys.meta_path.insert(0, Spy())  # type: ignore[arg-type, unused-ignore]
    signal.signal(signal.SIGALRM, give_up)
    signal.setitimer(signal.ITIMER_REAL, SECONDS, SECONDS)
    end = os._exit
    vars(os)["_exit"] = sys.exit
    module = type(sys)(NAME)
    module.__file__ = SCRIPT
    OURS.append(sys.modules[__name__])
    sys.modules[NAME] = module
    try:
        eval(compile(read(COPY), SCRIPT, "exec", 0, True), vars(module))
    except Exception as error:  # noqa: BLE001 (it has no input)
        report["ending"] = type(error).__name__ + ": " + str(error)
    except BaseException as error:  # noqa: BLE001
        report["was_stopped"] = isinstance(error, KeyboardInterrupt)
    program = ast.parse(read(COPY))
    waiting = imports_of(program, "", True)
    failed = extend_path(program, vars(module)) if any(map(is_missing, waiting)) else []
    if any(map(is_missing, waiting)):
        report["unfollowed"] += failed
    seen = set()  # type: set[str]
    while waiting or set(report["own"]) - seen:
        while waiting:
            load(waiting.pop())
        for name, file in list(report["own"].items()):
            if name not in seen and file.endswith(".py"):
                package = name if file.endswith("__init__.py") else name.rpartition(".")[0]
                waiting += imports_of(ast.parse(read(file)), package, False)
            seen.add(name)
    signal.setitimer(signal.ITIMER_REAL, 0)
    with open(REPORT, "w") as out:
        out.write(json.dumps(report))
    end(0)


OURS = []  # type: list[object]
main()
