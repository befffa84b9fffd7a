"""Pairs of a Fortran interface and a C prototype, with a planted mistake or with none."""

from __future__ import annotations

import random
import re
from dataclasses import dataclass, replace

from harness.generators.calls import generate_calls, objection
from harness.signatures import POINTERS, Array, Record, Reference, Scalar, Signature, Type
from harness.targets import Target

_OTHERS = ("i8", "i16", "i32", "i64", "f32", "f64", "c32", "c64", "ptr", "c_long", "c_size_t")


@dataclass(frozen=True)
class Pair:
    fortran: Signature
    c: Signature
    is_planted: bool

    def __str__(self) -> str:
        return f"Fortran: {self.fortran}\n      C: {self.c}"


class _Planter:
    def __init__(self, seed: str) -> None:
        self.random = random.Random(seed)

    def other_scalar(self, each: Type | None = None) -> Scalar:
        """To C, a logical is the integer of its size."""
        same = (str(each), re.sub(r"^l(?=\d)", "i", str(each)))
        return Scalar(self.random.choice([name for name in _OTHERS if name not in same]))

    def changed_list(self, types: tuple[Type, ...], least: int) -> tuple[Type, ...]:
        i, chance = self.random.randrange(len(types)), self.random.random()
        if chance < 0.12 and len(types) > least:
            return types[:i] + types[i + 1 :]
        if chance < 0.24:
            return (*types[:i], self.other_scalar(), *types[i:])
        return (*types[:i], self.changed(types[i]), *types[i + 1 :])

    def changed(self, each: Type) -> Type:
        if isinstance(each, Record):
            return Record(self.changed_list(each.fields, 1))
        if isinstance(each, Array):
            return replace(each, element=self.changed(each.element))
        if isinstance(each, Reference):
            return replace(each, referent=self.changed(each.referent), is_string=False)
        return self.other_scalar(each)

    def plant(self, signature: Signature) -> Signature:
        chance, arguments = self.random.random(), signature.arguments
        if chance < 0.05:
            return replace(signature, result=None if signature.result else self.other_scalar())
        if chance < 0.2 and signature.result:
            return replace(signature, result=self.changed(signature.result))
        i = self.random.randrange(len(arguments))
        chosen = arguments[i]
        each = chosen.referent if isinstance(chosen, Reference) else None
        # VALUE is added, or forgotten. A C_PTR with VALUE is right for a void ** too.
        if chance < 0.35 and not isinstance(each, Array) and each != Scalar("ptr"):
            flipped = each or Reference(chosen)
            return replace(signature, arguments=(*arguments[:i], flipped, *arguments[i + 1 :]))
        return replace(signature, arguments=self.changed_list(arguments, 0))

    def respelled(self, each: Type, is_value: bool = False) -> Type:
        """Another C type for which the same Fortran is right. A narrow value keeps its sign."""
        varies = self.random.random() < 0.4
        if isinstance(each, Record):
            return Record(tuple(map(self.respelled, each.fields)))
        if isinstance(each, Array):
            inner = each.element
            if varies and isinstance(inner, Array):
                return Array(inner.length * each.length, inner.element)
            return Array(each.length, self.respelled(inner))
        if isinstance(each, Reference):
            if each.hidden_length is not None:
                return each
            if varies and isinstance(each.referent, Array):
                return Reference(each.referent.element)
            if varies and str(each.referent) not in POINTERS:
                return Scalar("ptr")
            return Reference(self.respelled(each.referent))
        if varies and str(each) == "ptr":
            return Reference(self.other_scalar())
        is_signed = str(each) == "i64" or (str(each) in ("i8", "i16", "i32") and not is_value)
        return Scalar(f"u{str(each)[1:]}") if varies and is_signed else each

    def pair(self, signature: Signature, is_planted: bool) -> Pair:
        if is_planted:
            while objection(planted := self.plant(signature)):
                pass
            return Pair(planted, signature, True)
        result = self.respelled(signature.result, True) if signature.result else None
        arguments = tuple(self.respelled(each, True) for each in signature.arguments)
        return Pair(signature, replace(signature, arguments=arguments, result=result), False)


def _present(each: Type) -> Type:
    """No run could show a mistake in an argument that is absent."""
    if isinstance(each, Reference) and each.mode == "absent":
        return replace(each, mode="optional")
    return each


def generate_pairs(target: Target, seed: str, count: int) -> list[Pair]:
    drawn = generate_calls(f"{seed} {target.name} pairs", target.fortran_palette(), count)
    signatures = [
        replace(each, route="direct", arguments=tuple(map(_present, each.arguments)))
        for each in drawn
    ]
    planter = _Planter(f"{seed} {target.name}")
    return [planter.pair(each, i % 2 == 1) for i, each in enumerate(signatures)]
