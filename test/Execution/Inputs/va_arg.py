"""Says for which unnamed arguments a callee does not find what clang's caller passed,
and for which clang's callee does not find what a caller passed."""

import re
import sys
from pathlib import Path

from harness.runners.execution import Build, launch, link
from harness.signatures import parse
from harness.targets import EMITTED_VARIANTS, TARGETS
from harness.tools import ToolError

TYPES = ["i128", "{i64, i64}", *(f"<{size} x i8>" for size in (4, 8, 16, 32))]
# These leave the argument at an odd slot, at an even one, and at the last register of AArch64.
STARTS = [f"{'i64, ' * count}..." for count in (1, 2, 7)]


def misread(tools, target, language):
    found, lost = [], []
    for each in TYPES:
        folder = Path(f"{target.triple}-{language}-{TYPES.index(each)}").absolute()
        folder.mkdir()
        build = Build(target, [parse(f"{start}, {each}, i64 -> void") for start in STARTS], folder)
        try:
            other = build.other_object([tools / "firabi-flang"], language, "2")
        except ToolError:
            found.append(f"{each} (refused)")
            continue
        program = link(target, [other, *build.peer_objects("clang")], folder)
        for number, signature in enumerate(build.signatures):
            # The first checks are those of the callee that C calls.
            checks = re.findall("right|wrong", launch(target, program, f"{number}.\n"))
            if checks[: len(signature.arguments)] != ["right"] * len(signature.arguments):
                found.append(each)
            if "wrong" in checks[2 * len(signature.arguments) :]:
                lost.append(each)
    callee, caller = (", ".join(dict.fromkeys(types)) or "none" for types in (found, lost))
    return f"{callee}; as a caller: {caller}"


for target in (*TARGETS, *EMITTED_VARIANTS):
    if target.name in sys.argv[2:] and target.runner is not None:
        for language in ("emitter", "c"):
            print(f"{target.name}, {language}:", misread(Path(sys.argv[1]), target, language))
