"""Every site, and what becomes of each name in flang's tables."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from harness.generators.intrinsics.arrays import array_sites
from harness.generators.intrinsics.bits_and_text import bit_and_text_sites
from harness.generators.intrinsics.numbers import number_sites
from harness.generators.intrinsics.sites import Kinds, Site
from harness.generators.intrinsics.values import Type

STATEMENTS = Path(__file__).with_name("statements.txt")
# By the type of the first argument: each other name, with its generic's after a colon.
OTHER_NAMES = {
    "real(4)": "alog:log alog10:log10 amod:mod amax1:max amin1:min ifix:int knint:nint,8",
    "real(8)": "dabs:abs dacos:acos dasin:asin datan:atan datan2:atan2 dcos:cos dcosh:cosh ddim:dim"
    " derf:erf derfc:erfc derfc_scaled:erfc_scaled dexp:exp dint:aint dlog:log dlog10:log10"
    " dmax1:max dmin1:min dmod:mod dnint:anint dsign:sign dsin:sin dsinh:sinh dsqrt:sqrt dtan:tan"
    " dtanh:tanh idint:int idnint:nint kidnnt:nint,8 sngl:real,4",
    "real(16)": "qerf:erf qerfc:erfc qerfc_scaled:erfc_scaled",
    "complex(4)": "cabs:abs ccos:cos cexp:exp clog:log csin:sin csqrt:sqrt ctan:tan imag:aimag",
    "complex(8)": "cdabs:abs zabs:abs cdcos:cos cdexp:exp cdlog:log cdsin:sin cdsqrt:sqrt"
    " dconjg:conjg dimag:aimag dreal:real",
    "integer(1)": "babs:abs",
    "integer(2)": "iiabs:abs",
    "integer(4)": "jiabs:abs and:iand or:ior xor:ieor lshift:shiftl rshift:shifta",
    "integer(8)": "kiabs:abs dfloat:dble float:real,4",
    "integer": "iabs:abs idim:dim isign:sign max0:max min0:min",
}
# These can be a procedure pointer's target, for which flang makes a function (F2023 16.8).
UNRESTRICTED = set(
    "abs acos aimag aint alog alog10 amod anint asin atan atan2 cabs ccos cexp clog conjg cos cosh"
    " csin csqrt dabs dacos dasin datan datan2 dcos dcosh ddim dexp dim dint dlog dlog10 dmod dnint"
    " dprod dsign dsin dsinh dsqrt dtan dtanh exp iabs idim idnint isign nint sign sin sinh sqrt"
    " tan tanh".split()
)
NOT_CALLED = {
    "They need coarrays, for which flang 22 has no runtime": "atomic_add atomic_and atomic_cas"
    " atomic_define atomic_fetch_add atomic_fetch_and atomic_fetch_or atomic_fetch_xor atomic_or"
    " atomic_ref atomic_xor co_broadcast co_max co_min co_reduce co_sum coshape event_query"
    " failed_images get_team image_index image_status lcobound num_images stopped_images"
    " team_number this_image ucobound",
    "They are for CUDA Fortran, and for debugging flang": "c_devloc show_descriptor",
}


def _renamed(site: Site, kinds: Kinds) -> Iterator[Site]:
    if site.title or not (call := re.fullmatch(r"(\w+)\((a|a, b)(?:, (\d+))?\)", site.text)):
        return
    if site.text == "atan(a, b)":
        return
    first = site.arguments[0]
    others = OTHER_NAMES.get(str(first), "").split()
    if str(first) == str(kinds.integer):
        others += OTHER_NAMES["integer"].split()
    generic = call[1] + (f",{call[3]}" if call[3] else "")
    names = [other.partition(":")[0] for other in others if other.endswith(f":{generic}")]
    for name in names:
        yield replace(site, text=f"{name}({call[2]})")
    if str(first) == ("complex(4)" if generic in ("aimag", "conjg") else "real(4)"):
        names.append(generic)
    for name in UNRESTRICTED.intersection(names):
        lines = f"intrinsic {name}\nprocedure({site.result}), pointer :: p\np => {name}"
        yield replace(site, text=f"{lines}\nr = p({call[2]})", title=f"a pointer to {name}")


def _spelled(number: int, line: str) -> str:
    """A function could not read a flag, as flags are quiet on entry to it (F2023 17.3)."""
    if not (expected := re.fullmatch(r" *expect (.*)", line)):
        return line
    test = f"if (r == 0 .and. .not. ({expected[1]})) r = {number}"
    if not (flag := re.search(r"raised\((\w+)\)", line)):
        return test
    test = test.replace(flag[0], "is_set")
    return f"block\nlogical is_set\ncall ieee_get_flag({flag[1]}, is_set)\n{test}\nend block"


def _statement_sites(kinds: Kinds) -> Iterator[Site]:
    """statements.txt says how it is read."""
    lines = [_spelled(*each) for each in enumerate(STATEMENTS.read_text().splitlines(), 1)]
    for section in "\n".join(lines).split("\n== ")[1:]:
        heading, _, text = section.partition("\n")
        title, _, category = heading.partition(", for each ")
        text = text.replace("REAL_KINDS", str(list(kinds.real_kinds)))
        for each in kinds.every(category) if category else [kinds.integer]:
            own = re.sub(r"(?<![A-Z])K\b", str(each.kind), text)
            result = Type("integer", 4, is_default=True)
            yield Site(
                own,
                result,
                [each],
                lambda a: 0,
                [(each.rounded(1) if each.is_floating else 1,)],
                title=title,
                is_checking=True,
            )


def all_sites(kinds: Kinds) -> list[Site]:
    sites = [*number_sites(kinds), *bit_and_text_sites(kinds), *array_sites(kinds)]
    sites += [other for site in sites for other in _renamed(site, kinds)]
    return sites + list(_statement_sites(kinds))


def names_in_flang(source: Path) -> set[str]:
    """Those in the tables of flang's front end, and the procedures of its intrinsic modules."""
    tables = (source / "lib/Evaluate/intrinsics.cpp").read_text()
    names = set(re.findall(r'^ {4}\{\{?"(\w+)",', tables, re.MULTILINE))
    names |= set(re.findall(r'name == "(null|__builtin_c_\w+)"', tables))
    for module in ("ieee_arithmetic", "__fortran_ieee_exceptions", "iso_c_binding"):
        text = (source / f"module/{module}.f90").read_text()
        names |= set(re.findall(r"^ *interface (\w+)$", text, re.MULTILINE))
    return {name.removeprefix("__builtin_").replace("fma", "ieee_fma") for name in names}


def unaccounted(names: set[str]) -> set[str]:
    sites = all_sites(Kinds((4, 8, 16), 4))
    called = {name for site in sites for name in re.findall(r"\w+", site.text)}
    return names - called - set(" ".join(NOT_CALLED.values()).split())
