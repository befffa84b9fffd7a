"""Mistakes that no signature shows, each with its mend and a program that shows the difference.

Fortran's function run_N gives 1 if C saw what Fortran meant. An @ stands for the case's number.
"""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass, replace

_NUMBERS = (
    *(("integer(c_int)", "int"), ("integer(c_short)", "short"), ("integer(c_int64_t)", "int64_t")),
    *(("real(c_float)", "float"), ("real(c_double)", "double")),
)


@dataclass(frozen=True)
class Misreading:
    code: str  # That of the finding which it should draw; "" for a mend.
    header: str
    c: str
    run: str  # The body of run_N, whose result is `ok`.
    declarations: str = ""
    procedures: str = ""  # Of the module.
    externals: str = ""


def _interface(dummies: str, declarations: str) -> str:
    head = f"integer(c_int) function see@({dummies}) bind(c)"
    return f"interface\n{head}\nimport\n{declarations}\nend\nend interface"


def _record(fields: str, name: str = "t@") -> str:
    return f"type, bind(c) :: {name}\n{fields}\nend type\n"


def _data_as_descriptor(draw: random.Random, wrong: bool) -> Misreading:
    fortran, c = draw.choice(_NUMBERS)
    return Misreading(
        "descriptor",
        "int see@(const void *x);",
        f"int see@(const void *x) {{ return (({c} *)x)[0] == 7 && (({c} *)x)[1] == 7; }}",
        f"{fortran} :: x(2)\nx(1) = 7; x(2) = 7\nok = see@(x)",
        _interface("x", f"{fortran} :: x({':' if wrong else '*'})"),
    )


def _descriptor_as_data(draw: random.Random, wrong: bool) -> Misreading:
    fortran, c = draw.choice(_NUMBERS)
    dummy = draw.choice((fortran, "type(*)"))
    return Misreading(
        "descriptor",
        "struct CFI_cdesc_t; int see@(struct CFI_cdesc_t *x);",
        f"int see@(struct CFI_cdesc_t *x) {{ return **({c} **)x == 7; }}",
        f"{fortran} :: x(4)\nx(1) = 7; x(2) = 0; x(3) = 0; x(4) = 0\nok = see@(x)",
        _interface("x", f"{dummy} :: x({'*' if wrong else '..'})"),
    )


def _extents_swapped(draw: random.Random, wrong: bool) -> Misreading:
    (fortran, c), (rows, columns) = draw.choice(_NUMBERS), draw.sample(range(2, 7), 2)
    shape = f"({rows}, {columns})" if wrong else f"({columns}, {rows})"
    in_record = draw.random() < 0.5
    parameter = "struct t@ *x" if in_record else f"{c} x[{rows}][{columns}]"
    return Misreading(
        "extents",
        f"struct t@ {{ {c} cell[{rows}][{columns}]; }}; int see@({parameter});".replace(
            "struct t@ {", "struct t@ {" if in_record else "struct other@ {"
        ),
        f"int see@({parameter}) {{ return x{'->cell' * in_record}[1][0] == 7; }}",
        f"type(t@), save :: x\nx%cell(1, 2) = 7\nok = see@(x{'%cell' * (not in_record)})",
        _record(f"{fortran} :: cell{shape}")
        + _interface("x", "type(t@) :: x" if in_record else f"{fortran} :: x{shape}"),
    )


def _array_too_short(draw: random.Random, wrong: bool) -> Misreading:
    (fortran, c), length = draw.choice(_NUMBERS), draw.randint(3, 9)
    own = length - wrong * draw.randint(1, 2)
    return Misreading(
        "extents",
        f"int see@({c} x[{length}]);",
        f"int see@({c} x[{length}]) {{ return x[{length - 1}] == 7; }}",
        f"type(t@), save :: x\nx%used({own}) = 7\nok = see@(x%used)",
        _record(f"{fortran} :: used({own}), beyond(2)") + _interface("x", f"{fortran} :: x({own})"),
    )


