# Asks Python's own finders where a module is. They look at files, and run none of them.

import os
import pkgutil
import sys

from search_path import TEXT_TYPES

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401


class Location:
    """Where a module is. A package with no `__init__.py` has its first folder for a file."""

    def __init__(self, entry, file, folders):
        # type: (str, str, list[str]) -> None
        self.entry = entry
        self.file = os.path.abspath(file)
        self.folders = [os.path.abspath(folder) for folder in folders]


def look_in(entry, name):
    # type: (str, str) -> Location | None
    finder = pkgutil.get_importer(entry or os.getcwd())  # type: Any
    if hasattr(finder, "find_spec"):
        spec = finder.find_spec(name)
        if not spec:
            return None
        folders = list(spec.submodule_search_locations or [])
        return Location(entry, spec.origin if spec.loader else folders[0], folders)
    loader = finder and finder.find_module(name)
    if not loader:
        return None
    file = loader.get_filename(name)
    return Location(entry, file, [os.path.dirname(file)] if loader.is_package(name) else [])


def candidates(name, entries):
    # type: (str, list[Any]) -> list[Location]
    """Returns each module of that name on a search path. Python takes the first."""
    # Python passes over an entry that is not a string, such as a `Path`.
    looked_up = [look_in(entry, name) for entry in entries if isinstance(entry, TEXT_TYPES)]
    found = [location for location in looked_up if location]
    with_code = [location for location in found if not os.path.isdir(location.file)]
    if with_code or not found:
        return with_code
    return [Location(found[0].entry, found[0].file, [location.file for location in found])]


def is_provided(name):
    # type: (str) -> bool
    """Whether an importer that Python asks before or after the search path has the module."""
    finders = [finder for finder in sys.meta_path if getattr(finder, "__name__", "") != "PathFinder"]
    return any(finder.find_spec(name, None) for finder in finders if hasattr(finder, "find_spec"))


def is_standard(entry):
    # type: (str) -> bool
    return not entry.endswith("-packages") and entry.startswith((sys.prefix, os.path.dirname(os.__file__)))
