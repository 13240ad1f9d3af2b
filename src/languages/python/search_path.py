# Evaluates the statements by which a program changes where its modules are looked for.
#
# These statements are the user's code, and bundling must not change a file. So they never see the
# real `os` or `sys`. They get stand-ins that hold only functions which compute or read, and every
# attribute that they take goes through `vetted`. Any other statement fails with an exception.
#
# This runs on Python 2.7 too, so its types are in comments.

import ast
import copy
import glob
import itertools
import numbers
import os
import sys

MYPY = False
if MYPY:
    from collections.abc import Callable  # noqa: F401
    from typing import Any  # noqa: F401

IS_PYTHON_2 = sys.version_info < (3,)
TEXT_TYPES = (str, type(b"".decode()))

FUNCTIONS = [all, any, enumerate, filter, len, map, max, min, next, reversed, sorted, zip]  # type: list[Any]
BUILTINS = {each.__name__: each for each in FUNCTIONS + [bool, dict, int, list, str, tuple]}
# Python 2 looks these up by name too.
BUILTINS.update({"True": True, "False": False, "None": None})
# Every name gets this prefix, so that none can mean a real built-in function such as `open`.
PREFIX = "their_"

# An evaluation is given up after this many lines of Python. A count, unlike a clock, always ends alike.
MAX_STEPS = 1000000
# No string, list or number that is computed may be larger, since one line could then take any time.
MAX_SIZE = 100000

OF_SYS = "executable platform prefix version version_info"
OF_OS = "chdir curdir getcwd getenv fspath listdir name pardir pathsep sep"
OF_OS_PATH = (
    "abspath basename curdir dirname exists expanduser expandvars isabs isdir isfile join normpath"
    " pardir realpath relpath sep split splitext"
)
OF_PATH_OBJECTS = (
    "absolute anchor as_posix cwd exists expanduser glob home is_absolute is_dir is_file iterdir joinpath name"
    " parent parents parts relative_to resolve rglob stem suffix with_name with_suffix __fspath__ __str__"
)

# The lists that say where modules are looked for. A package's `__path__` does so for its submodules.
SEARCH_LISTS = ("sys.path", "os.sys.path", "__path__")
LIST_CHANGES = ("append", "clear", "extend", "insert", "pop", "remove", "reverse", "sort")
# A change of folder gives a new meaning to the relative entries of `sys.path`.
SEARCH_CALLS = ("site.addsitedir", "os.chdir")
# These say whether a module is there, and do not run it.
FIND_A_MODULE = ("importlib.util.find_spec", "importlib.find_loader", "pkgutil.find_loader")
# The names that `from MODULE import *` gives, as far as they matter here.
STARRED = {"sys": ["path", "argv"], "os": ["path", "chdir", "getcwd"], "site": ["addsitedir"]}


class StandIn:
    """Takes the place of a module, with only the members that it is given."""

    def __init__(self, real=None, names="", **members):
        # type: (object, str, object) -> None
        vars(self).update((name, getattr(real, name)) for name in names.split() if hasattr(real, name))
        vars(self).update(members)

    if MYPY:
        path = []  # type: list[str]


def vetted(value, attribute):
    # type: (object, str) -> object
    """Returns `value`, if this attribute of it can do no harm."""
    kind = value if isinstance(value, type) else type(value)
    if isinstance(value, StandIn):
        is_harmless = attribute in vars(value)
    elif kind.__module__.startswith("pathlib"):
        is_harmless = attribute in OF_PATH_OBJECTS.split()
    else:
        is_harmless = issubclass(kind, TEXT_TYPES + (list, tuple, dict)) and not attribute.startswith("_")
    if not is_harmless:
        raise AttributeError(attribute)
    return value


def size_of(value):
    # type: (object) -> int
    if isinstance(value, TEXT_TYPES + (bytes, list, tuple)):
        return len(value)
    return abs(value) if isinstance(value, numbers.Integral) else 1  # type: ignore[return-value]


def product(left, right):
    # type: (Any, Any) -> object
    if size_of(left) * size_of(right) > MAX_SIZE:
        raise OverflowError
    return left * right


