# The `main` of a class's bundle: it reads one case, calls the method, and prints the answer.

import os
import sys
import threading

from plain import line_of, scalars_of
from tcrun_call import call, compiled


def main(source, description, stack_bytes):
    # type: (bytes, list[str], int) -> None
    """Reads one case. What the solution prints goes to stderr."""
    with os.fdopen(os.dup(0), "rb") as case:
        scalars = iter(scalars_of(case.read(), description))
    out = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def answer():
        # type: () -> None
        try:
            texts = call(compiled(source, "solution.py"), description, scalars)
            out.write(line_of(texts, description[-1]) + b"\n")
            out.flush()
            os._exit(0)
        except SystemExit as ending:
            sys.stderr.write("error: " + str(ending.code) + "\n")

    # A judge's own stack is often too small for deep recursion.
    threading.stack_size(min(stack_bytes, 255 << 20))
    thread = threading.Thread(target=answer)
    try:
        thread.start()
        thread.join()
    except threading.ThreadError:
        # A judge that limits address space refuses this stack, but lets the first thread's stack grow.
        answer()
    sys.stderr.flush()
    os._exit(2)
