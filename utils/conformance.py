#!/usr/bin/env python3
"""Runs calls between our Fortran and C or other Fortran, both ways, and compares every byte."""

import argparse
import re
import shlex
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from harness.generators.c_types import gcc_takes, generate_c
from harness.generators.calls import generate_calls, generate_for, misleads_gfortran, objection
from harness.generators.header_programs import passes_text
from harness.generators.mlir_programs import mlir_palette
from harness.generators.shrinking import smaller
from harness.runners.execution import Build, link, suited
from harness.signatures import Signature, generate, parse_lines
from harness.targets import EMITTED_VARIANTS, GCC_VARIANTS, TARGETS, Target
from harness.tools import ToolError, choose, in_parallel, make_parser

BATCH = 100
PEER_CRASHES = "the peer crashes on its side"
# What firabi refuses on purpose.
REFUSALS = re.compile(
    "sparc64-linux-gnu with GCC's rules"
    "|(va_arg cannot read .*|variadic function for) i686-pc-windows-msvc|only from release"
)
Setting = tuple[str, str]  # An optimisation level, and the peer that builds the other side.

Faults = dict[Setting, dict[Signature, str]]


def halves(signatures: Sequence[Signature]) -> list[Sequence[Signature]]:
    middle = len(signatures) // 2
    return [signatures[:middle], signatures[middle:]]


@dataclass(frozen=True)
class Trial:
    target: Target
    compiler: Sequence[str]
    language: str
    settings: Sequence[Setting]
    convention: str = "flang"

    def faults(self, signatures: Sequence[Signature]) -> Faults:
        """Where the compiler or the linker refuses a batch, tries each half of it."""
        found: Faults = {setting: {} for setting in self.settings}
        with tempfile.TemporaryDirectory() as folder:
            build = Build(self.target, signatures, Path(folder))
            for level in dict.fromkeys(level for level, _ in self.settings):
                settings = [s for s in self.settings if s[0] == level and suited(signatures, s[1])]
                if not settings:
                    continue
                try:
                    other = build.other_object(self.compiler, self.language, level)
                except ToolError as error:
                    found.update(self.refusals(signatures, settings, error))
                    continue
                for setting in settings:
                    found[setting] = replace(self, settings=[setting]).run(build, other)
        return found

    def run(self, build: Build, other: Path) -> dict[Signature, str]:
        ((_, peer),) = self.settings
        try:
            if peer.startswith("header"):
                build.write_header(self.compiler)
            objects = build.peer_objects(peer)
        except ToolError as error:
            crash = "error in backend" if peer.endswith("clang") else "internal compiler error"
            if crash not in error.errors:
                raise
            return self.bisect(build.signatures)
        try:
            program = link(self.target, [other, *objects], build.folder)
        except ToolError as error:
            return self.refusals(build.signatures, self.settings, error)[self.settings[0]]
        return build.execute(program, peer)

    def refusals(
        self, signatures: Sequence[Signature], settings: Sequence[Setting], error: ToolError
    ) -> Faults:
        if len(signatures) == 1:
            message = f"refused: {str(error).splitlines()[0][:200]}"
            return {setting: {signatures[0]: message} for setting in settings}
        each = [replace(self, settings=settings).faults(half) for half in halves(signatures)]
        return {s: {k: v for found in each for k, v in found[s].items()} for s in settings}

    def bisect(self, signatures: Sequence[Signature]) -> dict[Signature, str]:
        """Runs what is left of a batch that the peer crashes on."""
        if len(signatures) == 1:
            return {signatures[0]: PEER_CRASHES}
        first, second = halves(signatures)
        return self.failing(first) | self.failing(second)

    def failing(self, signatures: Sequence[Signature]) -> dict[Signature, str]:
        return self.faults(signatures)[self.settings[0]] if signatures else {}

    def shrink(self, wrong: dict[Signature, str]) -> str:
        """Simplifies the shortest failure for as long as it still fails."""
        while True:
            signature, fault = min(wrong.items(), key=lambda item: len(str(item[0])))
            candidates = smaller(signature)
            step = 1 if fault.startswith("refused") else BATCH
            batches = (
                self.failing(candidates[i : i + step]) for i in range(0, len(candidates), step)
            )
            wrong = next((found for found in batches if found), {})
            if not wrong:
                return f"{signature}: {fault}"


