"""Finds and runs programs, and reads the options that every check takes."""

from __future__ import annotations

import argparse
import functools
import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from harness.targets import Target

ROOT = Path(__file__).resolve().parents[2]
LLVM_VERSION = (ROOT / "cmake/llvm-version").read_text().strip()
Item = TypeVar("Item")
Result = TypeVar("Result")


class ToolError(Exception):
    """A program refused its input."""

    def __init__(self, message: str, errors: str = "", output: str = "") -> None:
        super().__init__(message)
        self.errors = errors  # All that it printed; the message has only the start.
        self.output = output


def run(command: Sequence[str | Path], text: str = "", folder: Path | None = None) -> str:
    """Returns standard output. A missing program ends the check."""
    try:
        done = subprocess.run(
            command,
            input=text,
            capture_output=True,
            text=True,
            errors="replace",
            cwd=folder,
            check=False,
        )
    except FileNotFoundError:
        sys.exit(f"error: '{command[0]}' is missing; run utils/setup --tests")
    if done.returncode:
        message = f"{Path(command[0]).name}: {done.stderr.strip()[:1500]}"
        raise ToolError(message, done.stderr, done.stdout)
    return done.stdout


@functools.cache
def llvm(tool: str) -> Path:
    return Path(run([f"llvm-config-{LLVM_VERSION}", "--bindir"]).strip()) / tool


@functools.cache
def emitters_llvm(tool: str) -> Path:
    """FIRABI_LLVM_CONFIG names the LLVM of an emitter that is built with another release."""
    config = os.environ.get("FIRABI_LLVM_CONFIG")
    return Path(run([config, "--bindir"]).strip()) / tool if config else llvm(tool)


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterable[Result]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        yield from pool.map(work, items)


def make_parser(description: str | None, count: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "--bin", type=lambda p: Path(p).resolve(), default=ROOT / "build/bin", help="firabi's tools"
    )
    parser.add_argument(
        "--count", type=int, default=count, help="signatures a target (%(default)s)"
    )
    parser.add_argument("--seed", default="1")
    parser.add_argument("--target", action="append", help="TRIPLE or TRIPLE:VARIANT; default: all")
    return parser


def choose(names: Sequence[str] | None, targets: Sequence[Target]) -> list[Target]:
    known = {target.name: target for target in targets}
    for name in names or ():
        if name not in known:
            sys.exit(f"error: '{name}' is not one of: {' '.join(known)}")
    return [known[name] for name in names or known]