class Vetting(ast.NodeTransformer):
    """Turns `value.name` into `vetted(their_value, "name").name`, and keeps arithmetic small."""

    def visit_BinOp(self, node):
        # type: (ast.BinOp) -> ast.AST
        if not isinstance(node.op, ast.Mult):
            return self.generic_visit(node)
        call = ast.parse("product()", mode="eval").body  # type: Any
        call.args = [self.visit(node.left), self.visit(node.right)]
        return call  # type: ignore[no-any-return]

    def visit_Pow(self, node):
        # type: (ast.AST) -> ast.AST
        raise OverflowError

    # A `*` comes here only as part of `*=`.
    visit_LShift = visit_Mult = visit_Pow

    def visit_Name(self, node):
        # type: (ast.Name) -> ast.AST
        node.id = PREFIX + node.id
        return node

    def visit_Attribute(self, node):
        # type: (ast.Attribute) -> ast.AST
        call = ast.parse("vetted(0, " + repr(node.attr) + ")", mode="eval").body  # type: Any
        call.args[0] = self.visit(node.value)
        node.value = call
        return node


class Evaluator:
    """Holds the stand-ins, and with them the `sys.path` that the program has built so far."""

    def __init__(self, script, path):
        # type: (str, list[str]) -> None
        self.too_slow = set()  # type: set[ast.AST]
        self.sys = StandIn(sys, OF_SYS, path=path, argv=[script])
        os_path = StandIn(os.path, OF_OS_PATH)
        self.modules = {
            "sys": self.sys,
            "os": StandIn(os, OF_OS, path=os_path, sys=self.sys, environ=dict(os.environ)),
            "os.path": os_path,
            "site": StandIn(addsitedir=self.add_site_folder),
            "glob": StandIn(glob, "glob"),
        }
        if not IS_PYTHON_2:
            import pathlib

            self.modules["pathlib"] = StandIn(pathlib, "Path PurePath")

    def vetted(self, value, attribute):
        # type: (object, str) -> object
        return vetted(value, attribute)

    def add_site_folder(self, folder):
        # type: (str) -> None
        self.sys.path.append(os.path.abspath(folder))

    def stand_in(self, module, file):
        # type: (str, str) -> StandIn | None
        """Returns what the code of `file` gets when it imports `module`."""
        if module == "inspect":
            # `inspect.getfile(inspect.currentframe())` is a common spelling of `__file__`.
            return StandIn(currentframe=lambda: file, getfile=str)
        return self.modules.get(module)

    def within_limit(self, node, work):
        # type: (ast.AST, Callable[[], Any]) -> Any
        """Does the work of evaluating a node, and fails if that takes too many steps, now or before."""
        steps = itertools.count()

        def count_step(*_):
            # type: (object) -> Any
            if node in self.too_slow or next(steps) > MAX_STEPS:
                self.too_slow.add(node)
                raise OverflowError
            return count_step

        sys.settrace(count_step)
        try:
            return work()
        finally:
            sys.settrace(None)

    def run(self, node, tree, mode, names):
        # type: (ast.AST, ast.AST, str, dict[str, Any]) -> Any
        visible = dict(BUILTINS, __import__=self.modules.__getitem__)
        visible.update(names)
        used = names_in(tree)
        namespace = {PREFIX + name: visible[name] for name in used if name in visible}
        namespace.update(vetted=self.vetted, product=product)
        vetted_tree = ast.fix_missing_locations(Vetting().visit(copy.deepcopy(tree)))
        code = compile(vetted_tree, "<sys.path>", mode, 0, True)
        value = self.within_limit(node, lambda: eval(code, namespace))
        # A loop could double a string or a list in each round.
        if any(size_of(namespace.get(PREFIX + name)) > MAX_SIZE for name in changed_by(node)):
            raise OverflowError
        names.update((name, namespace[PREFIX + name]) for name in used if PREFIX + name in namespace)
        return value

    def value_of(self, expression, names):
        # type: (ast.expr, dict[str, Any]) -> Any
        return self.run(expression, ast.Expression(expression), "eval", names)

    def items_of(self, expression, names, count):
        # type: (ast.expr, dict[str, Any], int) -> Any
        """Returns the first items of what a `for` loop goes through."""
        items = self.value_of(expression, names)
        return self.within_limit(expression, lambda: list(itertools.islice(items, count)))

    def execute(self, statement, names):
        # type: (ast.stmt, dict[str, Any]) -> None
        """Runs an assignment, a `del` or an expression."""
        module = ast.parse("")
        module.body = [statement]
        self.run(statement, module, "exec", names)


