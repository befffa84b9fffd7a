#!/usr/bin/env python3
"""Measures firabi beside its peers, in one run, and prints Markdown tables."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.generators import workloads
from harness.runners.forwarding import forwarding_costs
from harness.targets import TARGETS
from harness.tools import ROOT, ToolError, llvm, run

Command = Sequence[str | Path]
TRIPLE = "x86_64-unknown-linux-gnu"
EMITTED = ("x86_64-linux-gnu", "x86_64-w64-windows-gnu", "aarch64-linux-gnu", "riscv64-linux-gnu")


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    printed: str


def measure(command: Command) -> Cost:
    """GNU time starts the program, as a child of Python would inherit its size."""
    with tempfile.NamedTemporaryFile("r") as size:
        start = time.perf_counter()
        done = subprocess.run(
            ["time", "-f%M", "-o", size.name, *command], capture_output=True, text=True, check=False
        )
        seconds = time.perf_counter() - start
        if done.returncode:
            raise ToolError(f"{command[0]}: {done.stderr[:500]}")
        return Cost(seconds, int(size.read()) / 1024, done.stdout + done.stderr)


def instructions(*command: str | Path) -> int:
    """Of all its processes. A fork counts its parent's so far once more."""
    counter = [
        "valgrind",
        "--tool=callgrind",
        "--callgrind-out-file=counts",
        "--trace-children=yes",
    ]
    return sum(map(int, re.findall(r"Collected : (\d+)", measure([*counter, *command]).printed)))


def row(work: str, peer: str, ours: float, theirs: float, unit: str) -> str:
    return f"| {work} | {peer} | {ours:.3g} {unit} | {theirs:.3g} {unit} | {ours / theirs:.2f} |"


