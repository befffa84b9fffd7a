#!/usr/bin/env python3
"""Reports each Fortran file in a folder on which firabi-flang does worse than flang.

That is a file which flang compiles or runs and firabi-flang does not, or whose
program prints something else. Comments in the style of GCC's test suite
(dg-options, dg-additional-sources) are followed.
"""

import argparse
import shlex
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from harness.runners.other_programs import Build, Case, find_files, has_main
from harness.tools import ROOT, in_parallel, llvm

SAME, REJECTED, UNSTEADY = "the same", "rejected by flang", "unsteady under flang"


def judge(theirs: Build, ours: Build) -> str:
    """One of the three harmless verdicts, or what is worse."""
    if theirs.compile().status:
        return REJECTED
    objects = theirs.contents()
    if (compiled := ours.compile()).status:
        return f"does not compile: {compiled.first_error()}"
    if ours.contents() == objects or not has_main(objects):
        return SAME
    actual = ours.run()
    for file, content in zip(theirs.objects(), objects, strict=True):
        file.write_bytes(content)
    expected = theirs.run()
    if (actual.status, actual.output) == (expected.status, expected.output):
        return SAME
    if expected.status:
        return REJECTED
    if actual.status:
        return f"fails: {actual.first_error()}"
    # A program may print the time, an address, or unset bytes, from its run or its build.
    for _ in range(3):
        if not theirs.compile().status and theirs.run().output != expected.output:
            return UNSTEADY
    return "prints something else"


def compare(file: Path, firabi: Path, option_sets: Sequence[str]) -> dict[str, str]:
    case = Case.read(file)
    verdicts: dict[str, str] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for options in option_sets:
            theirs, ours = (
                Build([compiler, *shlex.split(options)], case, Path(scratch, "build"))
                for compiler in (llvm("flang"), firabi)
            )
            verdicts[options] = judge(theirs, ours)
            if list(verdicts.values()) == [REJECTED] and not theirs.objects()[0].exists():
                return dict.fromkeys(option_sets, REJECTED)
    return verdicts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, metavar="FOLDER_OR_FILE")
    parser.add_argument("--bin", type=Path, default=ROOT / "build/bin", help="firabi's tools")
    parser.add_argument(
        "--options", action="append", help="for both compilers; default: -O0, -O2 and '-O2 -g'"
    )
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take each Nth file")
    given = parser.parse_args()
    option_sets = given.options or ["-O0", "-O2", "-O2 -g"]
    files = find_files(given.paths)[:: given.every]
    if not files:
        sys.exit("error: there is no Fortran file to compare")
    firabi = given.bin.resolve() / "firabi-flang"
    counts = {options: Counter[str]() for options in option_sets}
    results = in_parallel(lambda file: compare(file, firabi, option_sets), files)
    for file, verdicts in zip(files, results, strict=True):
        for options, verdict in verdicts.items():
            is_worse = verdict not in (SAME, REJECTED, UNSTEADY)
            counts[options]["worse" if is_worse else verdict] += 1
            if is_worse:
                print(f"{file} at {options}: {verdict}", flush=True)
    for options, count in counts.items():
        kinds = (SAME, "worse", REJECTED, UNSTEADY)
        print(f"{options}: " + ", ".join(f"{count[kind]} {kind}" for kind in kinds))
    return any(count["worse"] for count in counts.values())


if __name__ == "__main__":
    sys.exit(main())
