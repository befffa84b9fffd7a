"""Makes signatures smaller."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from harness.generators.c_types import promote
from harness.signatures import Array, CRecord, Field, Record, Reference, Signature, Type


def _smaller_lists(types: tuple[Type, ...], least: int) -> Iterator[tuple[Type, ...]]:
    for i in range(len(types) if len(types) > least else 0):
        yield types[:i] + types[i + 1 :]
    for i, each in enumerate(types):
        for other in _smaller_types(each):
            yield (*types[:i], other, *types[i + 1 :])


def _smaller_c_records(each: CRecord) -> Iterator[CRecord]:
    yield replace(each, packed=False, ms_struct=False)
    yield replace(each, aligned=0)
    yield replace(each, pack=0)
    for i, field in enumerate(each.fields):
        simpler: list[list[Field]] = [[], [replace(field, packed=False, aligned=0)]]
        simpler += [[replace(field, type=other)] for other in _smaller_types(field.type)]
        for others in simpler:
            yield replace(each, fields=(*each.fields[:i], *others, *each.fields[i + 1 :]))


def _is_valid(each: CRecord) -> bool:
    """A flexible array needs a named field before it."""
    return not next((field.flexible for field in each.fields if not field.unnamed), False)


def _smaller_types(each: Type) -> Iterator[Type]:
    if isinstance(each, CRecord):
        yield from (f.type for f in each.fields if isinstance(f.type, Record | CRecord))
        yield from (
            other for other in _smaller_c_records(each) if other != each and _is_valid(other)
        )
    elif isinstance(each, Record):
        yield from (field for field in each.fields if not isinstance(field, Array))
        yield from (replace(each, fields=f) for f in _smaller_lists(each.fields, 1))
    elif isinstance(each, Array):
        yield each.element
        if each.length > 1:
            yield replace(each, length=each.length - 1)
        yield from (replace(each, element=e) for e in _smaller_types(each.element))
    elif isinstance(each, Reference):
        if each.mode in ("value", "function"):
            return
        if each.mode != "ref":
            yield replace(each, mode="ref")
        for other in _smaller_types(each.referent):
            yield Reference(other, each.mode, each.is_string and isinstance(other, Array))


def _renamed(signature: Signature) -> Signature | None:
    """Keeps a variadic signature valid after it has lost arguments."""
    if signature.named is None:
        return signature
    if not signature.arguments:
        return None
    named = min(signature.named, len(signature.arguments))
    rest = tuple(map(promote, signature.arguments[named - 1 :]))
    return replace(signature, arguments=signature.arguments[: named - 1] + rest, named=named)


def smaller(signature: Signature) -> list[Signature]:
    """Every signature that is one step simpler, the biggest steps first."""
    found = []
    if signature.named is not None:
        found.append(replace(signature, named=None))
    if signature.result and signature.arguments:
        found += [replace(signature, arguments=()), replace(signature, result=None)]
    if signature.route != "direct":
        found.append(replace(signature, route="direct"))
    if signature.interface == "implicit":
        found.append(replace(signature, interface="plain"))
    if len(signature.arguments) > 1:
        found += [replace(signature, arguments=(one,)) for one in signature.arguments]
    found += [replace(signature, arguments=a) for a in _smaller_lists(signature.arguments, 0)]
    if signature.result:
        found += [replace(signature, result=r) for r in _smaller_types(signature.result)]
    return list(dict.fromkeys(each for each in map(_renamed, found) if each != signature and each))
