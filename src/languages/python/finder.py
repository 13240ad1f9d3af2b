# Finds the modules that a program imports, without running the program or any of them.
#
# The walk follows the statements in the order in which Python would run them, since an import
# depends on `sys.path` as it is at that line. Python's own finders say where each module is.
#
# The arguments are the report's file, the source's copy, the source's own path, the name that it
# runs by, and the entries of PYTHONPATH. The user's folders are never on this script's own
# `sys.path`, where a file such as `json.py` would be run in place of the library's.

import sys

# A program gets these modules even if the user has files of the same names.
LOADED_AT_START = set(sys.modules)

import ast
import collections
import copy
import json
import os
import pkgutil
import re

from locations import Location, candidates, is_provided, is_standard  # noqa: F401
from search_path import (
    FIND_A_MODULE,
    IS_PYTHON_2,
    Evaluator,
    EvaluatorOnJudge,
    Slice,
    StandIn,
    changed_by,
    imports_directly,
    imports_under,
    is_simple,
    module_named_in,
    names_in,
    text_of,
)

MYPY = False
if MYPY:
    from collections.abc import Iterator  # noqa: F401
    from typing import Any  # noqa: F401

# How sure it is that a statement runs on this machine. One that is skipped here may run on a judge.
SKIPPED, MAY_RUN, RUNS = range(3)
MAX_ROUNDS = 300
# The evaluation of a statement ends in one of these two ways, and that of a test may give a truth value.
DONE, FAILED = "done", "failed"
CATCH_A_FAILED_IMPORT = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}
OPEN_THEIR_ARGUMENT = ("open", "io.open", "codecs.open", "gzip.open", "os.open", "numpy.load", "numpy.loadtxt")
OPEN_THEIR_OBJECT = ("open", "read_text", "read_bytes", "write_text", "write_bytes")
# The functions whose names start so go to a module's files, and not through `import`.
LOADERS = (
    "execfile",
    "imp.find_module",
    "imp.load_",
    "importlib.machinery.Source",
    "importlib.resources.",
    "importlib.util.spec_from_file_location",
    "pkgutil.get_data",
    "pkgutil.iter_modules",
    "pkgutil.walk_packages",
    "runpy.run_",
)
INSTALLED_FOLDERS = sys.path[1:]
# Any folder that is not the user's can stand for a judge's, since nothing is read from it.
JUDGES_FOLDER = os.path.realpath(sys.path[0])
# `own_modules.rs` says what each of these lists in the report means.
KINDS_OF_MENTION = (
    "computed",
    "computed_later",
    "unknown_folders",
    "ambiguous",
    "ambiguous_imports",
    "opened",
    "loaders",
    "unreadable",
)

# One import of one name. `is_module` is false for the `a.b` of `from a import b`, which may be a function.
Import = collections.namedtuple("Import", "name is_module node scope")


