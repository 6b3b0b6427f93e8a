#!/usr/bin/env python3
"""Holds the #include lines to the folder table of docs/architecture.md, and forbids cycles."""

import graphlib
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# What each folder may include, besides itself and base. A file takes the row that is nearest to it.
MAY_USE = {
    "base": [],
    "grammar": [],
    "frontend": ["grammar"],
    "compiler": ["frontend", "vm/bytecode", "runtime/types"],
    "runtime": [],
    "vm": ["runtime"],
    "stdlib": ["vm", "runtime"],
    "stdlib/image": ["compiler", "frontend", "vm", "runtime"],
    "tools": ["stdlib", "compiler", "frontend", "vm", "runtime"],
    "cli": ["tools"],
}
SUFFIXES = {".h", ".cpp", ".def", ".inc", ".S"}


def folder_of(path):
    """The folder that counts for a file: at most the first two levels of its path."""
    return "/".join(path.split("/")[:-1][:2])


def top_of(folder):
    return folder.split("/")[0]


def is_allowed(user, used):
    row = MAY_USE.get(user, MAY_USE.get(top_of(user), []))
    return top_of(used) in ("base", top_of(user), *row) or used in row


def includes_in(text):
    """The project's own headers. One in angle brackets would be found too, so it counts."""
    for bracket, path in re.findall(r'^\s*#\s*include\s*(["<])([^">]+)', text, re.M):
        if bracket == '"' or top_of(path) in MAY_USE:
            yield path


def faults(sources):
    """Describes what is wrong with `sources`, which maps paths to their text."""
    uses = {}
    for path, text in sorted(sources.items()):
        user = folder_of(path)
        if top_of(user) not in MAY_USE:
            yield f"{path} is in no folder of the table"
        for header in includes_in(text):
            used = folder_of(header)
            if top_of(used) not in MAY_USE or ".." in header:
                yield f"{path} must name {header} from the root"
            elif not is_allowed(user, used):
                yield f"{path} may not include {header}"
            elif used != user:
                uses.setdefault(user, {}).setdefault(used, f"{path} includes {header}")
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        cycle = error.args[1][::-1]
        yield "a cycle: " + ", ".join(uses[user][used] for user, used in zip(cycle, cycle[1:]))


def project_sources():
    """The C++ of every top folder but the tests, hidden folders and build trees."""
    tops = [top for top in ROOT.iterdir()
            if top.name != "tests" and not top.name.startswith(".")
            and not (top / "CMakeCache.txt").exists() and (top / "CMakeLists.txt").exists()
            or top.name in MAY_USE]
    return {path.relative_to(ROOT).as_posix(): path.read_text()
            for top in tops for path in top.rglob("*") if path.suffix in SUFFIXES}


class IncludesTest(unittest.TestCase):
    maxDiff = None

    def test_the_tree_follows_the_table(self):
        sources = project_sources()
        self.assertIn("cli/main.cpp", sources)
        self.assertEqual(list(faults(sources)), [])

    def test_the_vm_may_not_see_the_compiler(self):
        for line in ('#include "compiler/ir/b.h"', "# include <compiler/ir/b.h>"):
            self.assertEqual(list(faults({"vm/stack/a.cpp": line})),
                             ["vm/stack/a.cpp may not include compiler/ir/b.h"])

    def test_the_compiler_sees_only_the_formats_of_the_vm(self):
        text = '#include "vm/bytecode/b.h"\n#include "vm/machine/c.h"'
        self.assertEqual(list(faults({"compiler/backend/x64/a.cpp": text})),
                         ["compiler/backend/x64/a.cpp may not include vm/machine/c.h"])

    def test_a_relative_path_is_no_way_round(self):
        for header in ("../../tools/b.h", "runtime/../tools/b.h"):
            self.assertEqual(list(faults({"vm/stack/a.cpp": f'#include "{header}"'})),
                             [f"vm/stack/a.cpp must name {header} from the root"])

    def test_a_cycle_is_found_within_a_layer(self):
        sources = {"vm/a/a.cpp": '#include "vm/b/b.h"', "vm/b/b.h": '#include "vm/c/c.h"',
                   "vm/c/c.cpp": '#include "vm/a/a.h"'}
        (fault,) = faults(sources)
        self.assertRegex(fault, "^a cycle: .*vm/c/c.cpp includes vm/a/a.h")


if __name__ == "__main__":
    unittest.main()