class EvaluatorOnJudge(Evaluator):
    """Evaluates as on a judge, where the script is the only file and the environment is bare."""

    def __init__(self, script):
        # type: (str) -> None
        Evaluator.__init__(self, script, [os.path.dirname(script)])
        self.script = script
        environ = {"PATH": os.defpath}
        vars(self.modules["os"]).update(environ=environ, getenv=environ.get, chdir=self.enter, listdir=self.enter)
        vars(self.modules["os.path"]).update(exists=self.exists, isdir=self.is_folder, isfile=self.is_file)
        vars(self.modules["glob"]).update(glob=lambda *_, **__: [])

    def is_folder(self, path):
        # type: (object) -> bool
        return self.script.startswith(os.path.join(os.path.abspath(str(path)), ""))

    def is_file(self, path):
        # type: (object) -> bool
        return os.path.abspath(str(path)) == self.script

    def exists(self, path):
        # type: (object) -> bool
        return self.is_folder(path) or self.is_file(path)

    def enter(self, folder="."):
        # type: (object) -> list[str]
        """Fails unless the folder is there. Returns what it holds, which is nothing."""
        if not self.is_folder(folder):
            raise OSError(folder)
        return []

    def vetted(self, value, attribute):
        # type: (object, str) -> object
        vetted(value, attribute)
        if not type(value).__module__.startswith("pathlib"):
            return value
        on_disk = StandIn(
            exists=lambda: self.exists(value),
            is_dir=lambda: self.is_folder(value),
            is_file=lambda: self.is_file(value),
            iterdir=lambda: iter(self.enter(value)),
            glob=lambda _: iter([]),
            rglob=lambda _: iter([]),
        )
        return on_disk if attribute in vars(on_disk) else value


def module_named_in(call):
    # type: (ast.Call) -> ast.expr | None
    """Returns the argument that names the module in a call such as `import_module(name)`."""
    arguments = call.args + [keyword.value for keyword in call.keywords if keyword.arg == "name"]
    return arguments[0] if arguments else None


def imports_directly(condition):
    # type: (ast.If) -> bool
    return any(isinstance(child, (ast.Import, ast.ImportFrom)) for child in condition.body + condition.orelse)


def imports_under(node):
    # type: (ast.AST) -> bool
    return any(isinstance(child, (ast.Import, ast.ImportFrom)) for child in ast.walk(node))


def names_in(node):
    # type: (ast.AST) -> set[str]
    return {child.id for child in ast.walk(node) if isinstance(child, ast.Name)}


def is_simple(node):
    # type: (ast.AST) -> bool
    """Whether the node is an assignment, a `del` or an expression on a line of its own."""
    return type(node).__name__ in ("Assign", "AugAssign", "AnnAssign", "Delete", "Expr")


def targets_of(node):
    # type: (Any) -> list[ast.expr]
    """Returns what a statement assigns to or deletes, or the object whose method it calls."""
    if isinstance(node, ast.Expr):
        call = node.value
        return [call.func.value] if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute) else []
    return getattr(node, "targets", None) or ([node.target] if hasattr(node, "target") else [])


def changed_by(node):
    # type: (ast.AST) -> set[str]
    """Returns the variables that a statement, or the head of a loop, may change."""
    return {name for target in targets_of(node) for name in names_in(target)}


