"""Reads prototypes out of LLVM IR, in a form that can be compared."""

from __future__ import annotations

import re
from dataclasses import dataclass

_FLAGS = r"signext|zeroext|noext|inreg|nest|align \d+|alignstack\(\d+\)"
_ADVICE = r"noundef|dead_on_unwind|dead_on_return|writable|noalias|dso_local|hidden|protected"


@dataclass(frozen=True)
class Parameter:
    type: str
    attributes: tuple[str, ...]

    def __str__(self) -> str:
        return " ".join((self.type, *self.attributes))


@dataclass(frozen=True)
class Prototype:
    convention: str
    result: Parameter
    parameters: tuple[Parameter, ...]

    def __str__(self) -> str:
        return f"{self.convention} {self.result} ({', '.join(map(str, self.parameters))})".strip()

    def without_pointees(self) -> Prototype:
        """Leaves out the type that byval, byref or sret names."""
        bare = (
            Parameter(
                each.type,
                tuple(re.sub(r"(byval|byref|sret)\(.*", r"\1", a) for a in each.attributes),
            )
            for each in self.parameters
        )
        return Prototype(self.convention, self.result, tuple(bare))


def split_list(text: str) -> tuple[list[str], str]:
    """Splits at outer commas up to an unmatched ')'; also returns the rest."""
    items, depth, start = [], 0, 0
    for match in re.finditer(r"[][(){}<>,]|$", text):
        mark = match.group()
        if depth == 0 and mark in (",", ")", ""):
            items.append(text[start : match.start()].strip())
            start = match.end()
            if mark != ",":
                break
        elif mark != ",":
            depth += 1 if mark in "[({<" else -1
    return [item for item in items if item], text[start:]


def read_parameter(text: str) -> Parameter:
    attributes = []
    if typed := re.search(r"\b(byval|byref|sret)\(", text):
        (pointee,), rest = split_list(text[typed.end() :])
        attributes.append(f"{typed.group(1)}({pointee})")
        text = text[: typed.start()] + rest
    attributes += re.findall(rf"\b(?:{_FLAGS})", text)
    text = re.sub(rf"\b(?:{_FLAGS}|{_ADVICE}|undef|poison)|[%@][\w.]+", "", text)
    return Parameter(" ".join(text.split()), tuple(sorted(attributes)))


def read_prototypes(module: str, keyword: str) -> dict[int, Prototype]:
    """By number, the functions named fN in lines that have `keyword`."""
    structs = dict(re.findall(r"^(%[\w.]+) = type (.*)$", module, re.MULTILINE))

    def expand(text: str) -> str:
        return re.sub(
            r"%[\w.]+", lambda m: expand(structs[m[0]]) if m[0] in structs else m[0], text
        )

    found = {}
    pattern = rf'^(?:.* )?{keyword} (.*?) @"?(?:\\01)?[@_]?(?:_*regcall3__)?f(\d+)[@\d]*"?\((.*)$'
    for before, number, after in re.findall(pattern, module, re.MULTILINE):
        convention = re.search(r"\w+cc |\w+_kernel |$", before)
        assert convention
        result = expand(before.replace(convention[0], ""))
        if keyword == "call":
            result = result.rpartition(" (")[0]
        parameters, rest = split_list(expand(after))
        if "; unnamed: " in rest:
            parameters += split_list(rest.partition("; unnamed: ")[2])[0]
        found[int(number)] = Prototype(
            convention[0].strip(),
            read_parameter(result),
            tuple(read_parameter(p) for p in parameters if p != "..."),
        )
    return found
