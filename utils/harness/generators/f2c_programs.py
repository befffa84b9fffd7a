"""The side of a test program that f2c translates; programs.py says what each side does."""

from __future__ import annotations

import math
from collections.abc import Sequence

from harness.signatures import Reference, Signature, Type, flatten_array, referent

# f2c gives a procedure one prototype, so each type has helpers of its own.
TYPES = {
    **{"i16": "integer*2", "i32": "integer", "l32": "logical", "char": "character"},
    **{"f32": "real", "f64": "double precision", "c32": "complex", "c64": "double complex"},
}
_HELPERS = ("fill", "check", "scribble", "checkScribbled")


def _element(each: Type) -> str:
    return str(flatten_array(referent(each))[0])


def _size(each: Type) -> int:
    return math.prod(flatten_array(referent(each))[1])


def _is_function(each: Type) -> bool:
    return isinstance(each, Reference) and each.mode == "function"


def _declare(name: str, each: Type, is_dummy: bool = False) -> str:
    if isinstance(each, Reference) and each.is_string:
        is_assumed = is_dummy and each.mode == "ref"
        return f"character*({'*' if is_assumed else _size(each)}) {name}"
    is_array = flatten_array(referent(each))[1]
    return f"{TYPES[_element(each)]} {name}" + f"({_size(each)})" * bool(is_array)


def _help(helper: str, number: int, each: Type, value: str) -> str:
    return f"call {helper}{_element(each)}({number}, {value})"


def _callee(name: str, signature: Signature) -> list[str]:
    arguments = list(enumerate(signature.arguments, 1))
    dummies = ", ".join([*(f"a{n}" for n, _ in arguments), *["*", "*"] * signature.has_labels])
    head = [f"{'function' if signature.result else 'subroutine'} {name}({dummies})"]
    body = []
    for n, each in arguments:
        head.append(_declare(f"a{n}", each, is_dummy=True))
        if _is_function(each):
            head.append(f"external a{n}")
            body += [_help("check", n, each, f"a{n}()")] * 2
            continue
        if isinstance(each, Reference) and each.is_string:
            body.append(f"call requirel32({n}, len(a{n}) .eq. {_size(each)})")
        body += [_help(helper, n, each, f"a{n}") for helper in ("check", "scribble")]
    if signature.result:
        head.append(_declare(name, signature.result))
        body.append(_help("fill", 0, signature.result, name))
    return [*head, *body, *["return 2"] * signature.has_labels, "end"]


def _caller(name: str, other: str, signature: Signature) -> list[str]:
    head, before, after, actuals, functions = [f"subroutine {name}"], [], [], [], []
    for n, each in enumerate(signature.arguments, 1):
        actual = f"{name}_{n}" if _is_function(each) else f"a{n}"
        actuals.append(actual)
        head.append(_declare(actual, each))
        if _is_function(each):
            head.append(f"external {actual}")
            functions += [f"function {actual}()", _declare(actual, each)]
            functions += [_help("fill", n, each, actual), "end"]
        else:
            before.append(_help("fill", n, each, actual))
            after.append(_help("checkScribbled", n, each, actual))
    call = f"{other}({', '.join([*actuals, *['*1', '*2'] * signature.has_labels])})"
    calls = [f"call {call}"]
    if signature.result:
        head.append(_declare(other, signature.result))
        calls = [_help("check", 0, signature.result, call)]
    calls += ["1 call requirel32(0, .false.)", "2 continue"] * signature.has_labels
    return [*head, *before, *calls, *after, "end", *functions]


def _card(line: str) -> str:
    label, text = line.split(" ", 1) if line[0].isdigit() else ("", line)
    return f"{label:6}" + "\n     +".join(text[i : i + 66] for i in range(0, len(text), 66)) + "\n"


def f2c_side(signatures: Sequence[Signature]) -> str:
    lines = []
    for i, signature in enumerate(signatures):
        lines += [*_callee(f"c_{i}", signature), *_caller(f"call_{i}", f"f_{i}", signature)]
    return "".join(map(_card, lines))


def f2c_entries(count: int) -> str:
    """C that stands between f2c's names and those of runtime.h."""
    lines = []
    for helper, name in [*((h, name) for h in _HELPERS for name in TYPES), ("require", "l32")]:
        parameters = "int *n, void *x" + ", int length" * (name == "char")
        lines.append(f"int {helper.lower()}{name}_({parameters}) {{ {helper}(n, x); return 0; }}")
    lines.append("int i_len(char *text, int length) { return length; }")
    for i in range(count):
        lines.append(f"int call_{i}__(void); void call_{i}(void) {{ call_{i}__(); }}")
    return "\n".join([*lines, ""])