class Module:
    """One file of the user's own."""

    def __init__(self, name, file, folders, text):
        # type: (str, str, list[str], bytes) -> None
        self.name = name
        self.file = file
        self.package = name if folders else name.rpartition(".")[0]
        self.tree = ast.parse(text)
        self.slice = Slice(self.tree)
        # These are the values of the variables in its slice, as far as the walk has come.
        self.names = {"__name__": name, "__file__": file, "__package__": self.package}  # type: dict[str, Any]
        if folders:
            self.names["__path__"] = folders
        self.functions = {}  # type: dict[str, ast.AST]
        # A test that needs only these names comes out the same on every judge.
        self.constants = {"__name__": name, "typing": StandIn(TYPE_CHECKING=False)}  # type: dict[str, Any]
        if b"TYPE_CHECKING" in text and not self.may_set_type_checking():
            self.constants["TYPE_CHECKING"] = False

    def may_set_type_checking(self):
        # type: () -> bool
        """Whether the module has a `TYPE_CHECKING` of its own, which may be true."""
        if not self.slice.aliases.get("TYPE_CHECKING", "typing").startswith("typing"):
            return True
        values = [vars(statement).get("value") for statement in self.assigned_to("TYPE_CHECKING")]
        false = ast.dump(ast.parse("False", mode="eval").body)
        return any(value and ast.dump(value) != false for value in values)

    def as_bundled(self, folder):
        # type: (str) -> Module
        """Returns this module, not yet walked, as a bundle in that folder would load it."""
        module = copy.copy(self)
        module.functions = {}
        file = os.path.join(folder, self.name + ".py")
        module.names = {"__name__": self.name, "__file__": file, "__package__": self.package}
        if "__path__" in self.names:
            module.names["__path__"] = [os.path.join(folder, self.name)]
        return module

    def assigned_to(self, variable):
        # type: (str) -> list[ast.AST]
        """Returns the statements that assign to a variable, or that call a method of it."""
        return [node for node in ast.walk(self.tree) if is_simple(node) and variable in changed_by(node)]

    def file_name_in(self, expression, depth=0):
        # type: (ast.AST, int) -> str | None
        """Guesses which file an expression means, from its last string or from those of its variables."""
        texts = [text for text in map(text_of, ast.walk(expression)) if text and text.strip("./")]
        if texts:
            # A string with a dot looks like a file's name, so the last of those wins, or else the last of all.
            return max(reversed(texts), key=lambda text: "." in text)
        for variable in sorted(names_in(expression) - set(self.slice.aliases)) if depth < 2 else []:
            for statement in self.assigned_to(variable):
                name = isinstance(statement, ast.Assign) and self.file_name_in(statement.value, depth + 1)
                if name:
                    return name
        return None


class Scope:
    """Where the walk stands."""

    def __init__(self, module, names, reach):
        # type: (Module, dict[str, Any], int) -> None
        self.module = module
        self.names = names
        self.reach = reach
        # This says whether a failed import is caught here.
        self.is_guarded = False
        # This says whether the walk is in a `try` that does nothing but set the path.
        self.may_fail = False
        self.is_in_function = False
        # Inside a loop, this has an item for each round that may still be followed.
        self.budget = None  # type: Iterator[int] | None

    def inner(self, reach=RUNS, is_guarded=False):
        # type: (int, bool) -> Scope
        scope = copy.copy(self)
        scope.reach = min(self.reach, reach)
        scope.is_guarded = self.is_guarded or is_guarded
        return scope

    def mention(self, node, name=""):
        # type: (Any, str) -> dict[str, Any]
        return {"file": self.module.file, "line": node.lineno, "name": name}


