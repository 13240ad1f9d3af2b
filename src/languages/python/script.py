# What both drivers do so that the solution sees what it would as a script.

import os
import sys


def pose_as(path, arguments):
    # type: (str, list[str]) -> None
    """Tells the solution its own path, and puts its folder first on the search path."""
    sys.argv[:] = [path] + arguments
    sys.path[0] = os.path.dirname(os.path.realpath(path))
    # `exit` comes from the `site` module, which is switched off to hide the user's packages.
    if sys.flags.no_site:
        builtins = sys.modules.get("__builtin__") or sys.modules["builtins"]
        vars(builtins).update(exit=sys.exit, quit=sys.exit)


def print_exception(code_file):
    # type: (str) -> None
    """Prints the exception at hand as Python would, without the driver's frames."""
    kind, error, trace = sys.exc_info()
    while trace and trace.tb_next and trace.tb_frame.f_code.co_filename != code_file:
        trace = trace.tb_next
    if kind and error is not None:
        if hasattr(error, "with_traceback"):
            error.with_traceback(trace)
        sys.excepthook(kind, error, trace)
