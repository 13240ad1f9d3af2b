# Serves the cases of a class. Given any source alone, checks its syntax and names the interpreter.

import gc
import os
import sys

from script import pose_as, print_exception
from tcrun_call import call, compiled

MYPY = False
if MYPY:
    import types  # noqa: F401


class Driver:
    """Its words are a role, the source's path, an exit code, the method's description and two files."""

    def __init__(self, code, words):
        # type: (types.CodeType, list[str]) -> None
        self.code = code
        self.role = words[0]
        self.out_of_memory = int(words[2])
        self.description = words[3:-2]
        self.case_path, self.answer_path = words[-2:]

    def run_case(self):
        # type: () -> int
        """Returns the exit code. A fork copies each page that it touches, so this avoids the `io` module."""
        try:
            case = os.open(self.case_path, os.O_RDONLY)
            size = os.lseek(case, 0, os.SEEK_END)
            os.lseek(case, 0, os.SEEK_SET)
            scalars = os.read(case, size).split(b"\n")[:-1]
            os.close(case)
            text = b"\n".join(call(self.code, self.description, iter(scalars)) + [b""])
            answer = os.open(self.answer_path, os.O_WRONLY | os.O_APPEND)
            while text:
                text = text[os.write(answer, text) :]
            os.close(answer)
            return 0
        except MemoryError:
            return self.out_of_memory
        except SystemExit as ending:
            if ending.code is None or isinstance(ending.code, int):
                return ending.code or 0
            sys.stderr.write(str(ending.code) + "\n")
        except BaseException:  # noqa: BLE001 (whatever it is, it is the solution's)
            print_exception(self.code.co_filename)
        return 1

    def run_case_in_child(self):
        # type: () -> tuple[int, int]
        """Returns the wait status and the peak memory. What the solution changes ends with the child."""
        child = os.fork()
        if child == 0:
            code = 1
            try:
                code = self.run_case()
                sys.stdout.flush()
                sys.stderr.flush()
            finally:
                # Threads that the solution has left behind are not waited for.
                os._exit(code)
        _, status, usage = os.wait4(child, 0)
        return status, usage.ru_maxrss

    def serve(self):
        # type: () -> None
        socket = os.dup(0)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        if hasattr(gc, "freeze"):
            gc.freeze()
        os.write(socket, b"\n")
        while os.read(socket, 1):
            if self.role == "fork":
                status, peak = self.run_case_in_child()
            else:
                # A wait status has the exit code in its second byte.
                status, peak = self.run_case() << 8, 0
            os.write(socket, (str(status) + " " + str(peak) + "\n").encode())


def main(path, words):
    # type: (str, list[str]) -> None
    if not words:
        sys.tracebacklimit = 0
    with open(path, "rb") as source:
        code = compiled(source.read(), path)
    if not words:
        sys.stdout.write(sys.executable + "\n")
        return
    pose_as(words[1], [])
    Driver(code, words).serve()


main(sys.argv[1], sys.argv[2:])