class Walk:
    """Goes through a program and the modules that it imports, and collects the report."""

    def __init__(self, program, evaluator):
        # type: (Module, Evaluator) -> None
        self.program = program
        self.evaluator = evaluator
        # These are the outcomes of each statement that was evaluated, in the order of the walk.
        self.outcomes = collections.OrderedDict()  # type: dict[ast.AST, tuple[Scope, set[object]]]
        self.own = {}  # type: dict[str, Location]
        self.modules = {}  # type: dict[str, Module]
        self.installed = set()  # type: set[str]
        # For each module that has been found, this is the import of it that is surest to run.
        self.surest = {}  # type: dict[str, Import]
        # A module or a function is walked again only when it has become surer that it runs.
        self.walked = {}  # type: dict[object, int]
        self.functions = []  # type: list[tuple[ast.AST, Scope]]
        # These imports have found nothing so far.
        self.unresolved = []  # type: list[Import]
        # These imports have found a file of the user's.
        self.imports = []  # type: list[Import]
        # A `try` tells from this count whether its handlers run.
        self.failures = 0
        # This is the last change to the path whose condition could not be evaluated.
        self.guessed_change = None  # type: dict[str, Any] | None
        self.lists = {
            kind: [] for kind in KINDS_OF_MENTION
        }  # type: dict[str, list[dict[str, Any]]]

    def record(self, kind, mention):
        # type: (str, dict[str, Any]) -> None
        if mention not in self.lists[kind]:
            self.lists[kind].append(mention)

    def observe(self, node, scope, outcome):
        # type: (ast.AST, Scope, object) -> None
        if scope.reach > SKIPPED and not scope.may_fail:
            self.outcomes.setdefault(node, (scope, set()))[1].add(outcome)

    def run(self):
        # type: () -> None
        self.block(self.program.tree.body, Scope(self.program, self.program.names, RUNS))
        # The walk sees only calls by a plain name, so now it enters every other function too.
        # Such a function may add to `sys.path`, so the imports that have failed are tried again.
        # Those may find modules with more functions, so both steps repeat until nothing is new.
        state = None
        while state != (len(self.own), len(self.walked)):
            state = len(self.own), len(self.walked)
            for function, scope in list(self.functions):
                self.function(function, scope.inner(MAY_RUN))
            unresolved, self.unresolved = self.unresolved, []
            for each in unresolved:
                self.load(each.name, each.is_module, each.node, each.scope)

    def report(self):
        # type: () -> dict[str, Any]
        self.run()
        missing = [each for each in self.unresolved if each.is_module and each.scope.reach > SKIPPED]
        return dict(
            self.lists,
            own={name: location.file for name, location in self.own.items()},
            installed=sorted(self.installed),
            missing=[scope.mention(node, name) for name, _, node, scope in missing if not scope.is_guarded],
            missing_but_guarded=[scope.mention(node, name) for name, _, node, scope in missing if scope.is_guarded],
            optional=self.optional(),
            home_only=WalkOnJudge(self).differences() if self.outcomes else [],
        )

    def optional(self):
        # type: () -> list[dict[str, Any]]
        """Returns the guarded imports of the modules that no unguarded import needs."""
        needed = {self.program.name}
        count = 0
        while count < len(needed):
            count = len(needed)
            needed |= {
                each.name for each in self.imports if each.scope.module.name in needed and not each.scope.is_guarded
            }
        return [
            scope.mention(node, self.own[name].file)
            for name, _, node, scope in self.imports
            if scope.module.name in needed and name not in needed and not os.path.isdir(self.own[name].file)
        ]

    def block(self, statements, scope):
        # type: (list[Any], Scope) -> str | None
        """Walks statements in order. Returns "Break", "Continue" or "Return" if one surely ends them."""
        jump = None
        for statement in statements:
            ending = self.statement(statement, scope)
            if ending and not jump:
                jump, scope = ending, scope.inner(SKIPPED)
        return jump

    def branch(self, statements, scope, is_taken):
        # type: (list[Any], Scope, bool | None) -> str | None
        """Walks a block under a condition, which is None if it cannot be evaluated."""
        if is_taken:
            return self.block(statements, scope)
        self.block(statements, scope.inner(MAY_RUN if is_taken is None else SKIPPED))
        if is_taken is None:
            self.forget(statements, scope)
        return None

    def forget(self, statements, scope):
        # type: (list[Any], Scope) -> None
        """Marks the variables that these statements may change as unknown."""
        variables = scope.module.slice.variables - {"__path__"}
        if variables and scope.reach > SKIPPED:
            for node in (node for statement in statements for node in ast.walk(statement)):
                for variable in changed_by(node) & variables:
                    scope.names.pop(variable, None)

    def statement(self, node, scope):
        # type: (Any, Scope) -> str | None
        kind = type(node).__name__
        if kind == "If":
            return self.condition(node, scope)
        self.calls_in(node, scope)
        if kind in ("Break", "Continue", "Return"):
            return kind
        if kind in ("Import", "ImportFrom"):
            self.import_statement(node, scope)
        elif kind in ("FunctionDef", "AsyncFunctionDef"):
            scope.module.functions[node.name] = node
            self.functions.append((node, scope))
        elif kind in ("Try", "TryStar", "TryExcept"):
            return self.attempt(node, scope)
        elif kind in ("For", "While") and scope.reach > SKIPPED and scope.module.slice.holds(node):
            self.loop(node, scope)
        elif kind in ("With", "ClassDef", "TryFinally"):
            heads = {name for item in getattr(node, "items", []) for name in names_in(item)}
            inner = scope.inner(is_guarded=bool(heads & CATCH_A_FAILED_IMPORT))
            return self.block(node.body + getattr(node, "finalbody", []), inner)
        elif kind == "Exec":
            self.code_in_text(node, node.body, scope)
        elif kind == "Assert" and names_in(node.test) & scope.module.slice.variables:
            self.observe(node, scope, DONE if self.truth_of(node.test, scope.names) else FAILED)
        elif is_simple(node):
            self.evaluate(node, scope)
        else:
            for part in [node] + getattr(node, "cases", []):
                self.branch(getattr(part, "body", []), scope, None)
                self.branch(getattr(part, "orelse", []), scope, None)
        return None

    def truth_of(self, test, names):
        # type: (ast.expr, dict[str, Any]) -> bool | None
        try:
            return bool(self.evaluator.value_of(test, names))
        except Exception:  # noqa: BLE001 (the test may need anything that the program computes)
            return None

    def condition(self, node, scope):
        # type: (ast.If, Scope) -> str | None
        self.calls_in(node, scope)
        fixed = dict(scope.module.constants)
        truth = self.truth_of(node.test, fixed) if names_in(node.test) & set(fixed) else None
        if truth is not None:
            return self.block(node.body if truth else node.orelse, scope)
        if imports_directly(node) or scope.module.slice.goals:
            truth = self.truth_of(node.test, scope.names)
            self.observe(node, scope, FAILED if truth is None else truth)
        jump = self.branch(node.body, scope, truth)
        return self.branch(node.orelse, scope, None if truth is None else not truth) or jump

    def attempt(self, node, scope):
        # type: (Any, Scope) -> str | None
        is_guarded = any(not each.type or names_in(each.type) & CATCH_A_FAILED_IMPORT for each in node.handlers)
        failures = self.failures
        body = scope.inner(is_guarded=is_guarded)
        body.may_fail = scope.may_fail or (bool(node.handlers) and scope.module.slice.only_sets_path(node.body))
        jump = self.block(node.body, body)
        has_failed = self.failures > failures
        for handler in node.handlers:
            self.branch(handler.body, scope, has_failed)
        self.branch(node.orelse, scope, not has_failed)
        self.block(getattr(node, "finalbody", []), scope)
        return None if has_failed else jump

    def loop(self, node, scope):
        # type: (Any, Scope) -> None
        """Follows a loop of the slice round by round, as one that looks for the library's folder needs."""
        jump = None
        # An endless loop is given up, and loops inside it share its budget.
        scope = scope.inner()
        scope.budget = scope.budget or iter(range(MAX_ROUNDS))
        try:
            for _ in self.rounds(node, scope):
                next(scope.budget)
                jump = self.block(node.body, scope)
                if jump in ("Break", "Return"):
                    break
        except Exception:  # noqa: BLE001 (the loop may need anything that the program computes)
            self.observe(node, scope, FAILED)
            self.forget([node], scope)
            self.branch(node.body + node.orelse, scope, None)
            return
        self.observe(node, scope, DONE)
        self.branch(node.body, scope, False)
        self.branch(node.orelse, scope, jump not in ("Break", "Return"))

    def rounds(self, node, scope):
        # type: (Any, Scope) -> Any
        """Yields once for each round of a loop, with its variable set."""
        if isinstance(node, ast.While):
            while self.evaluator.value_of(node.test, scope.names):
                yield
            return
        assignment = ast.parse("_ = __item__").body[0]  # type: Any
        assignment.targets = [node.target]
        for item in self.evaluator.items_of(node.iter, scope.names, MAX_ROUNDS + 1):
            scope.names["__item__"] = item
            self.evaluator.execute(assignment, scope.names)
            yield

    def evaluate(self, node, scope):
        # type: (ast.stmt, Scope) -> None
        is_change = node in scope.module.slice.changes
        if scope.reach == SKIPPED or not (is_change or changed_by(node) & scope.module.slice.variables):
            return
        try:
            self.evaluator.execute(node, scope.names)
        except Exception:  # noqa: BLE001 (the statement may need anything that the program computes)
            self.observe(node, scope, FAILED)
            if is_change:
                self.failures += 1
                self.record("unknown_folders", scope.mention(node))
            else:
                self.forget([node], scope)
            return
        self.observe(node, scope, DONE)
        if is_change and scope.reach == MAY_RUN:
            self.guessed_change = scope.mention(node)

    def function(self, node, scope):
        # type: (Any, Scope) -> None
        if self.walked.get(node, -1) >= scope.reach:
            return
        self.walked[node] = scope.reach
        parameters = names_in(node.args) | {vars(child).get("arg") for child in ast.walk(node.args)}
        body = scope.inner()
        body.names = {name: value for name, value in scope.names.items() if name not in parameters}
        body.is_in_function = True
        self.block(node.body, body)

    def calls_in(self, statement, scope):
        # type: (ast.AST, Scope) -> None
        """Looks at the calls in a statement, apart from those in the blocks under it."""
        waiting = list(ast.iter_child_nodes(statement))
        while waiting:
            node = waiting.pop()
            if not isinstance(node, ast.stmt):
                waiting += ast.iter_child_nodes(node)
            if isinstance(node, ast.Call):
                self.call(node, scope)

    def call(self, node, scope):
        # type: (ast.Call, Scope) -> None
        module = scope.module
        called = module.slice.full_name(node.func)
        if called in module.functions:
            self.function(module.functions[called], scope)
        elif module.slice.is_import(node):
            self.import_call(node, scope)
        elif called in ("exec", "eval") and node.args:
            self.code_in_text(node, node.args[0], scope)
        elif called.startswith(LOADERS):
            self.record("loaders", scope.mention(node, called))
        elif any(module.slice.is_importer(argument) for argument in node.args):
            self.record("computed_later", scope.mention(node))
        elif called in OPEN_THEIR_ARGUMENT and node.args:
            self.opening(node, node.args[0], scope)
        elif isinstance(node.func, ast.Attribute) and node.func.attr in OPEN_THEIR_OBJECT:
            self.opening(node, node.func.value, scope)

    def code_in_text(self, node, expression, scope):
        # type: (ast.AST, ast.AST, Scope) -> None
        """Follows the imports in a string that is given to `exec` or `eval`."""
        sources = [expression] + [each for name in names_in(expression) for each in scope.module.assigned_to(name)]
        texts = [text_of(child) or "" for source in sources for child in ast.walk(source)]
        if not any(re.search(r"\bimport\b|__import__|import_module", text) for text in texts):
            return
        try:
            statements = ast.parse((text_of(expression) or "").strip()).body
        except (SyntaxError, ValueError):
            statements = []
        if not statements:
            self.record("computed_later", scope.mention(node))
        for statement in statements:
            for child in ast.walk(statement):
                ast.copy_location(child, node)
        self.block(statements, scope)

    def opening(self, node, expression, scope):
        # type: (ast.Call, ast.AST, Scope) -> None
        name = scope.module.file_name_in(expression)
        if name and not name.startswith("/dev/"):
            self.record("opened", scope.mention(node, name))

    def text_from(self, expression, scope):
        # type: (ast.expr, Scope) -> str | None
        try:
            value = self.evaluator.value_of(expression, scope.names)
        except Exception:  # noqa: BLE001 (the expression may need anything that the program computes)
            return None
        return value if isinstance(value, str) else None

    def import_call(self, node, scope):
        # type: (ast.Call, Scope) -> None
        named = module_named_in(node)
        name = self.text_from(named, scope) if named else None
        rest = [each for each in node.args + [keyword.value for keyword in node.keywords] if each is not named]
        only_finds = scope.module.slice.full_name(node.func) in FIND_A_MODULE
        if only_finds:
            # The module has to be in the bundle to be found there, but it does not run.
            scope = scope.inner(SKIPPED)
        if name and name.startswith("."):
            package = self.text_from(rest[0], scope) if rest else None
            level = len(name) - len(name.lstrip("."))
            name = absolute(name[level:], level, package) if package else None
        if not name:
            is_later = scope.module is not self.program and (scope.is_in_function or scope.reach == SKIPPED)
            self.record("computed_later" if is_later or only_finds else "computed", scope.mention(node))
            return
        self.load(name, True, node, scope)
        # The strings among the other arguments may be the `fromlist` of `__import__`.
        for member in filter(None, (text_of(child) for argument in rest for child in ast.walk(argument))):
            self.load(name + "." + member, False, node, scope)

    def import_statement(self, node, scope):
        # type: (Any, Scope) -> None
        if isinstance(node, ast.Import):
            for alias in node.names:
                self.load(self.as_python_2_reads(alias.name, scope), True, node, scope)
                bound = alias.name if alias.asname else alias.name.partition(".")[0]
                self.bind(alias.asname or bound, self.evaluator.stand_in(bound, scope.module.file), scope)
            return
        if node.level:
            base = absolute(node.module or "", node.level, scope.module.package)
        else:
            base = self.as_python_2_reads(node.module, scope)
        if not base:
            self.failures += 1
            return
        self.load(base, True, node, scope)
        members = vars(self.evaluator.stand_in(base, scope.module.file) or StandIn())
        for alias in node.names:
            if alias.name == "*":
                scope.names.update(members)
            else:
                self.bind(alias.asname or alias.name, members.get(alias.name), scope)
            for member in self.listed_in_all(base) if alias.name == "*" else [alias.name]:
                self.load(base + "." + member, False, node, scope)

    def bind(self, name, value, scope):
        # type: (str, object, Scope) -> None
        if value is None:
            scope.names.pop(name, None)
        else:
            scope.names[name] = value

    def as_python_2_reads(self, name, scope):
        # type: (str, Scope) -> str
        """Python 2 looks in the importing package first, unless the file asks it not to."""
        package = scope.module.package
        if not IS_PYTHON_2 or not package or "absolute_import" in scope.module.slice.aliases:
            return name
        is_sibling = candidates(package + "." + name.partition(".")[0], self.folders_of(package))
        return package + "." + name if is_sibling else name

    def listed_in_all(self, package):
        # type: (str) -> list[str]
        """Returns the submodules that `from package import *` may load."""
        statements = self.modules[package].assigned_to("__all__") if package in self.modules else []
        nodes = [node for statement in statements for node in ast.walk(statement)]
        if any(isinstance(node, ast.Name) and node.id != "__all__" for node in nodes):
            # The list is computed, so any submodule may be on it.
            return sorted(name for _, name, _ in pkgutil.iter_modules(self.folders_of(package)))
        return [text for text in map(text_of, nodes) if text]

    def folders_of(self, package):
        # type: (str) -> list[str]
        if package in self.modules:
            return list(self.modules[package].names.get("__path__", []))
        return self.own[package].folders if package in self.own else []

    def load(self, name, is_module, node, scope):
        # type: (str, bool, ast.AST, Scope) -> None
        """Follows an import. After `from a import b`, `a.b` need not be a module."""
        parent = name.rpartition(".")[0]
        if parent and is_module:
            self.load(parent, True, node, scope)
        if parent and parent not in self.own:
            return
        this = Import(name, is_module, node, scope)
        if name in self.surest:
            self.look_again(this, parent)
        elif self.locate(name, parent):
            self.surest[name] = this
        else:
            self.unresolved.append(this)
            if is_module and scope.reach > SKIPPED:
                self.failures += 1
        if name not in self.own:
            return
        self.imports.append(this)
        module = self.modules.get(name)
        if module and self.walked.get(module, -1) < scope.reach:
            self.walked[module] = scope.reach
            failures = self.failures
            self.block(module.tree.body, Scope(module, module.names, scope.reach))
            self.failures = failures

    def look_again(self, this, parent):
        # type: (Import, str) -> None
        """Python keeps the module of the first import that runs, and an earlier one may not have run."""
        name = this.name
        earlier = self.surest[name]
        if earlier.scope.reach == RUNS or this.scope.reach == SKIPPED or (not parent and is_built_in(name)):
            return
        found = self.candidates(name, parent)
        if not found:
            return
        file_now = None if found[0].entry in INSTALLED_FOLDERS else os.path.realpath(found[0].file)
        file_before = os.path.realpath(self.own[name].file) if name in self.own else None
        if file_now != file_before and earlier.scope.reach == MAY_RUN:
            self.record("ambiguous_imports", earlier.scope.mention(earlier.node, name))
        elif file_now != file_before:
            self.drop(name)
            self.locate(name, parent)
        self.surest[name] = this

    def drop(self, package):
        # type: (str) -> None
        """Forgets a module and its submodules. The imports of them are tried again at the end."""
        names = {name for name in self.surest if (name + ".").startswith(package + ".")}
        for name in names:
            del self.surest[name]
            self.own.pop(name, None)
            self.modules.pop(name, None)
        self.unresolved += [each for each in self.imports if each.name in names]
        self.imports = [each for each in self.imports if each.name not in names]

    def candidates(self, name, parent):
        # type: (str, str) -> list[Location]
        return candidates(name, self.folders_of(parent) if parent else list(self.evaluator.sys.path))

    def locate(self, name, parent):
        # type: (str, str) -> bool
        """Returns whether the module exists, and reads it if it is the user's own."""
        if not parent and (name in LOADED_AT_START or name in sys.builtin_module_names):
            return True
        found = self.candidates(name, parent)
        if not parent and is_provided(name):
            if not found:
                self.installed.add(name)
            return True
        if not found:
            return False
        location = found[0]
        if not parent and location.entry in INSTALLED_FOLDERS:
            if not is_standard(location.entry):
                self.installed.add(name)
            return True
        own_files = {os.path.realpath(each.file) for each in found if each.entry not in INSTALLED_FOLDERS}
        if self.guessed_change and len(own_files) > 1:
            self.record("ambiguous", dict(self.guessed_change, name=name))
        self.own[name] = location
        if location.file.endswith(".py") and os.path.isfile(location.file):
            try:
                self.modules[name] = Module(name, location.file, location.folders, read(location.file))
            except (SyntaxError, ValueError) as error:
                line = getattr(error, "lineno", None) or 1
                self.record("unreadable", {"file": location.file, "line": line, "name": name})
        return True


