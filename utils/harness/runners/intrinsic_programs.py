"""Builds many calls of intrinsics into one program, and traces a failure to the call."""

from __future__ import annotations

import bisect
import itertools
import re
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.generators.intrinsics.sites import Call
from harness.generators.intrinsics.values import Memory, encode
from harness.runners.execution import HERE
from harness.runners.whole_programs import Outcome, attempt, c_command, link_command, run_program
from harness.targets import Target
from harness.tools import run

MAIN = """interface
  subroutine call_sites(first) bind(c, name='callSites')
    integer(4), value :: first
  end
end interface
character(9) :: text
integer(4) :: first
call get_command_argument(1, text)
read(text, *) first
call call_sites(first)
end
"""
# After an error, flang says that the first function "cannot be converted".
REFUSAL = r'^(?=.*error:)(?!.*cannot be converted).*sites\.f90"?:(\d+):\d+\)?: *(?:error: )?(.*)'
REFUSED, CRASHES = "is refused", "ends the program"


@dataclass(frozen=True)
class Failure:
    what: str
    detail: str


def memory_of(target: Target) -> Memory:
    x87_size = 12 if target.triple.startswith("i686") else 16
    return Memory("big" if target.is_big_endian else "little", x87_size)


@dataclass(frozen=True)
class Unit:
    """A call, made ready for one target."""

    call: Call
    source: str  # Its subroutine is named @.
    data: bytes  # For call_sites.c.
    output_size: int

    @staticmethod
    def of(call: Call, memory: Memory) -> Unit:
        site, count = call.site, len(call.cases)
        output_size = count * site.result.size(memory.x87_size)
        header, data = [1, output_size], b""
        if not call.is_folded:
            header = [count, *(each.size(memory.x87_size) for each in site.types)]
            data = b"".join(
                encode(each, value, memory)
                for case in call.cases
                for each, value in zip(site.arguments, case.arguments, strict=True)
            )
        start = b"".join(number.to_bytes(2, memory.order) for number in header).ljust(14, b"\0")
        return Unit(call, call.source("@"), start + data, output_size)


def _gist(outcome: Outcome) -> str:
    text = outcome.errors.decode(errors="replace")
    found = re.search(
        r"(LLVM ERROR|undefined reference|not yet impl|Assertion|fatal Fortran).*", text
    )
    return (found[0] if found else outcome.first_error())[:200]


def _caller(call: Call, number: int) -> str:
    """A Site of call_sites.c. WebAssembly wants every hidden length, though none is read."""
    types = call.site.types[:1] if call.is_folded else call.site.types
    arguments = [f"dummies[{n}]" for n in range(len(types))]
    arguments += ["0" for each in types if each.category == "character"]
    return (
        f"void site{number}_({', '.join(['void *'] * len(arguments))});\n"
        f"static void call{number}(char dummies[][4096]) "
        f"{{ site{number}_({', '.join(arguments)}); }}\n"
    )


@dataclass(frozen=True)
class Builder:
    compiler: Path
    target: Target
    options: Sequence[str]
    common: Path  # A folder for what all its programs share.

    def compile(self, source: str, folder: Path) -> Outcome:
        (folder / "sites.f90").write_text(source)
        command = [*link_command(self.compiler, self.target)[:-2], *self.options]
        return attempt(["prlimit", "--cpu=30", *command, "-w", "-c", "sites.f90"], folder, 600)

    def prepare(self) -> None:
        run(
            [*c_command(self.compiler, self.target), "-O2", "-c", HERE / "call_sites.c"],
            folder=self.common,
        )
        assert not self.compile(MAIN, self.common).status
        shutil.move(self.common / "sites.o", self.common / "main.o")

    def link(self, units: Sequence[Unit], folder: Path) -> Outcome:
        table = "".join(_caller(unit.call, number) for number, unit in enumerate(units))
        table += f"void *const sites[] = {{{', '.join(f'call{n}' for n in range(len(units)))}}};"
        run(
            [*c_command(self.compiler, self.target), "-c", "-xc", "-", "-o", "table.o"],
            table,
            folder,
        )
        shared = [self.common / "main.o", self.common / "call_sites.o"]
        command = link_command(self.compiler, self.target)
        # GNU ld would take seconds to shorten RISC-V's calls.
        command += ["-Wl,--no-relax"] * self.target.triple.startswith("riscv")
        return attempt([*command, *shared, "table.o", "sites.o"], folder, 300)

    def build(self, units: Sequence[Unit], folder: Path) -> dict[int, Failure] | None:
        """The failures, by position; empty if it cannot tell whose they are. None for success."""
        sources = [unit.source.replace("@", f"site{n}", 1) for n, unit in enumerate(units)]
        outcome = self.compile("".join(sources), folder)
        text = outcome.errors.decode(errors="replace")
        if outcome.status:
            ends = list(itertools.accumulate(source.count("\n") for source in sources))
            is_clean = outcome.status == 1 and "Stack dump" not in text
            found = {
                bisect.bisect_left(ends, int(line)): Failure(
                    REFUSED, re.sub(r"^\S+:\d+: ", "", why)
                )
                for line, why in re.findall(REFUSAL, text, re.MULTILINE)[::-1] * is_clean
            }
            return found or (
                {} if units[1:] else {0: Failure("crashes the compiler", _gist(outcome))}
            )
        if not (outcome := self.link(units, folder)).status:
            return None
        pattern = r"in function .\.?site(\d+)_':\n.*(undefined reference.*)"
        found = {
            int(number): Failure("does not link", why)
            for number, why in re.findall(pattern, outcome.errors.decode(errors="replace"))
        }
        return found or ({} if units[1:] else {0: Failure("does not link", _gist(outcome))})

    def execute(self, units: Sequence[Unit], folder: Path) -> list[bytes | Failure]:
        (folder / "input").write_bytes(b"".join(unit.data for unit in units))
        results: list[bytes | Failure] = []
        while len(results) < len(units):
            (folder / "output").write_bytes(b"")
            outcome = run_program(self.target, folder, [str(len(results))])
            with (folder / "output").open("rb") as output:
                for unit in units[len(results) :]:
                    data = output.read(unit.output_size)
                    if len(data) < unit.output_size:
                        results.append(Failure(CRASHES, _gist(outcome)))
                        break
                    results.append(data)
        return results

    def results(self, units: Sequence[Unit]) -> dict[Call, bytes | Failure]:
        """What each call gives. One that fails does not keep the others from running."""
        results: dict[Call, bytes | Failure] = {}
        waiting = [list(units)]
        while waiting:
            if not (batch := waiting.pop()):
                continue
            with tempfile.TemporaryDirectory() as scratch:
                failures = self.build(batch, Path(scratch))
                if failures is None:
                    calls = [unit.call for unit in batch]
                    results.update(zip(calls, self.execute(batch, Path(scratch)), strict=True))
                elif failures:
                    results.update({batch[at].call: failures[at] for at in failures})
                    waiting.append([unit for at, unit in enumerate(batch) if at not in failures])
                else:
                    waiting += [batch[: len(batch) // 2], batch[len(batch) // 2 :]]
        return results
