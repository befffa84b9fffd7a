"""A C side that knows the Fortran procedures only from what `firabi header` wrote.

It goes by the names of the parameters, and so by no rule of any convention. Its variables have
the types that spelling.py gives them, and are converted or copied to the header's.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from harness.generators.c_programs import file_with_tables
from harness.generators.spelling import CSpeller
from harness.signatures import (
    COPIED,
    POINTERS,
    Record,
    Reference,
    Signature,
    Type,
    flatten_array,
    is_absent,
    referent,
)
from harness.targets import Target

# runtime.h declares these too, with const.
_HELPERS = ("fill", "check", "scribble", "checkScribbled", "require", "checkWidened", "dirtied")


@dataclass(frozen=True)
class _Prototype:
    text: str
    symbol: str
    parameters: dict[str, str]  # Each one's declaration, by its name.

    def is_address(self, number: int, each: Type) -> bool:
        own_stars = str(flatten_array(referent(each))[0]) in POINTERS
        return self.parameters[f"a{number}"].count("*") > own_stars


def _find(header: str, name: str) -> _Prototype:
    found = re.search(rf"^(.*\b({name}_*)\(.*);$", header, re.MULTILINE)
    if not found:
        raise ValueError(f"the header lacks {name}")
    listed = found[1].split(f"{found[2]}(")[1].replace("(void)", "(@").split(")(@")
    declarations = "@".join(listed).split(")")[0].split(", ")
    names = [re.findall(r"\b(?:a\d+|result)\w*", each) for each in declarations]
    named = {n[0]: d.replace("@", ")(void)") for n, d in zip(names, declarations, strict=True) if n}
    return _Prototype(found[1], found[2], named)


def _mode(each: Type) -> str:
    return each.mode if isinstance(each, Reference) else "value"


def passes_text(signature: Signature) -> bool:
    """By value, as gfortran's convention does. C cannot, so the header refuses such procedures."""
    return any(
        _mode(each) == "value" and str(flatten_array(referent(each))[0]) == "char"
        for each in signature.arguments
    )


def _length(each: Type | None) -> int:
    return (each.hidden_length or 0) if isinstance(each, Reference) else 1


def _copy(to: str, source: str, each: Type) -> str:
    if not isinstance(each, Record):
        return f"{to} = {source};"
    same = f'_Static_assert(sizeof {to} == sizeof {source}, "");'
    return f"{same} __builtin_memcpy(&{to}, &{source}, sizeof {to});"


def _require(number: int, condition: str) -> str:
    return f"require(N({number}), &(int){{{condition}}});"


def _receive(speller: CSpeller, own: _Prototype, number: int, each: Type, text: str) -> list[str]:
    """`text` is the character function that Fortran passes, if this is one."""
    name, lines = f"a{number}", []
    if f"{name}_len" in own.parameters:
        lines.append(_require(number, f"{name}_len == {_length(each)}"))
    if f"{name}_present" in own.parameters:
        lines.append(_require(number, f"{name}_present == {int(not is_absent(each))}"))
    if text:
        call = f"char s[9]; ((__typeof__({text}) *){name})(s, {_length(each)});"
        return [*lines, *[f"{{ {call} check(N({number}), s); }}"] * 2]
    is_address = own.is_address(number, each)
    if is_absent(each):
        return lines + [_require(number, f"!{name}")] * is_address
    if not is_address:
        lines.append(f"{speller.spell(referent(each))} v{number};")
        lines.append(_copy(f"v{number}", name, referent(each)))
        name = f"&v{number}"
    return [*lines, f"check(N({number}), {name}); scribble(N({number}), {name});"]


def _callee(speller: CSpeller, own: _Prototype, each: Signature, texts: dict[int, str]) -> str:
    lines = [
        line
        for n, argument in enumerate(each.arguments, 1)
        for line in _receive(speller, own, n, argument, texts.get(n, ""))
    ]
    if "result_len" in own.parameters:
        lines.append(_require(0, f"result_len == {_length(each.result)}"))
    if "result" in own.parameters:
        lines.append("fill(N(0), result);")
    elif each.result:
        lines.append(f"__typeof__({own.symbol}({', '.join(own.parameters)})) a0;")
        lines.append(f"{speller.spell(each.result)} v0; fill(N(0), &v0);")
        lines.append(f"{_copy('a0', 'v0', each.result)} return a0;")
    elif not own.text.startswith("void"):
        lines.append(f"return {2 * each.has_labels};")
    return f"{own.text.replace(own.symbol, 'c' + own.symbol[1:])} {{ {' '.join(lines)} }}"


def _caller(speller: CSpeller, own: _Prototype, each: Signature, texts: dict[int, str]) -> str:
    before = [f"{declaration} = {{0}};" for declaration in own.parameters.values()]
    after = []
    for n, argument in enumerate(each.arguments, 1):
        if f"a{n}_len" in own.parameters:
            before.append(f"a{n}_len = {_length(argument)};")
        if n in texts:
            before.append(f"a{n} = (Procedure){texts[n]};")
        if n in texts or is_absent(argument):
            continue
        if f"a{n}_present" in own.parameters:
            before.append(f"a{n}_present = 1;")
        before += [f"{speller.spell(referent(argument))} {v}{n};" for v in "vw"]
        before.append(f"fill(N({n}), &v{n}); fill(N({n}), &w{n});")
        is_copied = _mode(argument) in COPIED
        if own.is_address(n, argument):
            before.append(f"a{n} = (void *)&{'w' if is_copied else 'v'}{n};")
        else:
            before.append(_copy(f"a{n}", f"v{n}", referent(argument)))
        after.append(f"check{'Scribbled' * (not is_copied)}(N({n}), &v{n});")
    call = f"{own.symbol}({', '.join(own.parameters)})"
    if each.result:
        before.append(f"{speller.spell(referent(each.result))} v0;")
        after.append("check(N(0), &v0);")
    if "result_len" in own.parameters:
        before.append(f"result_len = {_length(each.result)};")
    if "result" in own.parameters:
        call = f"result = (void *)&v0; {call};"
    elif each.result:
        call = f"__auto_type a0 = {call}; {_copy('v0', 'a0', each.result)}"
    else:
        call = _require(0, f"{call} == 2") if each.has_labels else f"{call};"
    return " ".join([*before, call, *after])


def header_side(target: Target, signatures: Sequence[Signature], header: str) -> str:
    speller = CSpeller(target)
    lines = [*(f"#define {name} unused_{name}" for name in _HELPERS), header]
    lines += [f"#undef {name}" for name in _HELPERS]
    for i, each in enumerate(signatures):
        own = _find(header, f"f_{i}")
        texts = {
            n: _find(header, f"drive_{i}_{n}").symbol
            for n, argument in enumerate(each.arguments, 1)
            if _mode(argument) == "function"
        }
        lines.append(_callee(speller, own, each, texts))
        lines.append(f"void call_{i}(void) {{ {_caller(speller, own, each, texts)} }}")
    return file_with_tables(speller, signatures, lines)
