#!/usr/bin/env python3
"""Runs a test suite's programs on other targets, and accounts for each that differs from the host.

It takes the programs that are meant to run (dg-do run, or in a folder named execute). One that ends
well and prints nothing has checked itself. Any other is compared with flang's program on the host,
and left out if that fails too. Where the two differ, the target's gfortran is the judge. What is
left needs a reason in test/Inputs/suite-differences.txt.
"""

import argparse
import fnmatch
import hashlib
import re
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from harness.runners.other_programs import Build, Case, find_files, has_main
from harness.runners.whole_programs import (
    Outcome,
    attempt,
    c_command,
    check_runtimes,
    choose_runnable,
    link_command,
    run_program,
)
from harness.targets import Target
from harness.tools import ROOT, in_parallel, llvm

SAME = "right"
LEFT_OUT = "left out"
NO_KIND = "refused for a kind that the target lacks"
LIKE_GFORTRAN = "as with the target's gfortran"
LISTED = "differ for a listed reason"
UNEXPLAINED = "unexplained"
KIND_ERROR = re.compile(
    rb":\d+:\d+: error: .*"
    rb"((REAL|COMPLEX|INTEGER)\(KIND=(10|16|-\d)\) is not|there is no REAL\(10\))"
)


def is_meant_to_run(file: Path) -> bool:
    return file.parent.name == "execute" or bool(re.search(rb"dg-do +run", file.read_bytes()))


def native_output(case: Case, level: str, folder: Path) -> bytes | None:
    """None unless the case is a program that runs right, and alike each time."""
    build = Build([llvm("flang"), level], case, folder)
    if build.compile().status:
        return None
    if not has_main(build.contents()) or (first := build.run()).status:
        return None
    return first.output if attempt(["./a.out"], folder, 20).output == first.output else None


def listed_patterns() -> list[tuple[str, str]]:
    lines = (ROOT / "test/Inputs/suite-differences.txt").read_text().splitlines()
    rows = (line.split() for line in lines if line.strip() and not line.startswith("#"))
    return [(row[0], pattern) for row in rows for pattern in row[1].split(",")]


@dataclass(frozen=True)
class Suite:
    firabi: Path
    level: str
    targets: list[Target]
    cache: Path
    listed: list[tuple[str, str]]

    def expected(self, case: Case, folder: Path) -> bytes | None:
        key = hashlib.sha256(self.level.encode() + case.sources[0].read_bytes()).hexdigest()
        if not (kept := self.cache / key).exists():
            output = native_output(case, self.level, folder)
            kept.write_bytes(b"" if output is None else b"+" + output)
        return kept.read_bytes()[1:] if kept.stat().st_size else None

    def run_ours(self, case: Case, target: Target, folder: Path) -> tuple[str, Outcome]:
        compiler: list[str | Path] = [self.firabi, f"--target={target.triple}", self.level]
        build = Build(compiler, case, folder, c_command(self.firabi, target))
        if (outcome := build.compile()).status:
            return "does not compile", outcome
        linking = [*link_command(self.firabi, target), *build.objects()]
        if (outcome := attempt(linking, folder, 60)).status:
            return "does not link", outcome
        outcome = run_program(target, folder)
        return "fails" if outcome.status else "prints something else", outcome

    def agrees_with_gfortran(self, case: Case, target: Target, ours: Outcome, folder: Path) -> bool:
        """Both pass with the same words, or both stop in the same way."""
        if not target.gcc:
            return False
        command = [target.gfortran, "-w", "-static", "-std=legacy", self.level, *case.options]
        if attempt([*command, *case.sources, "-o", "program.exe"], folder, 120).status:
            return False
        theirs = run_program(target, folder)
        return (theirs.status, theirs.output.split()) == (ours.status, ours.output.split())

    def judge(self, case: Case, target: Target, folder: Path) -> str:
        if "-fopenmp" in case.options:  # These links are static, and libomp is not.
            return LEFT_OUT
        fault, ours = self.run_ours(case, target, folder)
        if not ours.status and not ours.output:
            return SAME
        if (expected := self.expected(case, folder)) is None:
            return LEFT_OUT
        # Windows ends a line with two characters.
        if not ours.status and ours.output in (expected, expected.replace(b"\r\n", b"\n")):
            return SAME
        name = case.sources[0].name
        if fault == "does not compile" and ours.status == 1 and KIND_ERROR.search(ours.errors):
            verdict = NO_KIND
        elif "not" not in fault and self.agrees_with_gfortran(case, target, ours, folder):
            verdict = LIKE_GFORTRAN
        elif any(name == file and fnmatch.fnmatch(target.triple, on) for file, on in self.listed):
            verdict = LISTED
        else:
            verdict = UNEXPLAINED
        print(f"{name} on {target.triple} {fault} ({verdict}): {ours.first_error()}", flush=True)
        return verdict

    def judge_all(self, file: Path) -> list[str]:
        case = Case.read(file)
        with tempfile.TemporaryDirectory() as scratch:
            return [self.judge(case, target, Path(scratch, "build")) for target in self.targets]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, metavar="FOLDER_OR_FILE")
    parser.add_argument("--bin", type=Path, default=ROOT / "build/bin", help="firabi's tools")
    parser.add_argument("--target", action="append", required=True, metavar="TRIPLE")
    parser.add_argument("--level", default="2", help="of optimisation (%(default)s)")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take each Nth program")
    parser.add_argument(
        "--cache", type=Path, default=ROOT / "build/host-outputs", help="keeps the host's outputs"
    )
    given = parser.parse_args()
    files = [file for file in find_files(given.paths) if is_meant_to_run(file)][:: given.every]
    suite = Suite(
        given.bin.resolve() / "firabi-flang",
        f"-O{given.level}",
        choose_runnable(given.target),
        given.cache,
        listed_patterns(),
    )
    check_runtimes(suite.firabi, suite.targets)
    suite.cache.mkdir(parents=True, exist_ok=True)
    rows = list(in_parallel(suite.judge_all, files))
    for n, target in enumerate(suite.targets):
        column = Counter(row[n] for row in rows if row[n] != LEFT_OUT)
        if not column:
            sys.exit("error: there is no program that runs right under flang")
        counts = ", ".join(f"{count} {verdict}" for verdict, count in column.most_common())
        print(f"{target.triple}: of {column.total()} programs, {counts}")
    return any(UNEXPLAINED in row for row in rows)


if __name__ == "__main__":
    sys.exit(main())
