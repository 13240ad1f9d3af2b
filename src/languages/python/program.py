# The `main` of a program's bundle: it runs the solution as a script.

import sys


def main(source, name):
    # type: (bytes, str) -> None
    module = type(sys)(name)
    # Python 2 empties a module that nothing refers to, and the solution takes this one's name.
    vars(module).update(__file__=globals().get("__file__", sys.argv[0]), __bundle__=sys.modules[name])
    sys.modules[name] = module
    eval(compile(source, "solution.py", "exec", 0, True), vars(module))
