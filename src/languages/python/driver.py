# Serves the cases of a solution. Given the source alone, checks its syntax.

import os
import sys
import types

from tcrun_call import call, compiled


class Driver:
    def __init__(self, code, words):
        # type: (types.CodeType, list[str]) -> None
        self.code = code
        self.role, folder, self.loaded_path = words[:3]
        self.out_of_memory = int(words[3])
        self.description = words[4:-2]
        self.case_path, self.answer_path = words[-2:]
        self.known_modules = set(sys.modules)
        sys.path.append(folder)
        sys.argv[1:] = []

    def list_new_modules(self):
        # type: () -> None
        """Tells the judge which files the answers depend on."""
        names = set(sys.modules) - self.known_modules
        self.known_modules |= names
        paths = [getattr(sys.modules[name], "__file__", None) for name in names]
        lines = [os.path.abspath(path) + "\n" for path in paths if path and path != self.code.co_filename]
        if lines:
            with open(self.loaded_path, "a") as loaded:
                loaded.write("".join(lines))

    def run_program(self):
        # type: () -> None
        module = sys.modules["__main__"] = types.ModuleType("__main__")
        module.__file__ = self.code.co_filename
        try:
            eval(self.code, vars(module))
        finally:
            self.list_new_modules()

    def run_case(self):
        # type: () -> int
        try:
            os.chdir(os.environ["TMPDIR"])
            with open(self.case_path, "rb") as case:
                scalars = case.read().split(b"\n")[:-1]
            text = b"\n".join(call(self.code, self.description, iter(scalars)) + [b""])
            with open(self.answer_path, "wb") as answer:
                answer.write(text)
            self.list_new_modules()
            return 0
        except MemoryError:
            return self.out_of_memory
        except SystemExit as ending:
            if ending.code is None or isinstance(ending.code, int):
                return ending.code or 0
            sys.stderr.write(str(ending.code) + "\n")
        except BaseException as error:  # noqa: BLE001 (whatever it is, it is the solution's)
            trace = sys.exc_info()[2]
            while trace and trace.tb_next and trace.tb_frame.f_code.co_filename != self.code.co_filename:
                trace = trace.tb_next
            if hasattr(error, "with_traceback"):
                error.with_traceback(trace)
            sys.excepthook(type(error), error, trace)
        return 1

    def run_case_in_child(self):
        # type: () -> tuple[int, int]
        """The child takes all that the solution does to the interpreter with it."""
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
        return status, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)

    def serve(self):
        # type: () -> None
        socket = os.dup(0)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.write(socket, b"\n")
        while os.read(socket, 1):
            status, peak = self.run_case_in_child() if self.role == "fork" else (self.run_case() << 8, 0)
            os.write(socket, (str(status) + " " + str(peak) + "\n").encode())


def main(path, words):
    # type: (str, list[str]) -> None
    if not words:
        sys.tracebacklimit = 0
    with open(path, "rb") as source:
        code = compiled(source.read(), path)
    if not words:
        sys.stdout.write(sys.executable + "\n")
    elif words[0] == "program":
        Driver(code, words).run_program()
    else:
        Driver(code, words).serve()


# Python 2 empties a module that nothing refers to, and a program takes this one's name.
DRIVER = sys.modules[__name__]
main(sys.argv[1], sys.argv[2:])
