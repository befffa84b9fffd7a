"""Asks clang what the headers of C's library and of flang's runtime declare, for a target."""

import re
import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from harness.runners.whole_programs import WASI_FOLDER, clang_command
from harness.targets import Target
from harness.tools import ROOT, llvm, run

INCLUDE = llvm("flang").parents[1] / "include"
EMIT = ("-fno-builtin", "-S", "-emit-llvm")
# Two headers declare this function, with different types. flang reads assign.h.
START = """
#define _FortranAAssign unusedAssign
#include "flang/Runtime/derived-api.h"
#undef _FortranAAssign
"""
# A shape has a word for the result and for each parameter: i, f or p for an integer, a real or an
# address; and its size, which for an address is that of the integer that it points to, or 0.
SHAPES = """
#include <type_traits>
using namespace Fortran::runtime;
using namespace Fortran::runtime::io;
template <class T> using Pointee = std::remove_pointer_t<std::remove_reference_t<T>>;
template <class T> constexpr char kind = !std::is_same_v<T, Pointee<T>> ? 'p'
    : std::is_floating_point_v<T> ? 'f' : 'i';
template <class T> constexpr char size() {
  if constexpr (std::is_void_v<T> || (kind<T> == 'p' && !std::is_integral_v<Pointee<T>>)) return 0;
  else return sizeof(Pointee<T>);
}
template <int N> struct Shape { char text[N]; };
template <class R, class... A> constexpr Shape<2 + 2 * sizeof...(A)> shapeOf(R (*)(A...)) {
  return {kind<R>, kind<A>..., '0' + size<R>(), '0' + size<A>()...};
}
"""

Shape = list[tuple[str, int]]


def compile_uses(
    target: Target, source: str, options: Sequence[str], use: str, names: set[str] | None
) -> tuple[list[str], str]:
    """Gives those of `names` that `source` declares, and its LLVM IR with a `use` of each."""
    clang = [*clang_command(target), "-w", *options, "-", "-o", "-"]
    found = set(re.findall(r"(\w+)\)? ?\(", run([*clang, "-E", "-P"], source)))
    entries = {name for name in found if name.startswith("_FortranA")}
    used = sorted(entries if names is None else found & names)
    return used, run([*clang, *EMIT], "\n".join([source, *(use.format(name) for name in used)]))


def _edit_for_32_bits(folder: Path) -> None:
    """Makes the edits of runtime/narrow in those headers that `folder` has."""
    for part in (ROOT / "runtime/narrow/edits.txt").read_text().split("\n@ ")[1:]:
        file = folder / part.split()[0].removeprefix("flang/include/")
        for old, new in re.findall(r"^- (.*)\n\+ (.*)", part, re.MULTILINE) * file.exists():
            file.write_text(file.read_text().replace(old, new))


def read_runtime(target: Target) -> tuple[dict[str, Shape], str]:
    """The shape of each entry point, and LLVM IR that declares them all."""
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(INCLUDE / "flang/Runtime", Path(scratch, "flang/Runtime"))
        shutil.copy(INCLUDE / "flang/ISO_Fortran_binding.h", Path(scratch, "flang"))
        headers = sorted(Path(scratch, "flang/Runtime").glob("*.h"))
        source = START + "".join(f'#include "{each}"\n' for each in headers) + SHAPES
        options = [f"-I{scratch}", f"-I{INCLUDE}", "-xc++"]
        options += [f"-isystem{WASI_FOLDER}/c++/v1"] * ("wasi" in target.triple)
        if not target.is_64_bit:
            options += ["-fforce-enable-int128"]
            _edit_for_32_bits(Path(scratch))
        use = "auto use{0} = {0}; auto shape{0} = shapeOf({0});"
        names, module = compile_uses(target, source, options, use, None)
    texts = dict(re.findall(r'^@shape(\w+) = .* c"(.*)"', module, re.MULTILINE))
    if len(texts) != len(names) or not names:
        sys.exit(f"error: {target.triple}: cannot read the runtime's prototypes")
    return {name: _read_shape(text) for name, text in texts.items()}, module


def _read_shape(text: str) -> Shape:
    half = len(text) // 2
    return [(kind, ord(size) - ord("0")) for kind, size in zip(text, text[half:], strict=False)]
