#!/usr/bin/env python3
"""Plants mistakes in random bindings, and holds firabi check to what running them shows.

It must report every pair that fails when it is run, and no pair without a mistake. A run only
shows whether the bytes arrive. So a pair that draws an error must either fail, or have a value
whose bytes the two sides read differently, by clang's layouts of the two types.
The mistakes that no signature shows, such as a wrong constant, come with programs of their own.
"""

import bisect
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from harness.generators.c_programs import measurements
from harness.generators.misreadings import generate_misreadings, misreading_files
from harness.generators.mistakes import Pair, generate_pairs
from harness.generators.programs import fortran_side
from harness.generators.spelling import CSpeller
from harness.runners.execution import HERE, NO_DESCRIPTORS, Build, c_headers, launch, link
from harness.signatures import Reference, Type
from harness.targets import TARGETS, Target
from harness.tools import ToolError, choose, in_parallel, llvm, make_parser, run

BATCH = 100
INCLUDES = ["#include <stddef.h>", "#include <stdint.h>", '#include "runtime.h"']
DEFAULTS = ["x86_64-w64-windows-gnu"]
DEFAULTS += [f"{cpu}-linux-gnu" for cpu in ("x86_64", "i686", "aarch64", "riscv64", "s390x")]


def check(tools: Path, target: Target, name: str, folder: Path) -> list[dict[str, Any]]:
    """The findings on NAME.h and NAME.f90."""
    options = [f"--target={target.triple}", "--format=json", f"-I{HERE}"]
    command = [str(tools / "firabi"), "check", *options, f"{name}.h", f"{name}.f90"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.stderr:
        raise ToolError(done.stderr[:1500])
    return list(json.loads(done.stdout)["findings"])


def reported(tools: Path, target: Target, pairs: Sequence[Pair], folder: Path) -> dict[int, str]:
    """The worst severity for each pair that has a finding."""
    speller = CSpeller(target)
    lines = [
        f"{speller.prototype(pair.c.symbol(f'{side}_{i}'), pair.c)};"
        for i, pair in enumerate(pairs)
        for side in "cf"
    ]
    (folder / "pairs.h").write_text("\n".join(INCLUDES + speller.definitions + lines))
    (folder / "pairs.f90").write_text("".join(fortran_side([pair.fortran for pair in pairs])))
    findings = sorted(
        check(tools, target, "pairs", folder), key=lambda f: bool(f["severity"] == "error")
    )
    return {int(f["name"][2:]): f["severity"] for f in findings if re.match(r"[cf]_\d", f["name"])}


def failing(tools: Path, target: Target, pairs: Sequence[Pair], folder: Path) -> list[bool]:
    """Each pair runs alone, so that no other's wild writes can reach it."""
    build = Build(target, [pair.c for pair in pairs], folder, [pair.fortran for pair in pairs])
    other = build.other_object([str(tools / "firabi-flang")], "fortran", "0")
    program = link(target, [other, *build.peer_objects("clang")], folder)
    return [bool(build.execute_alone(program, i)) for i in range(len(pairs))]


def measure(target: Target, each: Type) -> tuple[int, set[tuple[int, ...]]]:
    """By clang: the size of a value, and its leaves."""
    speller = CSpeller(target)
    table = f"int table[] = {{{', '.join(measurements(speller, each))}}};"
    options = [f"--target={target.triple}", f"-isystem{c_headers(target.gcc)}", f"-I{HERE}"]
    text = "\n".join([*INCLUDES, *speller.definitions, table])
    module = run([llvm("clang"), *options, "-S", "-emit-llvm", "-xc", "-", "-o-"], text)
    size, *rest = map(int, re.findall(r"i32 (\d+)", re.findall(r"@table = .*", module)[0]))
    return size, {tuple(rest[i : i + 3]) for i in range(0, len(rest), 3)}


def excuse(target: Target, pair: Pair) -> str:
    """Why a pair that runs right is wrong all the same."""
    ours, theirs = dict(pair.fortran.values()), dict(pair.c.values())
    if ours.keys() != theirs.keys():
        return "UNFOUNDED"
    own, other = next((ours[n], theirs[n]) for n in ours if ours[n] != theirs[n])
    if isinstance(own, Reference) != isinstance(other, Reference):
        return "shared"
    (own_size, own_leaves), (size, leaves) = measure(target, own), measure(target, other)
    return "retyped" if leaves - own_leaves else "resized" if size != own_size else "UNFOUNDED"


def verdict_on(target: Target, pair: Pair, severity: str | None, fails: bool) -> str:
    """It is in capitals if firabi check is wrong."""
    if not pair.is_planted:
        return "FALSE" if severity else "right"
    if severity == "error":
        return "fails" if fails else excuse(target, pair)
    return severity or ("MISSED" if fails else "harmless")


def judge(tools: Path, target: Target, pairs: Sequence[Pair]) -> list[tuple[str, Pair]]:
    with tempfile.TemporaryDirectory() as name:
        found = reported(tools, target, pairs, Path(name))
        # A warning may be of a pair that fails: it says that the mismatch may be meant.
        chosen = [i for i, p in enumerate(pairs) if p.is_planted and found.get(i) != "warning"]
        fails = failing(tools, target, [pairs[i] for i in chosen], Path(name)) if chosen else []
    failed = {i for i, is_failing in zip(chosen, fails, strict=True) if is_failing}
    return [(verdict_on(target, p, found.get(i), i in failed), p) for i, p in enumerate(pairs)]


def judge_misreadings(tools: Path, target: Target, seed: str, count: int) -> list[tuple[str, str]]:
    """Each case's verdict, in capitals if firabi check is wrong, and its text."""
    cases = generate_misreadings(f"{seed} {target.name}", count)
    files = misreading_files(cases)
    starts = [n for n, line in enumerate(files["cases.f90"].splitlines()) if line.startswith("!")]
    with tempfile.TemporaryDirectory() as name:
        build = Build(target, [], folder := Path(name))
        paths = {file: build.write(file, text) for file, text in files.items()}
        codes = defaultdict(set)
        for finding in check(tools, target, "cases", folder):
            codes[bisect.bisect_left(starts, finding["place"]["line"]) - 1].add(finding["code"])
        options = [f"--target={target.triple}", *NO_DESCRIPTORS, "-O2", "-c", "cases.f90"]
        run([tools / "firabi-flang", *options], folder=folder)
        # Zeros stand in for flang's type descriptors, and for a function that has been renamed.
        objects = [
            folder / "cases.o",
            *build.compile_c("clang", [paths["cases.c"], paths["main.c"]]),
        ]
        missing = re.findall(r"^(_Q\w+|see_\d+)$", run([llvm("llvm-nm"), "-uj", objects[0]]), re.M)
        defined = run([llvm("llvm-nm"), "-j", "--defined-only", objects[1]]).split()
        stand_ins = "".join(f"long long {each}[64];" for each in missing if each not in defined)
        objects += build.compile_c("clang", [build.write("missing.c", stand_ins)])
        program = link(target, objects, folder)
        outputs = [launch(target, program, f"{i}\n") for i in range(count)]
    verdicts = []
    for i, (case, output) in enumerate(zip(cases, outputs, strict=True)):
        if "begin" not in output:
            raise ToolError(f"the test program for {target.name} did not start")
        if not case.code:
            verdict = "FALSE" if codes[i] else "right" if "right" in output else "BROKEN"
        elif "right" in output:
            verdict = "harmless" if not codes[i] or case.code == "sign" else "UNFOUNDED"
        else:
            verdict = "fails" if case.code in codes[i] else "MISSED"
        verdicts.append((verdict, f"{case}\n{codes[i]}"))
    return verdicts


def main() -> int:
    options = make_parser(__doc__, 1000).parse_args()
    runnable = [t for t in TARGETS if t.runner is not None and t.gcc and not t.variant]
    passed = True
    for target in choose(options.target or DEFAULTS, runnable):
        pairs = generate_pairs(target, options.seed, options.count)
        batches = [pairs[i : i + BATCH] for i in range(0, len(pairs), BATCH)]
        judged = in_parallel(partial(judge, options.bin, target), batches)
        verdicts = [each for batch in judged for each in batch]
        n = Counter(verdict for verdict, _ in verdicts)
        print(
            f"{target.name}\n"
            f"  errors: {n['fails']} fail; {n['retyped']} read a field as another type,"
            f" {n['resized']} differ in size, {n['shared']} share what should be a copy;"
            f" {n['UNFOUNDED']} are unfounded\n"
            f"  other planted pairs: {n['warning']} warnings,"
            f" {n['harmless']} unreported that run right, {n['MISSED']} missed\n"
            f"  right pairs: {n['right']} unreported, {n['FALSE']} reported",
            flush=True,
        )
        others = judge_misreadings(
            options.bin, target, options.seed, 26 * max(1, options.count // 60)
        )
        m = Counter(verdict for verdict, _ in others)
        print(
            f"  other mistakes: {m['fails']} reported that fail, {m['harmless']} that run right,"
            f" {m['MISSED']} missed; their mends: {m['right']} unreported, {m['FALSE']} reported",
            flush=True,
        )
        wrong = [
            f"{verdict}\n{text}" for verdict, text in (*verdicts, *others) if verdict.isupper()
        ]
        for text in sorted(wrong, key=len)[:3]:
            print(text)
        passed &= not wrong and n["fails"] > 0
    return not passed


if __name__ == "__main__":
    try:
        sys.exit(main())
    except ToolError as error:
        sys.exit(f"error: {error}")
