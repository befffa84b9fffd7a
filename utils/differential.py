#!/usr/bin/env python3
"""Reports each Fortran file in a folder on which firabi-flang does worse than flang.

That is a file which flang compiles or runs and firabi-flang does not, or whose
program prints something else. Comments in the style of GCC's test suite
(dg-options, dg-additional-sources) are followed.

With --target, both compilers cross-build each program that runs right natively
under flang, and it prints the share that gives the native output under QEMU or
Wine. Both link with the runtime from firabi-add-target.
"""

import argparse
import functools
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.runners.whole_programs import (
    Outcome,
    attempt,
    check_runtimes,
    choose_runnable,
    link_command,
    run_program,
)
from harness.targets import Target
from harness.tools import ROOT, in_parallel, llvm

ENDINGS = (".f", ".for", ".f90", ".f95", ".f03", ".f08", ".f18")
SAME, REJECTED, UNSTEADY = "the same", "rejected by flang", "unsteady under flang"


@functools.cache
def flang_takes(option: str) -> bool:
    probe = [str(llvm("flang")), "-###", option, "-xf95", os.devnull]
    return not subprocess.run(probe, capture_output=True, check=False).returncode


def directive(text: str, name: str) -> list[str]:
    return [
        word for found in re.findall(rf'{{ {name} +"?([^"}}]*)', text) for word in found.split()
    ]


@dataclass(frozen=True)
class Case:
    """A source file, the files that go with it, and its own options."""

    sources: list[Path]
    options: list[str]

    @staticmethod
    def read(file: Path) -> "Case":
        text = file.read_text(errors="replace")
        asked = directive(text, "dg-(?:additional-)?options")
        options = [word for word in asked if re.match("-f|-cpp|-D", word) and flang_takes(word)]
        if re.search(r"^\s*[!cC*]\$omp", text, re.IGNORECASE | re.MULTILINE):
            options.append("-fopenmp")
        others = [file.parent / name for name in directive(text, "dg-additional-sources")]
        return Case([file, *others], [*options, f"-I{file.parent}"])


@dataclass(frozen=True)
class Build:
    """One case, built by one compiler in a folder of its own."""

    compiler: Sequence[str | Path]
    case: Case
    folder: Path

    def objects(self) -> list[Path]:
        return [self.folder / f"{n}.o" for n in range(len(self.case.sources))]

    def compile(self) -> Outcome:
        # Both builds have one path, which debug information and programs can see.
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir()
        for source, output in zip(self.case.sources, self.objects(), strict=True):
            command = [*self.compiler, *self.case.options]
            if source.suffix == ".c":
                headers = llvm("flang").parents[1] / "include/flang"
                command = [llvm("clang"), "-std=gnu17", f"-I{headers}"]
                command += [word for word in self.compiler if str(word).startswith("--target=")]
            outcome = attempt([*command, "-w", "-c", source, "-o", output], self.folder, 60)
            if outcome.status:
                break
        return outcome

    def contents(self) -> list[bytes]:
        return [file.read_bytes() for file in self.objects()]

    def run(self) -> Outcome:
        linking = [*self.compiler, *self.case.options, "-fuse-ld=lld", "-Wl,-z,execstack"]
        outcome = attempt([*linking, *self.objects()], self.folder, 60)
        return outcome if outcome.status else attempt(["./a.out"], self.folder, 20)


def has_main(objects: list[bytes]) -> bool:
    return any(b"main\0" in each for each in objects)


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


def native_output(build: Build) -> bytes | None:
    """None unless the case is a program that runs right, and alike each time."""
    # firabi-add-target has no OpenMP library.
    if "-fopenmp" in build.case.options or build.compile().status:
        return None
    if not has_main(build.contents()) or (first := build.run()).status:
        return None
    return first.output if attempt(["./a.out"], build.folder, 20).output == first.output else None


