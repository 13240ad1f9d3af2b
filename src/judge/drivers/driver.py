"""Runs one case of a solution. Given the source alone, checks its syntax."""

from __future__ import annotations

import importlib
import numbers
import sys


def read(kind: str) -> object:
    line = sys.stdin.buffer.readline().decode()[:-1]
    if kind.endswith("[]"):
        return tuple(read(kind[:-2]) for _ in range(int(line)))
    if kind in ("int", "long"):
        return int(line)
    return float(line) if kind == "double" else line


def literal(value: object, kind: str) -> str:
    if kind.endswith("[]") and isinstance(value, (tuple, list)):
        return "{" + ",".join(literal(item, kind[:-2]) for item in value) + "}"
    if kind in ("int", "long") and isinstance(value, numbers.Integral):
        return str(int(value))
    if kind == "double" and isinstance(value, numbers.Real):
        return repr(float(value))
    if kind in ("String", "char") and isinstance(value, str):
        mark = '"' if kind == "String" else "'"
        return mark + value.replace("\\", "\\\\").replace(mark, "\\" + mark) + mark
    sys.exit(f"expected an answer of type {kind}, found {value!r:.60}")


def check_syntax(path: str) -> None:
    sys.tracebacklimit = 0
    with open(path, "rb") as source:
        compile(source.read(), path, "exec", dont_inherit=True)
    print(sys.executable)


def run(folder: str, out_of_memory: str, name: str, method: str, *kinds: str) -> None:
    sys.path.append(folder)
    # The memory limit bounds the depth instead.
    sys.setrecursionlimit(2**30)
    arguments = [read(kind) for kind in kinds[:-1]]
    try:
        solution = getattr(importlib.import_module("tcrun_solution"), name, object)
        if not hasattr(solution, method):
            sys.exit(f"the file has no class {name} with a method {method}")
        text = literal(getattr(solution(), method)(*arguments), kinds[-1])
    except MemoryError:
        sys.exit(int(out_of_memory))
    with open("answer", "w", encoding="utf-8") as answer:
        answer.write(text)


if len(sys.argv) == 2:
    check_syntax(sys.argv[1])
else:
    run(*sys.argv[1:])
