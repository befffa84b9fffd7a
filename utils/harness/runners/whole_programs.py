"""Builds whole Fortran programs, with flang's runtime, and runs them on a target."""

from __future__ import annotations

import functools
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from harness.runners.execution import WINE
from harness.targets import TARGETS, Target
from harness.tools import ROOT, ToolError, choose, llvm, run

RUNNABLE = [
    # The host runs i686's programs itself, as QEMU has no traps for SSE.
    replace(each, runner=("env",)) if each.runner == ("qemu-i386",) else each
    for each in TARGETS
    if each.runner is not None and each.gcc and not each.variant
]
WASI = replace(
    next(each for each in TARGETS if each.triple == "wasm32-wasip1"),
    runner=("node", "--stack-size=6000", str(ROOT / "examples/cross/run-wasi.js")),
)
EMSCRIPTEN = replace(WASI, triple="wasm32-unknown-emscripten", runner=("node", "--stack-size=6000"))
RUNNABLE += [WASI, EMSCRIPTEN]
WASI_FOLDER = "/usr/include/wasm32-wasi"  # Debian has the C library under its older name.
HOST = next(each for each in RUNNABLE if not each.runner)
NICKNAMES = {
    **{each.triple.partition("-")[0]: each.triple for each in reversed(RUNNABLE)},
    "host": HOST.triple,
    "armv7": "armv7-linux-gnueabihf",
    "emscripten": EMSCRIPTEN.triple,
    "x86_64-w64-mingw32": "x86_64-w64-windows-gnu",
}


@dataclass(frozen=True)
class Outcome:
    status: int
    output: bytes
    errors: bytes = b""

    def first_error(self) -> str:
        lines = self.errors.decode(errors="replace").splitlines()
        return next((line for line in lines if "error" in line.lower()), f"status {self.status}")


def attempt(command: Sequence[str | Path], folder: Path, seconds: int) -> Outcome:
    """Output goes to files, which a stray process cannot hold open."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        status = subprocess.call(
            # Tests of large files write sparse ones of a few GiB.
            ["timeout", "-k1", str(seconds), "prlimit", "--core=0", f"--fsize={1 << 33}", *command],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=errors,
            env={**os.environ, **WINE, "OMP_NUM_THREADS": "2"},
        )
        output.seek(0)
        errors.seek(0)
        return Outcome(status, output.read(1 << 28), errors.read(1 << 16))


def choose_runnable(names: Sequence[str]) -> list[Target]:
    """Takes triples, bare architectures and 'host'."""
    return choose([NICKNAMES.get(name, name) for name in names], RUNNABLE)


def link_command(compiler: str | Path, target: Target) -> list[str | Path]:
    """Given sources or objects, it makes program.exe, which needs no library of the target's."""
    across = [f"--target={target.triple}", "-static"] * (target != HOST)
    return [compiler, *across, *["-sNODERAWFS"] * (target == EMSCRIPTEN), "-o", "program.exe"]


def clang_command(target: Target) -> list[str | Path]:
    """A clang that has the target's headers."""
    if target == EMSCRIPTEN:
        return ["emcc"]
    wasi = ["-nostdlibinc", f"-idirafter{WASI_FOLDER}"] * (target == WASI)
    return [llvm("clang"), f"--target={target.triple}", *wasi]


@functools.cache
def c_command(firabi: Path, target: Target) -> list[str | Path]:
    """Compiles C for the target, with firabi's ISO_Fortran_binding.h."""
    include = "-I" + run([firabi, "--firabi-include-dir"]).strip()
    return [target.gcc, include] if target.gcc else [*clang_command(target), include]


def run_program(target: Target, folder: Path, arguments: Sequence[str] = ()) -> Outcome:
    command = [*(target.runner or ()), "./program.exe", *arguments]
    outcome = attempt(command, folder, 120)
    if target.runner != ("wine",):
        return outcome
    # Wine cannot start a program just as its server, left from the last one, goes away.
    if outcome.status and not outcome.output and outcome.errors.startswith(b"wine"):
        outcome = attempt(command, folder, 120)
    return Outcome(outcome.status, outcome.output.replace(b"\r\n", b"\n"), outcome.errors)


def check_runtimes(firabi: Path, targets: Sequence[Target]) -> None:
    """Ends the check unless an empty program links and runs on each target.

    This also has Wine make its prefix before two programs could ask for it at once.
    """
    with tempfile.TemporaryDirectory() as scratch:
        if any(target.runner == ("wine",) for target in targets):
            # Debian's server would end with each program, and start again for the next.
            Path(WINE["WINEPREFIX"]).mkdir(parents=True, exist_ok=True)
            attempt(["wineserver", "-p30"], Path(scratch), 60)
        for target in targets:
            try:
                run([*link_command(firabi, target), "-xf95", "-"], "      end\n", Path(scratch))
            except ToolError as error:
                sys.exit(error.errors.strip())
            if (outcome := run_program(target, Path(scratch))).status:
                sys.exit(f"error: no program runs on {target.triple}: {outcome.first_error()}")
