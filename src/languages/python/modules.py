# Lets a bundle import the modules that it holds as strings.

import os
import sys


class Modules:
    """Finds the solution's own modules in this file. `sources` gives each name a path and a text."""

    def __init__(self, sources):
        # type: (dict[str, tuple[str, bytes]]) -> None
        self.sources = sources
        self.folder = os.path.dirname(os.path.abspath(globals().get("__file__", sys.argv[0])))
        for name in sources:
            sys.modules.pop(name, None)

    def find_spec(self, name, path=None, target=None):
        # type: (str, object, object) -> object
        if name not in self.sources:
            return None
        is_package = self.sources[name][0].endswith("__init__.py")
        return sys.modules["_frozen_importlib"].ModuleSpec(name, self, is_package=is_package)

    def create_module(self, spec):
        # type: (object) -> None
        return None

    def exec_module(self, module):
        # type: (object) -> None
        names = vars(module)
        path, source = self.sources[names["__name__"]]
        # The module may change to its own folder, so its file is named as if beside this one.
        names["__file__"] = os.path.join(self.folder, names["__name__"] + ".py")
        if "__path__" in names:
            names["__path__"] = [os.path.join(self.folder, names["__name__"])]
        eval(compile(source, path, "exec", 0, True), names)

    # Python 2 calls these two methods instead.
    def find_module(self, name, path=None):
        # type: (str, object) -> object
        return self if name in self.sources else None

    def load_module(self, name):
        # type: (str) -> object
        module = sys.modules[name] = type(sys)(name)
        if self.sources[name][0].endswith("__init__.py"):
            vars(module)["__path__"] = []
        self.exec_module(module)
        return sys.modules[name]