def signatures_for(target: Target, options: argparse.Namespace) -> list[Signature]:
    palette = target.fir_palette() if options.source == "fir" else target.fortran_palette()
    listed = (
        parse_lines(options.signatures.read_text(encoding="utf-8-sig"))
        if options.signatures
        else []
    )
    for signature in listed:
        if reason := objection(signature, options.convention):
            raise ValueError(f"{reason} in '{signature}'")
    if options.convention != "flang":
        seed = f"{options.seed} {target.name} {options.convention}"
        drawn = generate_for(options.convention, seed, target, options.count)
        return listed + [each for each in drawn if not (options.header and passes_text(each))]
    if options.source == "emitter":
        listed = [target.fitted(s) for s in listed if s.named is None or target.defines_variadics]
        for_gcc = "gcc" in peers_for(target, options)
        return listed + generate_c(target, target.vectors, options.seed, options.count, for_gcc)
    if options.source == "mlir":
        palette = mlir_palette(target)
    draw = generate_calls if options.source == "fortran" else generate
    return listed + draw(f"{options.seed} {target.name}", palette, options.count)


def describe_broken(trial: Trial, broken: Sequence[Signature]) -> str:
    """No front end can work with a clang that fails against itself, so GCC is asked."""
    if not broken:
        return ""
    note = f"clang fails against itself on {len(broken)}"
    suited = list(filter(gcc_takes, broken))
    if trial.target.gcc and suited:
        failures = replace(trial, settings=[(trial.settings[0][0], "gcc")]).failing(suited)
        note += f"; against GCC, {len(suited) - len(failures)} of the {len(suited)} it takes run"
    return f"  ({note})"


def judge(
    trial: Trial, signatures: Sequence[Signature], faults: dict[Signature, str], shrink: bool
) -> bool:
    """Prints one line, and the smallest failure if there is one."""
    ((level, peer),) = trial.settings
    signatures = suited(signatures, peer)
    if not signatures and peer == "gfortran":
        return True
    wrong = sum(signature in faults for signature in signatures)
    note = ""
    if crashes := sum(faults.get(signature) == PEER_CRASHES for signature in signatures):
        note = f"  ({'clang' if peer.endswith('clang') else 'GCC'} crashes on {crashes})"
        faults = {signature: fault for signature, fault in faults.items() if fault != PEER_CRASHES}
    if refused := sum(bool(REFUSALS.search(faults.get(signature, ""))) for signature in signatures):
        note += f"  (firabi refuses {refused})"
        faults = {each: fault for each, fault in faults.items() if not REFUSALS.search(fault)}
    if trial.language == "emitter" and peer == "clang" and faults:
        broken = replace(trial, language="c").failing(list(faults))
        faults = {each: fault for each, fault in faults.items() if each not in broken}
        note += describe_broken(trial, list(broken))
    if peer.startswith("gfortran") and trial.convention != "flang" and faults:
        # Against itself, it gets some of the misleading ones right by luck.
        own = {each: fault for each, fault in faults.items() if misleads_gfortran(each)}
        own |= replace(trial, language=peer).failing([s for s in faults if s not in own])
        broken = {each: fault for each, fault in own.items() if not fault.startswith("refused")}
        faults = {each: fault for each, fault in faults.items() if each not in broken}
        note += f"  (gfortran fails against itself on {len(broken)})" * bool(broken)
    if (
        peer in ("gcc", "gfortran")
        and trial.convention == "flang"
        and not trial.target.follows_gcc
        and faults
    ):
        # No Fortran compiler can agree with both clang and GCC on these.
        control = replace(trial, language="c")
        disputed = control.failing(list(faults))
        faults = {
            signature: fault for signature, fault in faults.items() if signature not in disputed
        }
        if disputed:
            note += f"  (clang and GCC disagree on {sum(s in disputed for s in signatures)})"
        if disputed and shrink and level == "0":
            note += f"\n    such as {control.shrink(disputed)}"
    total = len(signatures)
    print(f"{trial.target.name:32} -O{level} {peer:5} {total - wrong}/{total}{note}", flush=True)
    if faults and shrink:
        print(
            "    smallest:",
            trial.shrink(faults),
            flush=True,
        )
    return not faults