def _alignment(draw: random.Random, wrong: bool) -> Misreading:
    """Two places that are not a multiple of the alignment apart cannot both have it."""
    alignment = draw.choice((16, 32, 64))
    attribute = f"__attribute__((aligned({alignment})))" * wrong
    forms = (
        f"struct {{ float x[16]; }} {attribute} s@",
        f"struct {{ float x[16] {attribute}; }} s@",
    )
    return Misreading(
        "alignment",
        f"typedef {draw.choice(forms)}; int see@(s@ *x);",
        "int see@(s@ *x) { volatile size_t at = (size_t)x; return at % _Alignof(s@) == 0; }",
        "type(holder@), save :: h\nok = see@(h%first) * see@(h%second)",
        _record("real(c_float) :: x(16)")
        + _record("type(t@) :: first\nreal(c_float) :: gap\ntype(t@) :: second", "holder@")
        + _interface("x", "type(t@) :: x"),
    )


def _field_order(draw: random.Random, wrong: bool) -> Misreading:
    fortran, c = draw.choice(_NUMBERS)
    names = draw.sample(("low", "high", "Count", "flags", "step"), draw.randint(2, 5))
    own = names[1:] + names[:1] if wrong else names
    return Misreading(
        "order",
        f"struct s@ {{ {c} {', '.join(names)}; }}; int see@(struct s@ *x);",
        f"int see@(struct s@ *x) {{ return x->{names[0]} == 7; }}",
        f"type(t@), save :: x\nx%{names[0]} = 7\nok = see@(x)",
        _record(f"{fortran} :: {', '.join(own)}") + _interface("x", "type(t@) :: x"),
    )


def _record_behind_c_ptr(draw: random.Random, wrong: bool) -> Misreading:
    (fortran, c), (other, _) = draw.choice(_NUMBERS[3:]), draw.choice(_NUMBERS[:3])
    name = draw.choice(("struct T@ {%s};", "typedef struct {%s} t@;"))
    spelled = "struct T@" if name.startswith("struct") else "t@"
    return Misreading(
        "layout",
        name % f"char tag; {c} value;" + " int see@(void *x);",
        f"int see@(void *x) {{ return (({spelled} *)x)->value == 7; }}",
        "type(t@), save, target :: x\nx%value = 7\nok = see@(c_loc(x))",
        _record(f"character(kind=c_char) :: tag\n{other if wrong else fortran} :: value")
        + _interface("x", "type(c_ptr), value :: x"),
    )


def _constant(draw: random.Random, wrong: bool) -> Misreading:
    shift = draw.randint(1, 31)
    header = draw.choice(
        (
            f"#define LAST@ (1u << {shift})\n",
            f"enum {{ FIRST@ = {2**shift - 1}u, LAST@ }};",
            f"static const unsigned Last@ = {2**shift}u;",
        )
    )
    value = f"ishft(1, {shift - wrong})"
    own = (
        f"integer(c_int), parameter :: last@ = {value}\n",
        f"enum, bind(c)\nenumerator :: last@ = {value}\nend enum\n",
    )
    return Misreading(
        "constant",
        f"{header} int see@(int x);",
        f"int see@(int x) {{ return x == (int){'Last@' if 'Last' in header else 'LAST@'}; }}",
        "ok = see@(last@)",
        draw.choice(own) + _interface("x", "integer(c_int), value :: x"),
    )


def _callback(draw: random.Random, wrong: bool) -> Misreading:
    fortran, c = draw.choice(_NUMBERS)
    runs = ("ok = see@(c_funloc(back@))", "type(c_funptr) :: p\np = c_funloc(back@)\nok = see@(p)")
    return Misreading(
        "passing",
        f"int see@(int (*f)({c} *));",
        f"int see@(int (*f)({c} *)) {{ static {c} x = 7; return f(&x); }}",
        draw.choice(runs),
        _interface("f", "type(c_funptr), value :: f"),
        f"integer(c_int) function back@(x) bind(c, name='')\n{fortran}{', value' * wrong} :: x\n"
        "back@ = merge(1, 0, x == 7)\nend",
    )


def _sign(draw: random.Random, wrong: bool) -> Misreading:
    bits = draw.choice((8, 16, 32))
    c = f"{'u' * wrong}int{bits}_t"
    return Misreading(
        "sign",
        f"int see@({c} x);",
        f"int see@({c} x) {{ volatile long wide = x; return wide == ({c})-1; }}",
        f"ok = see@(-1_c_int{bits}_t)",
        _interface("x", f"integer(c_int{bits}_t), value :: x"),
    )


