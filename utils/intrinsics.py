#!/usr/bin/python3
"""Calls every intrinsic procedure and operator, for each kind and with edge values.

Each call is made at run time and with constants, at -O0 and -O2, and with -fdefault-integer-8 where
that matters. The results must be those that the standard defines, which MPFR computes here.
It exits with 1 on any difference that harness/generators/intrinsics/reasons.py does not explain.
"""

import argparse
import functools
import re
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from harness.generators.intrinsics.catalogue import all_sites, names_in_flang, unaccounted
from harness.generators.intrinsics.reasons import is_likely_refused, is_often_refused, reason_for
from harness.generators.intrinsics.sites import ANY, Call, Kinds, Site, is_right, without_tolerance
from harness.generators.intrinsics.values import Memory, decode, show
from harness.runners.intrinsic_programs import CRASHES, Builder, Failure, Unit, memory_of
from harness.runners.whole_programs import check_runtimes, choose_runnable
from harness.targets import Target
from harness.tools import ROOT, in_parallel

BATCH = 400
sites_for = functools.cache(all_sites)
unit_for = functools.cache(Unit.of)


@functools.cache
def find_fault(call: Call, result: bytes | Failure, memory: Memory) -> str:
    site = call.site
    if isinstance(result, Failure):
        is_meant = result.what == CRASHES and site.title.startswith("halting on")
        return "" if is_meant else f"{result.what}: {result.detail}"
    size = site.result.size(memory.x87_size)
    values = [decode(site.result, result[at:][:size], memory) for at in range(0, len(result), size)]
    wrong = [
        (case, value)
        for case, value in zip(call.cases, values, strict=True)
        if not is_right(site, site.result, case.expected, value)
    ]
    if not wrong:
        return ""
    if site.is_checking:
        return f"fails at line {wrong[0][1]} of statements.txt"
    shown = [
        f"{show(case.arguments)} gives {show(value)}, not {show(without_tolerance(case.expected))}"
        for case, value in wrong[:3]
    ]
    return f"is wrong in {len(wrong)} of {len(values)} cases: {'; '.join(shown)}"


def calls_for(target: Target, default_kind: int, only: str) -> Iterator[Call]:
    scalars = target.fortran_palette().scalars
    wide = [kind for kind, name in ((10, "f80"), (16, "f128")) if name in scalars]
    for site in sites_for(Kinds((2, 3, 4, 8, *wide), default_kind, memory_of(target).x87_size)):
        if re.search(only, str(site)) and (default_kind == 4 or has_default_kind(site)):
            yield Call(site, False)
            yield from [Call(site, True)] * bool(site.constant_cases)


def has_default_kind(site: Site) -> bool:
    """Of the sites that differ only in the kind of a real, two are enough."""
    if any(each.is_floating and each.kind not in (4, 8) for each in site.types):
        return False
    return not site.is_elemental or any(each.is_default for each in site.types)


def check(builder: Builder, calls: Sequence[Call], label: str, is_verbose: bool) -> bool:
    memory = memory_of(builder.target)
    # The compiler stops at its first refusal, so those that are foreseen go one by one.
    batches = [[unit_for(call, memory)] for call in calls if is_likely_refused(call)]
    units = [unit_for(call, memory) for call in calls if not is_likely_refused(call)]
    for group in (True, False):
        own = [unit for unit in units if is_often_refused(unit.call) == group]
        batches += [own[start:][:BATCH] for start in range(0, len(own), BATCH)]
    builder.prepare()
    explained, num_faults, num_values = Counter[str](), 0, 0
    for results in in_parallel(builder.results, batches):
        for call, result in results.items():
            if not (fault := find_fault(call, result, memory)):
                num_values += sum(case.expected is not ANY for case in call.cases)
                continue
            reason = reason_for(builder.target, call, fault)
            explained.update([reason] * bool(reason))
            num_faults += not reason
            if is_verbose or not reason:
                print(f"{label}: {call} {fault}{f' [{reason}]' * bool(reason)}", flush=True)
    num_right = len(calls) - num_faults - explained.total()
    print(f"{label}: {num_right} of {len(calls)} calls are right, in {num_values} cases")
    for reason, count in explained.most_common():
        print(f"    {count}: {reason}", flush=True)
    return not num_faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=ROOT / "build/bin", help="firabi's tools")
    parser.add_argument("--compiler", help="a command like flang, in the place of firabi-flang")
    parser.add_argument("--target", action="append", help="a triple or an architecture (host)")
    parser.add_argument(
        "--options", action="append", help="default: -O0, -O2 and '-O2 -fdefault-integer-8'"
    )
    parser.add_argument("--only", default="", metavar="REGEX", help="the calls that match it")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take each Nth call")
    parser.add_argument("--verbose", action="store_true", help="show explained differences too")
    parser.add_argument(
        "--names", type=Path, metavar="FOLDER", help="only check the list against flang's source"
    )
    given = parser.parse_args()
    if given.names:
        names = names_in_flang(given.names)
        missing = sorted(unaccounted(names))
        print(f"{len(names) - len(missing)} of {len(names)} names are accounted for", *missing)
        return bool(missing)
    compiler = shutil.which(given.compiler or given.bin / "firabi-flang")
    if not compiler:
        sys.exit(f"error: '{given.compiler or given.bin / 'firabi-flang'}' is missing")
    targets = choose_runnable(given.target or ["host"])
    check_runtimes(Path(compiler).absolute(), targets)
    passed = True
    for target in targets:
        for options in given.options or ["-O0", "-O2", "-O2 -fdefault-integer-8"]:
            default_kind = 8 if "-fdefault-integer-8" in options else 4
            calls = list(calls_for(target, default_kind, given.only))[:: given.every]
            if not calls and default_kind == 4:
                sys.exit(f"error: no call matches '{given.only}'")
            with tempfile.TemporaryDirectory() as common:
                words = [*options.split(), "-funsigned"]
                builder = Builder(Path(compiler).absolute(), target, words, Path(common))
                passed &= check(builder, calls, f"{target.triple} {options}", given.verbose)
    return not passed


if __name__ == "__main__":
    sys.exit(main())
