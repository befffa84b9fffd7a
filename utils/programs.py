#!/usr/bin/env python3
"""Builds each self-checking Fortran program in test/Programs for each target, and runs it.

A program is right if it exits with 0. Comments that start a line can say more:

  ! targets: s390x* *windows*     It is only for triples that match one of these patterns.
  ! not-targets: x86_64-linux-*   It is not for those.
  ! options: -fdefault-integer-8  It is built with these, once for each such line, even if empty.
  ! sources: Inputs/helper.c      These files are part of it. The target's GCC compiles C.
  ! library: Inputs/shapes.f90    This file is a DLL that it uses.
  ! stops-with: too many thunks   It is right if it fails at run time, and prints this.
  ! refused-with: x.f90:3:        It is right if the compiler exits with 1, and prints this.
"""

import argparse
import fnmatch
import re
import shlex
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness.runners.whole_programs import (
    RUNNABLE,
    Outcome,
    attempt,
    c_command,
    check_runtimes,
    choose_runnable,
    link_command,
    run_program,
)
from harness.targets import TARGETS, Target
from harness.tools import ROOT, in_parallel


def markers(source: Path, name: str) -> list[str]:
    return re.findall(rf"^! {name}: *(.*?)\s*$", source.read_text(errors="replace"), re.MULTILINE)


def words(source: Path, name: str) -> list[str]:
    return " ".join(markers(source, name)).split()


def is_for(source: Path, target: Target) -> bool:
    only, never = words(source, "targets"), words(source, "not-targets")
    for pattern in (*only, *never):
        if not fnmatch.filter([each.triple for each in (*TARGETS, *RUNNABLE)], pattern):
            sys.exit(f"error: {source}: no triple matches '{pattern}'")
    is_named, is_barred = (
        any(fnmatch.fnmatch(target.triple, pattern) for pattern in patterns)
        for patterns in (only or ["*"], never)
    )
    return is_named and not is_barred


def describe(what: str, outcome: Outcome) -> str:
    lines = (outcome.errors + outcome.output).decode(errors="replace").splitlines()
    shown = [f"\n    {line[:200]}" for line in lines if line.strip()][:6]
    return f"{what} (status {outcome.status})" + "".join(shown)


def has_printed(outcome: Outcome, texts: list[str]) -> bool:
    return all(text.encode() in outcome.errors + outcome.output for text in texts)


@dataclass(frozen=True)
class Job:
    source: Path
    target: Target
    options: str

    def build(self, firabi: Path, folder: Path) -> Outcome:
        inputs: list[str | Path] = []
        for other in (self.source.parent / name for name in words(self.source, "sources")):
            inputs.append(f"{other.stem}.o" if other.suffix == ".c" else other)
            if other.suffix == ".c":
                outcome = attempt(
                    [*c_command(firabi, self.target), "-O2", "-c", other], folder, 120
                )
                if outcome.status:
                    return outcome
        command = [*link_command(firabi, self.target), *shlex.split(self.options)]
        for library in words(self.source, "library"):
            inputs.append("library.dll")
            shared: list[str | Path] = [
                "-shared",
                self.source.parent / library,
                "-o",
                "library.dll",
            ]
            if (outcome := attempt([*command, *shared], folder, 300)).status:
                return outcome
        return attempt([*command, *inputs, self.source], folder, 300)

    def find_fault(self, firabi: Path) -> str:
        with tempfile.TemporaryDirectory() as scratch:
            outcome = self.build(firabi, Path(scratch))
            if texts := markers(self.source, "refused-with"):
                is_right = outcome.status == 1 and has_printed(outcome, texts)
                return "" if is_right else describe(f"is not refused with {texts}", outcome)
            if outcome.status:
                return describe("does not build", outcome)
            outcome = run_program(self.target, Path(scratch))
        if texts := markers(self.source, "stops-with"):
            is_right = outcome.status != 0 and has_printed(outcome, texts)
            return "" if is_right else describe(f"does not stop with {texts}", outcome)
        return describe("fails", outcome) if outcome.status else ""


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("paths", nargs="*", type=Path, metavar="FOLDER_OR_FILE")
    parser.add_argument("--bin", type=Path, default=ROOT / "build/bin", help="firabi's tools")
    parser.add_argument("--target", action="append", help="a triple or an architecture (host)")
    parser.add_argument("--levels", default="02", help="levels of optimisation (%(default)s)")
    given = parser.parse_args()
    sources: list[Path] = []
    for path in given.paths or [ROOT / "test/Programs"]:
        if not path.exists():
            sys.exit(f"error: '{path}' does not exist")
        sources += sorted(path.glob("*.[fF]*")) if path.is_dir() else [path]
    targets = choose_runnable(given.target or ["host"])
    firabi = given.bin.resolve() / "firabi-flang"
    check_runtimes(firabi, targets)
    jobs = [
        Job(source.resolve(), target, f"-O{level} {options}".strip())
        for target in targets
        for source in sources
        if is_for(source, target)
        for options in markers(source, "options") or [""]
        for level in given.levels
    ]
    if not jobs:
        sys.exit("error: no program is for these targets")
    num_right = 0
    for job, fault in zip(jobs, in_parallel(lambda job: job.find_fault(firabi), jobs), strict=True):
        num_right += not fault
        if fault:
            print(f"{job.source.name} on {job.target.triple} at {job.options} {fault}", flush=True)
    print(f"{num_right} of {len(jobs)} builds are right")
    return num_right != len(jobs)


if __name__ == "__main__":
    sys.exit(main())
