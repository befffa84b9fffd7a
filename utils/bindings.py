#!/usr/bin/env python3
"""Plants mistakes in random bindings, and holds firabi check to what running them shows.

It must report every pair that fails when it is run, and no pair without a mistake.
"""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from harness.generators.mistakes import Pair, generate_pairs
from harness.generators.programs import fortran_side
from harness.generators.spelling import CSpeller
from harness.runners.execution import HERE, Build, link
from harness.targets import TARGETS, Target
from harness.tools import ToolError, choose, in_parallel, make_parser

BATCH = 100
DEFAULTS = ["x86_64-w64-windows-gnu"]
DEFAULTS += [f"{cpu}-linux-gnu" for cpu in ("x86_64", "i686", "aarch64", "riscv64", "s390x")]


def reported(tools: Path, target: Target, pairs: Sequence[Pair], folder: Path) -> dict[int, str]:
    """The worst severity for each pair that has a finding."""
    speller = CSpeller(target)
    lines = [f"{speller.prototype(f'{s}_{i}', p.c)};" for i, p in enumerate(pairs) for s in "cf"]
    start = ["#include <stddef.h>", "#include <stdint.h>", '#include "runtime.h"']
    (folder / "pairs.h").write_text("\n".join(start + speller.definitions + lines))
    (folder / "pairs.f90").write_text("".join(fortran_side([pair.fortran for pair in pairs])))
    options = [f"--target={target.triple}", "--format=json", f"-I{HERE}", "--header=pairs.h"]
    command = [str(tools / "firabi"), "check", *options, "pairs.f90"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.stderr:
        raise ToolError(done.stderr[:1500])
    findings = sorted(
        json.loads(done.stdout)["findings"], key=lambda f: bool(f["severity"] == "error")
    )
    return {int(f["symbol"][2:]): f["severity"] for f in findings if f["symbol"][1] == "_"}


def failing(tools: Path, target: Target, pairs: Sequence[Pair], folder: Path) -> list[bool]:
    build = Build(target, [pair.c for pair in pairs], folder, [pair.fortran for pair in pairs])
    other = build.other_object([str(tools / "firabi-flang")], "fortran", "0")
    faults = build.execute(link(target, [other, *build.peer_objects("clang")], folder), "clang")
    return [pair.c in faults for pair in pairs]


def judge(tools: Path, target: Target, pairs: Sequence[Pair]) -> list[tuple[str, Pair]]:
    planted = [i for i, pair in enumerate(pairs) if pair.is_planted]
    with tempfile.TemporaryDirectory() as name:
        found = reported(tools, target, pairs, Path(name))
        # Alone, so that no other pair's wild writes can reach them.
        quiet = [i for i in planted if i not in found]
        fails = failing(tools, target, [pairs[i] for i in quiet], Path(name)) if quiet else []
    missed = {i for i, is_failing in zip(quiet, fails, strict=True) if is_failing}
    return [
        (
            ("MISSED" if i in missed else found.get(i, "harmless"))
            if pair.is_planted
            else "FALSE"
            if i in found
            else "right",
            pair,
        )
        for i, pair in enumerate(pairs)
    ]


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
            f"{target.name:24} planted: {n['error']} errors, {n['warning']} warnings,"
            f" {n['harmless']} unreported that run right, {n['MISSED']} missed;"
            f" right: {n['right']} unreported, {n['FALSE']} reported",
            flush=True,
        )
        wrong = [f"{verdict}\n{pair}" for verdict, pair in verdicts if verdict.isupper()]
        for text in sorted(wrong, key=len)[:3]:
            print(text)
        passed &= not wrong and n["error"] > 0
    return not passed


if __name__ == "__main__":
    try:
        sys.exit(main())
    except ToolError as error:
        sys.exit(f"error: {error}")