def _symbol(draw: random.Random, wrong: bool) -> Misreading:
    """The mend binds to the symbol that C makes."""
    is_overloaded = draw.random() < 0.5
    attribute = "__attribute__((overloadable)) " * (is_overloaded and wrong)
    pragma = "#pragma redefine_extname see@ seen@\n" * (not is_overloaded)
    name = "see@" if wrong or is_overloaded else "seen@"
    return Misreading(
        "unlinkable" if is_overloaded else "label",
        f"{pragma}{attribute}int see@(int x);",
        f"{attribute}int see@(int x) {{ return x; }}",
        "ok = see@(1)",
        _interface("x", "integer(c_int), value :: x").replace("(c)", f"(c, name='{name}')"),
    )


def _hidden_length(draw: random.Random, wrong: bool) -> Misreading:
    length, before = draw.randint(2, 9), draw.randint(0, 9)
    dummies = [f"n{i}" for i in range(before)]
    parameters = ["int *"] * before + ["char *", "int *"] + ["size_t"] * (not wrong)
    actuals = ["&ok"] * before + ['"123456789"', "&ok"] + [str(length + 70000)] * (not wrong)
    return Misreading(
        "length",
        f"int see@(void); void old@_({', '.join(parameters)});",
        f"int see@(void) {{ int ok = 0; old@_({', '.join(actuals)}); return ok; }}",
        "ok = see@()",
        _interface("", ""),
        externals=f"subroutine old@({', '.join([*dummies, 's', 'k'])})\ncharacter(*) s\n"
        f"k = merge(1, 0, len(s) == {length + 70000})\nend",
    )


def _common(draw: random.Random, wrong: bool) -> Misreading:
    (fortran, c), count = draw.choice(_NUMBERS[3:]), draw.randint(1, 5)
    return Misreading(
        "layout",
        f"extern struct block@ {{ int n[{count}]; {c} x; }} block@_; int see@(void);",
        "int see@(void) { return block@_.x == 7; }",
        f"integer :: n({count + 2 * wrong})\n{fortran} :: x\ncommon /block@/ n, x\n"
        "x = 7\nok = see@()",
        _interface("", ""),
    )


_KINDS: tuple[Callable[[random.Random, bool], Misreading], ...] = (
    *(_data_as_descriptor, _descriptor_as_data, _extents_swapped, _array_too_short, _alignment),
    *(_field_order, _record_behind_c_ptr, _constant, _callback, _sign, _symbol, _hidden_length),
    _common,
)


def generate_misreadings(seed: str, count: int) -> list[Misreading]:
    """Each mistake follows its mend, and the kinds take turns."""
    cases = []
    for i in range(count):
        case = _KINDS[i // 2 % len(_KINDS)](random.Random(f"{seed} {i // 2}"), i % 2 == 1)
        texts = {name: text.replace("@", f"_{i}") for name, text in vars(case).items()}
        cases.append(replace(Misreading(**texts), code=case.code * (i % 2)))
    return cases


def misreading_files(cases: list[Misreading]) -> dict[str, str]:
    """A comment starts each case's Fortran. The program runs the case whose number it reads."""
    numbers = range(len(cases))
    main = [*(f"int run_{i}(void);" for i in numbers), "int main(void) {", "int n = 0;"]
    main.append(f"int (*const runs[])(void) = {{{', '.join(f'run_{i}' for i in numbers)}}};")
    main.append('scanf("%d", &n); puts("begin"); fflush(0); puts(runs[n]() ? "right" : "wrong"); }')
    modules = [
        f"! case {i}\nmodule m{i}\nuse iso_c_binding\n{each.declarations}\ncontains\n"
        f"{each.procedures}\ninteger(c_int) function run_{i}() bind(c) result(ok)\n{each.run}\n"
        f"end\nend\n{each.externals}\n"
        for i, each in enumerate(cases)
    ]
    includes = ["#include <stddef.h>", "#include <stdint.h>"]
    return {
        "cases.h": "\n".join([*includes, *(each.header for each in cases), ""]),
        "cases.c": "\n".join(['#include "cases.h"', *(each.c for each in cases), ""]),
        "main.c": "\n".join(["#include <stdio.h>", *main, ""]),
        "cases.f90": "".join(modules),
    }
