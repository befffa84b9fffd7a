#!/usr/bin/env python3
"""Checks that dependencies run one way, and that no two files share a name.

A source file and its header count as one unit. A unit may include only its own folder and those
before it in LAYERS, and no units may include each other in a circle.
"""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

LAYERS = [
    "include",
    *(f"lib/CodeGen/{name}" for name in ("Common", "Types", "Plan", "Placement", "Targets")),
    *(f"lib/{name}" for name in ("Emit", "Containers", "FIR", "Flang", "Import")),
    *(
        f"lib/Rewrite/{name}"
        for name in ("Building", "Lowering", "Sites", "Folds", "Marshalling", "Operations")
    ),
    "lib/Rewrite",
    "lib/Support",
    *(f"lib/FrontEnd/{name}" for name in ("Repairing", "Conventions", "Repairs", "")),
    "lib/Driver",
    *(f"lib/{name}" for name in ("Clang", "Declarations", "Prototypes", "Check", "Report")),
    "tools/common",
    "tools",
]


def layer_of(file: Path) -> int:
    return next(n for n, folder in enumerate(LAYERS) if file.is_relative_to(folder))


def find_faults(files: list[Path]) -> Iterator[str]:
    by_name: dict[str, Path] = {}
    for file in files:
        other = by_name.setdefault(file.stem, file)
        if other.parent != file.parent and file.stem != "main":
            yield f"{file}: has the name of {other}"
    uses: dict[Path, set[Path]] = {}
    for file in files:
        unit = file.with_suffix("")
        for name in re.findall(r'#include "(?:firabi/)?(\w+)\.h"', file.read_text()):
            used = by_name[name]
            if layer_of(used) > layer_of(file):
                yield f"{file}: includes {name}.h, which is in a later layer"
            uses.setdefault(unit, set()).update({used.with_suffix("")} - {unit})
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        yield "a circle: " + " -> ".join(map(str, error.args[1]))


if __name__ == "__main__":
    found = (file for top in ("include", "lib", "tools") for file in sorted(Path(top).rglob("*")))
    faults = list(find_faults([file for file in found if file.suffix in (".c", ".cpp", ".h")]))
    sys.exit("\n".join(faults) or None)
