import sys


def provide(sources):
    # type: (dict[str, bytes]) -> None
    """Lets the solution import these modules of its own. The library's code still gets its own."""
    builtins = sys.modules.get("__builtin__") or sys.modules["builtins"]
    standard = builtins.__import__
    loaded = {}  # type: dict[str, object]

    def importer(name, *others, **named):
        # type: (str, object, object) -> object
        caller = sys._getframe(1).f_code.co_filename
        is_own_code = caller == "solution.py" or caller[:-3] in sources
        if not is_own_code or name not in sources or name in sys.builtin_module_names:
            return standard(name, *others, **named)
        if name not in loaded:
            module = loaded[name] = type(sys)(name)
            sys.modules.setdefault(name, module)
            eval(compile(sources[name], name + ".py", "exec"), vars(module))
        return loaded[name]

    vars(builtins)["__import__"] = importer
