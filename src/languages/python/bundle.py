import os
import sys
import threading

from tcrun_call import call


def main(source, description):
    # type: (bytes, list[str]) -> None
    """Reads one case in the plain format. What the solution prints goes to stderr."""
    with os.fdopen(os.dup(0), "rb") as case:
        scalars = iter(case.read().split())
    out = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def answer():
        # type: () -> None
        try:
            texts = call(compile(source, "solution.py", "exec"), description, scalars)
            line = b" ".join(texts)
            is_line = line == line.rstrip() and len(line.splitlines()) <= 1
            if not (is_line if description[-1] == "String" else line.split() == texts):
                raise SystemExit("the plain format cannot carry the answer")
            out.write(line + b"\n")
            out.flush()
            os._exit(0)
        except SystemExit as ending:
            sys.stderr.write("error: " + str(ending.code) + "\n")

    # A judge's own stack is often too small for deep recursion.
    threading.stack_size(1 << 27)
    thread = threading.Thread(target=answer)
    thread.start()
    thread.join()
    sys.stderr.flush()
    os._exit(2)
