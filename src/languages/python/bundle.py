import os
import sys
import threading

from tcrun_call import call


def main(source, description, stack_bytes):
    # type: (bytes, list[str], int) -> None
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
    threading.stack_size(min(stack_bytes, 255 << 20))
    thread = threading.Thread(target=answer)
    try:
        thread.start()
        thread.join()
    except threading.ThreadError:
        # One that limits address space refuses this stack, and lets the first thread's grow.
        answer()
    sys.stderr.flush()
    os._exit(2)
