#!/usr/bin/env python3
"""Checks the table of the runtime's parameters that are narrower on a 32-bit target.

clang compiles the runtime's own headers for the host, whose prototypes flang has built in, and for
each 32-bit target. With --write, the differences replace the table.
"""

import argparse
import sys

from harness.oracles.runtime_headers import Shape, read_runtime
from harness.runners.whole_programs import HOST, choose_runnable
from harness.tools import ROOT, in_parallel

TABLE = ROOT / "lib/FrontEnd/Repairs/RuntimeSizes.inc"
NARROW = choose_runnable(["i686", "armv7", "powerpc", "wasm32"])


def spell(name: str, host: Shape, narrow: Shape) -> str:
    marks = ""
    for wide, own in zip(host, narrow, strict=True):
        # A REAL(10) is padded as the target likes.
        differs = wide != own and (wide, own) != (("f", 16), ("f", 12))
        if differs and (wide, own) != (("i", 8), ("i", 4)):
            sys.exit(f"error: {name} differs in more than a size: {host} against {narrow}")
        marks += ".z"[differs]
    return marks.rstrip(".")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="replace the table")
    writes = parser.parse_args().write
    host, *targets = in_parallel(lambda each: read_runtime(each)[0], [HOST, *NARROW])
    found: dict[str, str] = {}
    for target in targets:
        for name in target.keys() & host.keys():
            marks = spell(name, host[name], target[name])
            if found.setdefault(name, marks) != marks:
                sys.exit(f"error: {name} differs between 32-bit targets")
    table = "// Written by utils/runtime_sizes.py, from the runtime's own prototypes.\n" + "".join(
        f'{{"{name}", "{marks}"}},\n' for name, marks in sorted(found.items()) if marks
    )
    if writes:
        TABLE.write_text(table)
    wrong = sorted(set(table.splitlines()) ^ set(TABLE.read_text().splitlines()))
    print(f"{len(found)} entry points; {len(wrong)} lines of the table differ", *wrong, sep="\n")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main())
