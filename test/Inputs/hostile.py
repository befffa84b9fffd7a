"""Prints an input that is far larger or deeper than any real one."""

import sys

from harness.generators import workloads

kind, size = sys.argv[1], int(sys.argv[2])
if kind == "nested":
    opening = "".join(f"!fir.type<t{n}{{a:" for n in range(size))
    print(f"func.func private @f({opening}f32{'}>' * size})")
elif kind in ("aliased", "aliased-reference"):
    print("!t0 = f32")
    print("\n".join(f"!t{n + 1} = !fir.type<t{n}{{a:!t{n}}}>" for n in range(size)))
    print(f"func.func private @f({f'!t{size}' if kind == 'aliased' else f'!fir.ref<!t{size}>'})")
else:
    print(getattr(workloads, kind)(size))
