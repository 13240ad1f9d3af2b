"""Serves the cases of a solution. Given the source alone, checks its syntax."""

import os
import sys
import types  # noqa: F401

from tcrun_call import call


def run_case(code, words):
    # type: (types.CodeType, list[str]) -> int
    """Runs in a child, which takes all that the solution does to the interpreter with it."""
    try:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.chdir(os.environ["TMPDIR"])
        sys.path.append(words[0])
        with open(words[-2], "rb") as case:
            scalars = case.read().split(b"\n")[:-1]
        sys.argv[1:] = []
        text = b"\n".join(call(code, words[2:-2], iter(scalars)) + [b""])
        with open(words[-1], "wb") as answer:
            answer.write(text)
        return 0
    except MemoryError:
        return int(words[1])
    except SystemExit as ending:
        if ending.code is None or isinstance(ending.code, int):
            return ending.code or 0
        sys.stderr.write(str(ending.code) + "\n")
    except BaseException as error:  # noqa: BLE001 (whatever it is, it is the solution's)
        trace = sys.exc_info()[2]
        while trace and trace.tb_next and trace.tb_frame.f_code.co_filename != code.co_filename:
            trace = trace.tb_next
        if hasattr(error, "with_traceback"):
            error.with_traceback(trace)
        sys.excepthook(type(error), error, trace)
    return 1


def serve(code, words):
    # type: (types.CodeType, list[str]) -> None
    unit = 1 if sys.platform == "darwin" else 1024
    os.write(0, b"\n")
    while os.read(0, 1):
        child = os.fork()
        if child == 0:
            status = 1
            try:
                status = run_case(code, words)
                sys.stdout.flush()
                sys.stderr.flush()
            finally:
                # Threads that the solution has left behind are not waited for.
                os._exit(status)
        _, status, usage = os.wait4(child, 0)
        os.write(0, (str(status) + " " + str(usage.ru_maxrss * unit) + "\n").encode())


def main(path, words):
    # type: (str, list[str]) -> None
    if not words:
        sys.tracebacklimit = 0
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec", 0, True)
    if words:
        serve(code, words)
    else:
        sys.stdout.write(sys.executable + "\n")


main(sys.argv[1], sys.argv[2:])