class Slice:
    """The part of one file that decides where modules are looked for. Nothing else is evaluated.

    For `lib = here + "/lib"; n = int(input()); sys.path.append(lib)`, that is the last statement
    and the variables `lib` and `here`.
    """

    def __init__(self, tree):
        # type: (ast.AST) -> None
        nodes = list(ast.walk(tree))
        self.aliases = {"__path__": "__path__"}
        self.find_aliases(nodes)
        self.changes = {node for node in nodes if is_simple(node) and self.changes_search(node)}
        # The name in `import_module(name)` may come from a list in the text, so it is evaluated too.
        computed = [module_named_in(node) for node in nodes if isinstance(node, ast.Call) and self.is_import(node)]
        self.goals = self.changes | {name for name in computed if name and not text_of(name)}
        # So is a condition that chooses between imports, since it may test for the user's files.
        conditions = [node for node in nodes if isinstance(node, ast.If) and imports_directly(node)]
        self.goals |= {node.test for node in conditions if "__name__" not in names_in(node.test)}
        self.variables = {variable for goal in self.goals for variable in names_in(goal)}
        if self.goals:
            self.find_variables(nodes)

    def find_aliases(self, nodes):
        # type: (list[ast.AST]) -> None
        """Notes what each imported name stands for, such as `path` for `sys.path`."""
        assigned = {node.id for node in nodes if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load)}
        for node in nodes:
            if isinstance(node, ast.Import):
                for alias in node.names:
                    top = alias.name.partition(".")[0]
                    self.aliases[alias.asname or top] = alias.name if alias.asname else top
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                for alias in node.names:
                    self.aliases[alias.asname or alias.name] = node.module + "." + alias.name
                    if alias.name == "*":
                        for name in set(STARRED.get(node.module, [])) - assigned:
                            self.aliases[name] = node.module + "." + name
        for node in nodes:
            if isinstance(node, ast.Assign) and self.is_importer(node.value):
                meaning = self.full_name(node.value)
                self.aliases.update((target.id, meaning) for target in node.targets if isinstance(target, ast.Name))

    def full_name(self, node):
        # type: (ast.AST) -> str
        """Returns the dotted name that an expression stands for. A subscript counts as the whole list."""
        if isinstance(node, ast.Name):
            return self.aliases.get(node.id, node.id)
        if isinstance(node, ast.Attribute):
            return self.full_name(node.value) + "." + node.attr
        if isinstance(node, ast.Subscript):
            return self.full_name(node.value)
        if isinstance(node, ast.Call) and node.args and self.full_name(node.func) == "__import__":
            return text_of(node.args[0]) or ""
        return ""

    def is_importer(self, node):
        # type: (ast.AST) -> bool
        """Whether the expression is a function that imports a module by its name."""
        is_name = isinstance(node, (ast.Name, ast.Attribute))
        return is_name and self.full_name(node).rpartition(".")[2] in ("__import__", "import_module")

    def is_import(self, call):
        # type: (ast.Call) -> bool
        return self.is_importer(call.func) or self.full_name(call.func) in FIND_A_MODULE

    def changes_search(self, statement):
        # type: (ast.AST) -> bool
        for node in ast.walk(statement):
            if isinstance(node, ast.Call):
                called = self.full_name(node.func)
                owner, _, method = called.rpartition(".")
                if called in SEARCH_CALLS or (owner in SEARCH_LISTS and method in LIST_CHANGES):
                    return True
        if isinstance(statement, ast.Expr):
            return False
        # After `folders = sys.path`, a change to `folders` is one to `sys.path`.
        value = getattr(statement, "value", None)
        if isinstance(value, (ast.Name, ast.Attribute)) and self.full_name(value) in SEARCH_LISTS:
            self.aliases.update((name, self.full_name(value)) for name in changed_by(statement))
        return any(self.full_name(target) in SEARCH_LISTS for target in targets_of(statement))

    def find_variables(self, nodes):
        # type: (list[ast.AST]) -> None
        """Adds the variables that those so far depend on, until no more are found."""
        modules = {name for name, meaning in self.aliases.items() if meaning != "__path__"}
        self.variables -= modules
        count = -1
        while count < len(self.variables):
            count = len(self.variables)
            for node in nodes:
                if isinstance(node, (ast.If, ast.While)) and self.holds(node):
                    self.variables |= names_in(node.test)
                elif isinstance(node, ast.For) and self.holds(node):
                    self.variables |= names_in(node.iter)
                elif is_simple(node) and changed_by(node) & self.variables:
                    self.variables |= names_in(node)
                self.variables -= modules

    def only_sets_path(self, statements):
        # type: (list[Any]) -> bool
        """Whether a bundle, which needs no `sys.path`, does the same with or without these statements."""
        for node in statements:
            if isinstance(node, (ast.If, ast.For, ast.While)):
                is_idle = self.only_sets_path(node.body + node.orelse)
            elif isinstance(node, ast.Import):
                is_idle = all(alias.name in ("os", "site", "sys") for alias in node.names)
            elif is_simple(node):
                is_idle = node in self.changes or bool(changed_by(node) & self.variables)
            else:
                is_idle = isinstance(node, (ast.Pass, ast.Break, ast.Continue))
            if not is_idle:
                return False
        return True

    def holds(self, statement):
        # type: (ast.AST) -> bool
        """Whether the statement, or one inside it, belongs to the slice."""
        if not self.goals:
            return False
        return any(node in self.goals or changed_by(node) & self.variables for node in ast.walk(statement))


def text_of(node):
    # type: (ast.AST) -> str | None
    """Returns the value of a string literal."""
    if type(node).__name__ not in ("Constant", "Str"):
        return None
    value = vars(node).get("value", vars(node).get("s"))
    return value if isinstance(value, str) else None