def peers_for(target: Target, options: argparse.Namespace) -> list[str]:
    if options.header:
        is_gcc = options.convention != "flang" and target.gcc
        return ["header-gcc" if is_gcc else "header-clang"] * (not target.variant)
    if options.convention == "f2c":
        return ["f2c"] * (target.name in ("x86_64-linux-gnu", "wasm32-wasip1"))
    if options.convention != "flang":
        return [options.convention] * bool(target.gcc and not target.variant)
    with_clang = not (target.follows_gcc or options.no_clang)
    with_gcc = bool(target.gcc) and not options.no_gcc
    if options.source == "fortran":
        return ["clang"] * with_clang + ["gcc", "gfortran"] * with_gcc
    # GCC has fewer types than clang, so it cannot share clang's signatures.
    return ["clang"] if with_clang else ["gcc"] * (with_gcc and options.source == "emitter")


def check(targets: Sequence[Target], compiler: Sequence[str], options: argparse.Namespace) -> bool:
    """All targets' batches share one queue, so that a short run fills every core too."""
    plans = []
    for target in targets:
        settings = [(level, p) for level in options.levels for p in peers_for(target, options)]
        signatures = signatures_for(target, options)
        # Each external procedure reads the whole batch's module, so small batches are quicker.
        size = BATCH if options.convention == "flang" else BATCH // 5
        batches = [signatures[i : i + size] for i in range(0, len(signatures), size)]
        trial = Trial(target, compiler, options.source, settings, options.convention)
        plans.append((trial, signatures, batches))
    jobs = [(trial, batch) for trial, _, batches in plans for batch in batches]
    queue = iter(in_parallel(lambda job: job[0].faults(job[1]), jobs))
    passed = True
    for trial, signatures, batches in plans:
        results = [next(queue) for _ in batches]
        for setting in trial.settings:
            faults = {s: fault for found in results for s, fault in found[setting].items()}
            one = replace(trial, settings=[setting])
            passed &= judge(one, signatures, faults, not options.no_shrink)
    return passed


def main() -> int:
    parser = make_parser(__doc__, 2000)
    parser.add_argument(
        "--compiler", action="append", help="a command like flang; default: firabi-flang"
    )
    parser.add_argument(
        "--source", choices=("fortran", "fir", "mlir", "emitter"), default="fortran"
    )
    parser.add_argument(
        "--convention",
        choices=("flang", "gfortran", "gfortran-f2c", "f2c"),
        default="flang",
        help="follow this, against its own compiler (%(default)s)",
    )
    parser.add_argument("--levels", default="02", help="optimisation levels (%(default)s)")
    parser.add_argument("--signatures", type=Path, help="a file of more signatures, one a line")
    parser.add_argument("--header", action="store_true", help="C uses only `firabi header`")
    parser.add_argument("--no-gcc", action="store_true", help="use neither GCC nor gfortran")
    parser.add_argument("--no-clang", action="store_true", help="use only GCC and gfortran")
    parser.add_argument("--no-shrink", action="store_true", help="only count failures")
    options = parser.parse_args()
    runnable = [target for target in (*TARGETS, *GCC_VARIANTS) if target.runner is not None]
    runnable += EMITTED_VARIANTS * (options.source == "emitter")
    targets = choose(options.target, [target for target in runnable if peers_for(target, options)])
    if options.source in ("emitter", "mlir"):
        targets = [target.for_emitter() for target in targets]
    passed = True
    for command in options.compiler or [shlex.quote(str(options.bin / "firabi-flang"))]:
        words = shlex.split(command)
        words += [f"-fconvention={options.convention}"] * (options.convention != "flang")
        program = str(Path(words[0]).absolute()) if "/" in words[0] else words[0]
        print(f"== {Path(program).name}, from {options.source}", flush=True)
        passed &= check(targets, [program, *words[1:]], options)
    return not passed


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (ToolError, ValueError, OSError) as error:
        sys.exit(f"error: {error}")
