# Calls a solution's method. This runs on Python 2.7 too, so its types are in comments.

import sys

# The solution may have a module of its own named `types`.
Module = type(sys)

MYPY = False
if MYPY:
    import types  # noqa: F401
    from collections.abc import Iterator  # noqa: F401
    from typing import Any  # noqa: F401


def read(scalars, kind):
    # type: (Iterator[bytes], str) -> object
    scalar = next(scalars)
    if kind.endswith("[]"):
        return tuple([read(scalars, kind[:-2]) for _ in range(int(scalar))])
    if kind in ("int", "long"):
        return int(scalar)
    if kind == "double":
        return float(scalar)
    return scalar if isinstance(scalar, str) else scalar.decode("utf-8")


def write(value, kind):
    # type: (Any, str) -> list[bytes]
    """Converts what the arena converted: any iterable, and any number that loses nothing."""
    is_text = isinstance(value, (str, type(b"".decode())))
    if kind.endswith("[]"):
        if (hasattr(value, "__iter__") and not is_text) or (is_text and kind == "char[]"):
            items = [write(item, kind[:-2])[0] for item in value]
            return [str(len(items)).encode()] + items
    elif kind in ("String", "char"):
        if is_text:
            return [value if isinstance(value, bytes) else value.encode("utf-8")]
    elif hasattr(value, "__float__") and not is_text:
        if kind == "double":
            return [repr(float(value)).encode()]
        if value % 1 == 0:
            return [str(int(value)).encode()]
    raise SystemExit("expected an answer of type " + kind + ", found " + repr(value)[:60])


def compiled(source, path):
    # type: (bytes, str) -> types.CodeType
    # A worker that is spawned would have to import the solution, which is no file. So workers are forked.
    if sys.version_info[0] > 2 and (b"multiprocessing" in source or b"ProcessPool" in source):
        import multiprocessing

        if "fork" in multiprocessing.get_all_start_methods():
            multiprocessing.set_start_method("fork", force=True)
    code = compile(source, path, "exec", 0, True)  # type: types.CodeType
    return code


def call(code, description, scalars):
    # type: (types.CodeType, list[str], Iterator[bytes]) -> list[bytes]
    name, method, kinds = description[0], description[1], description[2:]
    arguments = [read(scalars, kind) for kind in kinds[:-1]]
    if next(scalars, None) is not None:
        raise SystemExit("more input follows the last argument")
    # Only memory limits the depth of calls. PyPy maps room for them at once, which a judge may refuse.
    try:
        sys.setrecursionlimit(2**30)
    except MemoryError:
        sys.setrecursionlimit(30000)
    try:
        return write(invoke(code, name, method, arguments), kinds[-1])
    except RuntimeError as error:
        if type(error).__name__ != "RecursionError" or sys.version_info[:2] not in [(3, 12), (3, 13)]:
            raise
    # These versions limit the depth of calls through C, so try again with `lru_cache` in Python.
    sys.modules["_functools"] = Module("_functools")
    sys.modules.pop("functools", None)
    return write(invoke(code, name, method, arguments), kinds[-1])


def invoke(code, name, method, arguments):
    # type: (types.CodeType, str, str, list[object]) -> object
    module = sys.modules["tcrun_solution"] = Module("tcrun_solution")
    module.__file__ = sys.argv[0]
    eval(code, vars(module))
    solution = getattr(module, name, object)
    # A name that is a keyword here takes an underscore.
    for spelling in (method, method + "_"):
        if hasattr(solution, spelling):
            return getattr(solution(), spelling)(*arguments)
    raise SystemExit("the file has no class " + name + " with a method " + method)