@dataclass(frozen=True)
class Benchmark:
    build: Path
    rounds: int
    sources: list[Path]

    def best(
        self, *commands: Command, key: Callable[[Cost], float] = lambda c: c.seconds
    ) -> list[Cost]:
        """Takes turns, so that a slow spell of the machine hits all alike."""
        costs = [[measure(command) for command in commands] for _ in range(self.rounds)]
        return [min(column, key=key) for column in zip(*costs, strict=True)]

    def planning(self) -> Iterator[str]:
        ours, theirs = map(float, run([self.build / "test/benchmark-plan"]).split())
        yield row("Planning a 6-argument signature", "`ffi_prep_cif`", ours, theirs, "ns")

    def rows(self, work: str, peer: str, ours: Command, theirs: Command) -> Iterator[str]:
        own, other = self.best(ours, theirs)
        yield row(work, peer, own.seconds, other.seconds, "s")
        yield row("The same, peak memory", peer, own.megabytes, other.megabytes, "MB")

    def rewriting(self) -> Iterator[str]:
        def pass_time(cost: Cost) -> float:
            timed = re.search(r"([\d.]+) \( *[\d.]+%\) +TargetRewritePass", cost.printed)
            return float(timed[1] if timed else cost.printed)

        Path("records.fir").write_text(workloads.calling_functions(10_000))
        Path("large.f90").write_text(workloads.numerical_source(800))
        # As flang's pipeline hands it to the pass: loops are branches by then.
        run([llvm("flang"), "-fc1", "-emit-fir", "large.f90", "-o", "large.fir"])
        earlier = ["--cfg-conversion", "--canonicalize=region-simplify=disabled", "--cg-rewrite"]
        run([llvm("fir-opt"), *earlier, "large.fir", "-o", "numerical.fir"])
        # Neither side has threads, or verifies anything but its input.
        alike = ["--verify-each=false", "--mlir-disable-threading", "--mlir-print-assume-verified"]
        peer: Command = [llvm("fir-opt"), f"--target-rewrite=target={TRIPLE}", *alike]
        for work, file in (
            ("800 numerical routines", "numerical.fir"),
            ("10,000 functions of records", "records.fir"),
        ):
            ours, theirs = self.best(
                [self.build / "test/benchmark-pass", file, TRIPLE],
                [*peer, "--mlir-timing", file, "-o", os.devnull],
                key=pass_time,
            )
            times = (pass_time(ours), pass_time(theirs))
            yield row(f"The pass alone, {work}", "`TargetRewritePass`", *times, "s")
            yield from self.rows(
                "`firabi-opt`, the same",
                "`fir-opt`",
                [self.build / "bin/firabi-opt", f"--target={TRIPLE}", file, "-o", "out.fir"],
                [*peer, file, "-o", "out.fir"],
            )

    def build_rows(self, work: str, level: str, files: Sequence[Path]) -> Iterator[str]:
        """As make runs a compiler: one command for each file."""
        compilers = (*self.compilers(), "gfortran")
        commands = [[[each, level, "-w", "-c", str(file)] for each in compilers] for file in files]
        costs = list(zip(*(self.best(*each) for each in commands), strict=True))
        counted = zip(*commands[::10], strict=True)
        for name, unit, figures in (
            (f"{work}, `{level}`", "s", [sum(c.seconds for c in side) for side in costs]),
            ("The same, peak memory", "MB", [max(c.megabytes for c in side) for side in costs]),
            (
                "The same, instructions" + " for every tenth" * (len(files) > 1),
                "billion",
                [sum(instructions(*command) for command in side) / 1e9 for side in counted],
            ),
        ):
            for peer, theirs in zip(("`flang`", "`gfortran`"), figures[1:], strict=True):
                yield row(name, peer, figures[0], theirs, unit)

    def building(self) -> Iterator[str]:
        files = self.sources or [Path(f"small{n}.f90") for n in range(16)]
        large, empty = Path("large").with_suffix(files[0].suffix), Path("empty.f90")
        empty.touch()
        if self.sources:
            large.write_bytes(b"".join(map(Path.read_bytes, files)))
        else:
            large.write_text(workloads.numerical_source(400))
            for n, file in enumerate(files):
                file.write_text(workloads.numerical_source(4 + n // 2))
        for level in ("-O0", "-O2"):
            yield from self.build_rows(f"Compiling {len(files)} files", level, files)
        lines = len(large.read_bytes().splitlines())
        yield from self.build_rows(f"One file of {lines:,} lines", "-O0", [large])
        yield from self.build_rows("An empty file", "-O0", [empty])

    def compilers(self) -> list[str]:
        return [str(self.build / "bin/firabi-flang"), str(llvm("flang"))]

    def compiling(self) -> Iterator[str]:
        for work, source in (
            ("16 nested types", workloads.nested_types(16)),
            ("160 nested types", workloads.nested_types(160)),
            ("8 pointer-linked types", workloads.linked_types(8)),
            ("80 pointer-linked types", workloads.linked_types(80)),
        ):
            Path("one.f90").write_text(source)
            ours, theirs = ([each, "-c", "one.f90"] for each in self.compilers())
            yield from self.rows(f"`firabi-flang -c`, {work}", "`flang`", ours, theirs)

    def comparing(self) -> Iterator[str]:
        triples = [f"{cpu}-unknown-linux-gnu" for cpu in ("x86_64", "aarch64", "riscv64")]
        compare: Command = [self.build / "bin/firabi", "compare", "--function=solve1", "one.f90"]
        for routines in (8, 200):
            Path("one.f90").write_text(workloads.numerical_source(routines))
            ours, *theirs = self.best(
                [*compare, *(f"--target={triple}" for triple in triples)],
                *(
                    [str(llvm("flang")), "-fc1", "-emit-fir", "-triple", t, "one.f90"]
                    for t in triples
                ),
            )
            yield row(
                f"`firabi compare --function`, three targets, {routines} routines",
                "Three `flang -fc1 -emit-fir`",
                ours.seconds,
                sum(cost.seconds for cost in theirs),
                "s",
            )

    def calling(self) -> Iterator[str]:
        Path("callees.f90").write_text(workloads.HOT_CALLEES)
        Path("loop.f90").write_text(workloads.HOT_LOOP)
        programs = {"./ours": self.build / "bin/firabi-flang", "./theirs": llvm("flang")}
        for level in ("-O0", "-O2"):
            for program, compiler in programs.items():
                run([compiler, level, "callees.f90", "loop.f90", "-o", program])
            ours, theirs = self.best(*([program, "50000000"] for program in programs))
            if ours.printed != theirs.printed:
                raise ToolError("the two builds of the hot loop print different results")
            yield row(
                f"A hot loop of calls, {level}", "flang's build", ours.seconds, theirs.seconds, "s"
            )
            calls = 100_000 * workloads.CALLS_PER_ITERATION
            each = [
                (instructions(p, "200000") - instructions(p, "100000")) / calls for p in programs
            ]
            yield row("The same, per call", "flang's build", each[0], each[1], "instructions")

    def emitting(self) -> Iterator[str]:
        for target in TARGETS:
            if target.name in EMITTED:
                ours, theirs = forwarding_costs(self.build / "bin", target, 300)
                work = f"300 emitted forwarding calls after -O2, {target.triple}"
                yield f"| {work} | clang's | {ours} instructions | {theirs} | {ours / theirs:.2f} |"

    def checking(self) -> Iterator[str]:
        for count, triples in ((600, [TRIPLE, "aarch64-linux-gnu"]), (10_000, [TRIPLE])):
            header, module = workloads.binding(count)
            Path("api.h").write_text(header)
            Path("api.f90").write_text(module)
            targets = [f"--target={triple}" for triple in triples]
            readers = [("flang", "api.f90"), ("clang", "api.h")]
            ours, *theirs = self.best(
                [self.build / "bin/firabi", "check", *targets, "--header=api.h", "api.f90"],
                *(
                    [str(llvm(tool)), "-fsyntax-only", t, file]
                    for t in targets
                    for tool, file in readers
                ),
            )
            work = f"`firabi check`, {count:,} procedures, {len(triples)} target"
            total = sum(cost.seconds for cost in theirs)
            peer = "flang and clang, `-fsyntax-only`"
            yield row(work + "s" * (len(triples) > 1), peer, ours.seconds, total, "s")

    def growth(self) -> Iterator[str]:
        yield ""
        yield "| What grows | From, to | Time of the pass | Instructions, millions | Peak memory |"
        yield "|---|---|---|---|---|"
        for what, make, sizes in (
            ("Functions", workloads.calling_functions, (2_000, 20_000)),
            ("Arguments", workloads.many_arguments, (10_000, 100_000)),
            ("An array's extent", workloads.large_array, (100, 100_000_000)),
            ("Levels of shared subtypes", workloads.shared_subtypes, (4, 40)),
        ):
            for size in sizes:
                Path(f"{size}.fir").write_text(make(size))
            program = self.build / "test/benchmark-pass"
            commands: list[Command] = [
                [program, f"{size}.fir", "aarch64-linux-gnu"] for size in sizes
            ]
            costs = self.best(*commands, key=lambda cost: float(cost.printed))
            times = ", ".join(f"{1000 * float(cost.printed):.1f} ms" for cost in costs)
            memory = ", ".join(f"{cost.megabytes:.0f} MB" for cost in costs)
            # Time also grows as the module outgrows the caches; this count does not.
            counts = (instructions("--toggle-collect=firabiRewriteModule", *c) for c in commands)
            work = ", ".join(f"{count / 1e6:,.1f}" for count in counts)
            yield f"| {what} | {sizes[0]:,}, {sizes[1]:,} | {times} | {work} | {memory} |"


def main() -> None:
    parts: tuple[str, ...] = (
        "planning",
        "rewriting",
        "building",
        "compiling",
        "comparing",
        "calling",
    )
    parts += ("emitting", "checking", "growth")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="built with tests")
    parser.add_argument("--rounds", type=int, default=5, help="the best of so many counts")
    parser.add_argument("--only", action="append", choices=parts)
    parser.add_argument(
        "sources",
        nargs="*",
        type=Path,
        help="real files of one form, for 'building', which also joins them",
    )
    options = parser.parse_args()
    os.environ.pop("FIRABI_VERIFY_EACH", None)
    benchmark = Benchmark(
        options.build.resolve(), options.rounds, [file.resolve() for file in options.sources]
    )
    print("| Work | Peer | firabi | Peer's | Ratio |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for part in options.only or parts:
            for line in getattr(benchmark, part)():
                print(line, flush=True)


if __name__ == "__main__":
    try:
        main()
    except (ToolError, OSError) as error:
        sys.exit(f"error: {error}")