class WalkOnJudge(Walk):
    """Walks the program once more as its bundle would run, with none of the user's files there."""

    def __init__(self, at_home):
        # type: (Walk) -> None
        self.at_home = at_home
        program = at_home.program.as_bundled(JUDGES_FOLDER)
        os.chdir(JUDGES_FOLDER)
        Walk.__init__(self, program, EvaluatorOnJudge(program.names["__file__"]))

    def candidates(self, name, parent):
        # type: (str, str) -> list[Location]
        return []

    def locate(self, name, parent):
        # type: (str, str) -> bool
        if name in self.at_home.own:
            self.own[name] = self.at_home.own[name]
        if name in self.at_home.modules:
            self.modules[name] = self.at_home.modules[name].as_bundled(JUDGES_FOLDER)
        return name in self.at_home.surest

    def differences(self):
        # type: () -> list[dict[str, Any]]
        """Returns the statements that work at home, and here fail, never end, or take another branch."""
        self.run()
        found = []  # type: list[dict[str, Any]]
        for node, (scope, here) in self.outcomes.items():
            _, at_home = self.at_home.outcomes.get(node, (scope, here))
            if here == at_home or FAILED in at_home:
                continue
            if FAILED in here:
                # The later failures follow from this one.
                return found + [scope.mention(node)]
            part = scope.module.slice
            is_about_modules = imports_under(node) or part.holds(node) or names_in(node) & part.variables
            if is_about_modules and not part.only_sets_path([node]):
                found.append(scope.mention(node))
        return found


def is_built_in(name):
    # type: (str) -> bool
    """Whether Python has the module without a look at `sys.path`."""
    return name in LOADED_AT_START or name in sys.builtin_module_names or is_provided(name)


def absolute(name, level, package):
    # type: (str, int, str) -> str
    """Resolves a relative import. The result is empty if the import leads out of the top package."""
    parts = package.split(".") if package else []
    if level > len(parts):
        return ""
    return ".".join(parts[: len(parts) - level + 1] + ([name] if name else []))


def read(path):
    # type: (str) -> bytes
    with open(path, "rb") as file:
        return file.read()


def main(report_file, text_file, script, name, *listed):
    # type: (str, str, str, str, str) -> None
    # A long chain of `elif` or of `+` is a deep tree.
    sys.setrecursionlimit(20000)
    try:
        program = Module(name, script, [], read(text_file))
    except (SyntaxError, ValueError):
        report = None
    else:
        path = [os.path.dirname(os.path.realpath(script))] + list(listed) + INSTALLED_FOLDERS
        report = Walk(program, Evaluator(script, path)).report()
    with open(report_file, "w") as out:
        out.write(json.dumps(report))


main(*sys.argv[1:])
