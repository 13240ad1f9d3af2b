import sys
import types


def provide(sources):
    # type: (dict[str, bytes]) -> None
    """Lets the solution import these modules of its own, where the library has none of that name."""
    builtins = sys.modules.get("__builtin__") or sys.modules["builtins"]
    standard = builtins.__import__

    def importer(name, *others, **named):
        # type: (str, object, object) -> object
        try:
            return standard(name, *others, **named)
        except ImportError:
            if name not in sources:
                raise
        module = sys.modules[name] = types.ModuleType(name)
        eval(compile(sources[name], name + ".py", "exec"), vars(module))
        return module

    vars(builtins)["__import__"] = importer
