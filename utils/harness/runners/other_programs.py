"""Builds other people's Fortran files, following comments in the style of GCC's test suite."""

import functools
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.runners.whole_programs import Outcome, attempt
from harness.tools import llvm

ENDINGS = (".f", ".for", ".f90", ".f95", ".f03", ".f08", ".f18")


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
    c_compiler: Sequence[str | Path] = ()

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
                command = [*(self.c_compiler or [llvm("clang"), f"-I{headers}"]), "-std=gnu17"]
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


def find_files(paths: Sequence[Path]) -> list[Path]:
    for path in paths:
        if not path.exists():
            sys.exit(f"error: '{path}' does not exist")
    found = (file for path in paths for file in [path, *sorted(path.rglob("*"))])
    return [file.resolve() for file in found if file.suffix.lower() in ENDINGS]