def judge_across(build: Build, target: Target, firabi: Path, expected: bytes) -> str:
    if (outcome := build.compile()).status:
        return f"does not compile: {outcome.first_error()}"
    linking = [*link_command(firabi, target), *build.objects()]
    if (outcome := attempt(linking, build.folder, 60)).status:
        missing = re.search(rb"undefined reference to .*", outcome.errors)
        return f"does not link: {missing[0].decode() if missing else outcome.first_error()}"
    if (outcome := run_program(target, build.folder)).status:
        return f"fails: {outcome.first_error()}"
    # Windows ends a line with two characters.
    is_same = outcome.output in (expected, expected.replace(b"\r\n", b"\n"))
    return SAME if is_same else "prints something else"


def compare_across(
    file: Path, firabi: Path, option_sets: Sequence[str], targets: Sequence[Target]
) -> dict[tuple[str, str], list[str]]:
    """For each target and set of options, the verdicts on firabi-flang and on flang."""
    case = Case.read(file)
    verdicts: dict[tuple[str, str], list[str]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "build")
        for options in option_sets:
            words = shlex.split(options)
            expected = native_output(Build([llvm("flang"), *words], case, folder))
            if expected is None:
                continue
            for target in targets:
                builds = (
                    Build([compiler, f"--target={target.triple}", *words], case, folder)
                    for compiler in (firabi, llvm("flang"))
                )
                verdicts[target.triple, options] = [
                    judge_across(build, target, firabi, expected) for build in builds
                ]
    return verdicts


def report_across(
    files: Sequence[Path], firabi: Path, option_sets: Sequence[str], targets: Sequence[Target]
) -> bool:
    """Returns whether firabi-flang fails on a program that flang gets right."""
    check_runtimes(firabi, targets)
    rows: dict[tuple[str, str], list[list[str]]] = {}
    results = in_parallel(lambda file: compare_across(file, firabi, option_sets, targets), files)
    for file, verdicts in zip(files, results, strict=True):
        for (triple, options), (ours, theirs) in verdicts.items():
            rows.setdefault((triple, options), []).append([ours, theirs])
            if ours != SAME:
                note = " (flang gives the native output)" * (theirs == SAME)
                print(f"{file} on {triple} at {options}: {ours}{note}", flush=True)
    if not rows:
        sys.exit("error: there is no program that runs right under flang")
    for (triple, options), pairs in rows.items():
        counts = [column.count(SAME) for column in zip(*pairs, strict=True)]
        ours, theirs = (f"{count} ({count / len(pairs):.0%})" for count in counts)
        print(
            f"{triple} at {options}: of {len(pairs)} programs, firabi-flang gives the native"
            f" output for {ours}, flang for {theirs}"
        )
    return any(ours != SAME == theirs for pairs in rows.values() for ours, theirs in pairs)


def find_files(paths: Sequence[Path]) -> list[Path]:
    for path in paths:
        if not path.exists():
            sys.exit(f"error: '{path}' does not exist")
    found = (file for path in paths for file in [path, *sorted(path.rglob("*"))])
    return [file.resolve() for file in found if file.suffix.lower() in ENDINGS]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, metavar="FOLDER_OR_FILE")
    parser.add_argument("--bin", type=Path, default=ROOT / "build/bin", help="firabi's tools")
    parser.add_argument(
        "--options", action="append", help="for both compilers; default: -O0, -O2 and '-O2 -g'"
    )
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take each Nth file")
    parser.add_argument("--target", action="append", metavar="TRIPLE", help="cross-build for it")
    given = parser.parse_args()
    option_sets = given.options or ["-O0", "-O2", "-O2 -g"]
    files = find_files(given.paths)[:: given.every]
    if not files:
        sys.exit("error: there is no Fortran file to compare")
    firabi = given.bin.resolve() / "firabi-flang"
    if given.target:
        return report_across(files, firabi, option_sets, choose_runnable(given.target))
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
