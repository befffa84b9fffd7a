"""Random signatures for the static checks, and what firabi says of them."""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from types import MappingProxyType

from harness.generators.c_types import promote
from harness.generators.spelling import CSpeller, FIRSpeller
from harness.signatures import Palette, Scalar, Signature, generate
from harness.targets import Target
from harness.tools import in_parallel, run


@dataclass(frozen=True)
class Batch:
    target: Target
    signatures: list[Signature]
    named: int | None = None  # How many arguments come before an ellipsis.

    def declarations(self) -> str:
        speller = FIRSpeller()
        functions = [speller.declaration(f"f{i}", s) for i, s in enumerate(self.signatures)]
        return "\n".join(speller.definitions + functions)

    def explain(self, tools: Path, output: str) -> str:
        command = [f"--target={self.target.triple}", f"--format={output}", *self.target.firabi]
        if self.named is not None:
            command.append(f"--named={self.named}")
        return run([tools / "firabi", "explain", *command, "-"], self.declarations())


class HeaderBatch(Batch):
    """For types that only C has."""

    def explain(self, tools: Path, output: str) -> str:
        """If it refuses some functions, the ToolError has its output for the others."""
        speller = CSpeller(self.target)
        lines = [f"{speller.prototype(f'f{i}', s)};" for i, s in enumerate(self.signatures)]
        options = [f"--target={self.target.triple}", f"--format={output}"]
        options += [each for each in self.target.firabi if each.startswith("--target-")]
        options += ["--target-features=+vsx,+float128"] * ("-mfloat128" in self.target.clang)
        with tempfile.NamedTemporaryFile("w", suffix=".h") as header:
            Path(header.name).write_text("\n".join(speller.definitions + lines))
            return run([tools / "firabi", "explain", *options, header.name])


def fixed_batch(target: Target, palette: Palette, seed: str, count: int) -> Batch:
    return Batch(
        target, list(map(target.fitted, generate(f"{seed} {target.name}", palette, count)))
    )


def variadic_batches(target: Target, palette: Palette, seed: str, count: int) -> list[Batch]:
    """None for a convention that has no variadic functions."""
    batches = []
    for named in (1, 3) if count and target.has_variadics else ():
        signatures = generate(f"{seed} {target.name} {named}", palette, count // 2)
        for i, signature in enumerate(signatures):
            arguments = signature.arguments + (Scalar("i32"),) * (named - len(signature.arguments))
            promoted = arguments[:named] + tuple(map(promote, arguments[named:]))
            signatures[i] = target.fitted(replace(signature, arguments=promoted))
        batches.append(Batch(target, signatures, named))
    return batches


@dataclass(frozen=True)
class Findings:
    """Of an oracle that cannot judge everything in a batch."""

    failures: Sequence[str]
    set_aside: int = 0  # Signatures on which the oracle itself fails.
    slots: int = 0
    unfollowed: int = 0  # Slots of which it cannot tell every byte.


def check_targets(
    targets: Sequence[Target],
    draw: Callable[[Target], tuple[Batch, list[Batch]]],
    differences: Callable[[Batch], Sequence[str] | Findings],
    set_aside: Mapping[str, int] | None = MappingProxyType({}),
) -> bool:
    """Prints a score for each target's fixed and variadic signatures.

    `set_aside` has, by the name of a score, exactly how many signatures are set aside; it is
    0 for a name that is not there. With None, the numbers are only printed.
    """

    def score(name: str, batches: list[Batch]) -> tuple[list[str], bool]:
        found = [f if isinstance(f, Findings) else Findings(f) for f in map(differences, batches)]
        failures = sorted((failure for each in found for failure in each.failures), key=len)
        aside = sum(each.set_aside for each in found)
        total = sum(len(batch.signatures) for batch in batches) - aside
        line = f"{name:44} {total - len(failures)}/{total}"
        if aside:
            line += f"  ({aside} more are set aside)"
        if unfollowed := sum(each.unfollowed for each in found):
            line += f"  (bytes not followed in {unfollowed} of {sum(f.slots for f in found)} slots)"
        if set_aside is not None and aside != set_aside.get(name, 0):
            failures.insert(0, f"{aside} are set aside, but {set_aside.get(name, 0)} should be")
        shortest = ["    " + failure.replace("\n", "\n    ") for failure in failures[:3]]
        return [line, *shortest], not failures

    def check(target: Target) -> list[tuple[list[str], bool]]:
        fixed, variadic = draw(target)
        groups = {target.name: [fixed], f"{target.name}, variadic": variadic}
        return [score(name, batches) for name, batches in groups.items() if batches]

    passed = True
    for scores in in_parallel(check, targets):
        for lines, agreed in scores:
            print("\n".join(lines), flush=True)
            passed &= agreed
    return passed
