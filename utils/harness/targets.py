"""What the oracles need to know of each target: C's types, flags, how to run."""

from __future__ import annotations

from dataclasses import dataclass, replace

from harness.signatures import NAMED_INTEGERS, Palette, Scalar, Signature

BASIC = ("i8", "i16", "i32", "i64", "bool", "char", "f32", "f64", "c32", "c64")
# C has them everywhere, but Fortran does not allow them in BIND(C).
OTHER = ("u8", "u16", "u32", "u64", "l16", "l32", "l64", "char16", "char32")
HALF = ("f16", "c16")
HALVES = (*HALF, "bf16")
X87 = ("f80", "c80")
QUAD = ("f128", "c128")
WIDE = ("i128",)


@dataclass(frozen=True)
class Target:
    triple: str
    extra: tuple[str, ...] = ()  # Scalars that its C has beyond the usual.
    variant: str = ""
    clang: tuple[str, ...] = ()
    firabi: tuple[str, ...] = ()
    flang: tuple[str, ...] = ()
    llc: tuple[str, ...] | None = ()  # None where LLVM has no back end.
    attribute: str = ""  # What C's declarations get.
    quad: str = "long double"
    vectors: tuple[int, ...] = ()  # The sizes that fit a vector register.
    runner: tuple[str, ...] | None = None
    gcc: str = ""  # Also the linker; without it, programs are freestanding.

    @property
    def name(self) -> str:
        return f"{self.triple}:{self.variant}" if self.variant else self.triple

    @property
    def gfortran(self) -> str:
        return self.gcc.removesuffix("gcc") + "gfortran"

    @property
    def follows_gcc(self) -> bool:
        return self.variant == "gcc"

    @property
    def is_64_bit(self) -> bool:
        architecture = self.triple.partition("-")[0]
        return "64" in architecture or architecture in ("s390x", "amdgcn")

    @property
    def is_big_endian(self) -> bool:
        return self.triple.startswith(("s390x", "sparc", "powerpc-", "powerpc64-", "lanai"))

    @property
    def llvm_triple(self) -> str:
        """llc does not fill in a missing vendor."""
        return self.triple.replace("-linux", "-unknown-linux").replace("-wasi", "-unknown-wasi")

    @property
    def linkage_area(self) -> int:
        """What PowerPC's back end counts as part of a call's stack."""
        if not self.triple.startswith("powerpc"):
            return 0
        if not self.is_64_bit:
            return 24 if "aix" in self.triple else 8
        return (
            32 if "le-" in self.triple or "musl" in self.triple or self.variant == "elfv2" else 48
        )

    @property
    def is_foreign(self) -> bool:
        """Whether its programs run only by way of foreign_images.py."""
        return self.triple.endswith(("macos", "msvc"))

    def for_emitter(self) -> Target:
        """Gives clang and firabi the features that the psABI and QEMU assume."""
        soft = ("-Xclang", "-target-feature", "-Xclang", "+soft-float")
        flags, features = {
            "armv7": (
                ("-mfpu=neon", *["-mfloat-abi=softfp"] * self.triple.endswith("eabi")),
                "+neon",
            ),
            "powerpc64": (("-mvsx",), "+vsx"),
            "i386": (soft, ""),
            "loongarch64": ((), "-lsx"),
        }.get(self.triple.partition("-")[0], ((), ""))
        own = (f"--target-features={features}",) * bool(features)
        return replace(self, clang=(*self.clang, *flags), firabi=(*self.firabi, *own))

    def fitted(self, signature: Signature) -> Signature:
        """The nearest that its convention allows."""
        if self.variant == "thiscall":
            return replace(signature, arguments=(Scalar("ptr"), *signature.arguments))
        # firabi refuses the second, as LLVM does not return an 80-bit real by its rules.
        is_x87 = any(name in str(signature.result) for name in (*X87, "long_double"))
        if self.variant == "kernel" or (self.variant.endswith("_abi") and is_x87):
            return replace(signature, result=None)
        return signature

    @property
    def has_variadics(self) -> bool:
        return self.attribute in ("", "ms_abi", "sysv_abi")

    @property
    def defines_variadics(self) -> bool:
        """clang has no va_start in a sysv_abi function on Windows."""
        return self.has_variadics and self.variant != "sysv_abi"

    def palette(self, vector_sizes: tuple[int, ...]) -> Palette:
        return Palette((*BASIC, *OTHER, "ptr", *self.extra), vector_sizes, True)

    def plain_palette(self) -> Palette:
        """What an LLVM struct with no spelled-out padding lays out as C does."""
        unlike: dict[str, tuple[str, ...]] = {
            "powerpc": ("f64", "c64") * ("aix" in self.triple),
            "amdgcn": WIDE,
            "riscv32": QUAD,
        }
        dropped = [n for start in unlike if self.triple.startswith(start) for n in unlike[start]]
        return Palette([name for name in self.palette(()).scalars if name not in dropped])

    def fir_palette(self) -> Palette:
        return self.palette(self.vectors)

    def named_kinds(self) -> list[str]:
        """Those of iso_c_binding whose C type is at hand, and which Fortran has."""
        # Only a C library says how wide the fast integers are.
        integers = [name for name in NAMED_INTEGERS if self.gcc or "fast" not in name]
        reals = ["c_float", "c_double"]
        # No kind is PowerPC's pair of doubles.
        if not (self.triple.startswith("powerpc") and self.triple.endswith("gnu")):
            reals.append("c_long_double")
        return [*integers, *reals, *(f"{name}_complex" for name in reals)]

    def fortran_palette(self) -> Palette:
        """What flang's front end accepts."""
        x87 = X87 if "f80" in self.extra else ()
        wide = WIDE if self.is_64_bit else ()
        quad = QUAD if "f128" in self.extra and self.quad == "long double" else ()
        return Palette((*BASIC, "ptr", *wide, *x87, *quad), named_kinds=self.named_kinds())


def _qemu(triple: str, extra: tuple[str, ...], cpu: str, gcc: str = "") -> Target:
    return Target(triple, extra, runner=(f"qemu-{cpu}",), gcc=f"{gcc or triple}-gcc")


def _convention(base: Target, name: str) -> Target:
    return replace(base, variant=name, attribute=name, firabi=(f"--cc={name}",), runner=None)


def _conventions(base: Target) -> list[Target]:
    names = ("stdcall", "fastcall", "thiscall", "vectorcall", "regcall")
    return [base, *(_convention(base, name) for name in names), *_regparms(base, (1, 2, 3))]


def _regparms(base: Target, counts: tuple[int, ...]) -> list[Target]:
    return [
        replace(
            base,
            variant=f"regparm{n}",
            attribute=f"regparm({n})",
            firabi=(f"--regparm={n}",),
            runner=None,
        )
        for n in counts
    ]


def _abis(base: Target, names: tuple[str, ...], runs: bool) -> list[Target]:
    return [base] + [
        replace(
            base,
            variant=name,
            clang=(*base.clang, f"-mabi={name}"),
            flang=(f"-mabi={name}",),
            firabi=(f"--target-abi={name}",),
            # LoongArch's back end passes a double in a FAR whenever it has them.
            llc=(*(base.llc or ()), f"-target-abi={name}", *["-mattr=+f,-d"] * (name == "lp64f")),
            runner=base.runner if runs else None,
            gcc="",
        )
        for name in names
    ]


def _featured(base: Target, feature: str, flag: str, vectors: tuple[int, ...]) -> Target:
    return replace(
        base,
        variant=feature,
        clang=(flag,),
        firabi=(f"--target-features=+{feature}",),
        llc=(f"-mattr=+{feature}",),
        vectors=vectors,
        runner=None,
    )


def _kernel(base: Target) -> Target:
    return replace(base, variant="kernel", attribute="device_kernel", firabi=("--cc=kernel",))


_x86_64 = Target(
    "x86_64-linux-gnu",
    HALVES + X87 + QUAD + WIDE,
    quad="__float128",
    vectors=(4, 8, 16),
    runner=(),
    gcc="gcc",
)
_mingw = replace(
    _x86_64,
    triple="x86_64-w64-windows-gnu",
    vectors=(16,),
    runner=("wine",),
    gcc="x86_64-w64-mingw32-gcc",
)
_sse2 = Target("", HALVES, clang=("-msse2",), llc=("-mattr=+sse2",), vectors=(16,))
_aarch64 = Target("", HALVES + WIDE, vectors=(8, 16))
_arm = Target("", HALF, llc=("-mattr=+neon",), vectors=(8, 16), runner=("qemu-arm",))
_riscv = ("-mattr=+m,+f,+d",)
_lanai = Target("lanai")
_power = Target("", WIDE, llc=("-mcpu=pwr8",), vectors=(16,))
_s390x = _qemu("s390x-linux-gnu", HALF + QUAD + WIDE, "s390x")
_amdgcn = Target(
    "amdgcn-amd-amdhsa",
    HALVES + WIDE,
    clang=("-nogpulib",),
    llc=("-mcpu=gfx90a",),
    vectors=(4, 8, 16),
)
_nvptx = Target("nvptx64-nvidia-cuda", HALVES + WIDE, llc=("-mcpu=sm_80",), vectors=(4, 8, 16))

TARGETS = [
    _x86_64,
    _featured(_x86_64, "avx", "-mavx", (16, 32)),
    _featured(_x86_64, "avx512f", "-mavx512f", (16, 32, 64)),
    _convention(replace(_x86_64, vectors=(16,)), "ms_abi"),
    Target("x86_64-apple-macos", HALVES + X87 + WIDE, vectors=(4, 8, 16)),
    Target("x86_64-pc-windows-msvc", HALVES + WIDE, vectors=(16,)),
    _mingw,
    _convention(_mingw, "sysv_abi"),
    *_conventions(
        replace(
            _sse2,
            triple="i686-linux-gnu",
            extra=HALVES + X87 + QUAD,
            quad="__float128",
            flang=("-march=pentium4",),
            runner=("qemu-i386",),
            gcc="i686-linux-gnu-gcc",
        )
    ),
    *_conventions(replace(_sse2, triple="i686-pc-windows-msvc")),
    Target(
        "i386-pc-elfiamcu", clang=("-miamcu",), llc=("-mattr=+soft-float",), runner=("qemu-i386",)
    ),
    _lanai,
    *_regparms(_lanai, (2,)),
    Target("arc", llc=None),
    replace(_qemu("aarch64-linux-gnu", HALVES + QUAD + WIDE, "aarch64"), vectors=(8, 16)),
    replace(_aarch64, triple="arm64-apple-macos"),
    replace(_aarch64, triple="aarch64-pc-windows-msvc"),
    replace(_arm, triple="armv7-linux-gnueabihf", gcc="arm-linux-gnueabihf-gcc"),
    replace(_arm, triple="armv7-linux-gnueabi", gcc="arm-linux-gnueabi-gcc"),
    *_abis(
        replace(_qemu("riscv64-linux-gnu", HALVES + QUAD + WIDE, "riscv64"), llc=_riscv),
        ("lp64f", "lp64"),
        True,
    ),
    *_abis(
        Target("riscv32-linux-gnu", HALVES + QUAD, llc=_riscv, runner=("qemu-riscv32",)),
        ("ilp32f", "ilp32"),
        True,
    ),
    *_abis(
        Target(
            "loongarch64-linux-gnu",
            HALVES + QUAD + WIDE,
            clang=("-mno-lsx",),
            flang=("-mno-lsx",),
            llc=("-mattr=+d",),
            runner=("qemu-loongarch64",),
        ),
        ("lp64f", "lp64s"),
        False,
    ),
    replace(
        _qemu("powerpc64le-linux-gnu", QUAD + WIDE, "ppc64le"),
        clang=("-mfloat128",),
        quad="__float128",
        vectors=(16,),
    ),
    *_abis(
        replace(
            _power,
            triple="powerpc64-linux-gnu",
            runner=("qemu-ppc64",),
            gcc="powerpc64-linux-gnu-gcc",
        ),
        ("elfv2",),
        False,
    ),
    replace(_power, triple="powerpc64-linux-musl", runner=("qemu-ppc64",)),
    replace(_power, triple="powerpc64-ibm-aix"),
    replace(_power, triple="powerpc-ibm-aix", extra=()),
    _qemu("powerpc-linux-gnu", (), "ppc"),
    _s390x,
    _featured(_s390x, "vector", "-march=z13", (4, 8, 16)),
    _qemu("sparc64-linux-gnu", QUAD + WIDE, "sparc64"),
    Target("sparc-linux-gnu", QUAD, runner=("qemu-sparc32plus",)),
    # QEMU's default processor ignores changes to the floating-point state.
    replace(
        _qemu("mips64el-linux-gnuabi64", QUAD + WIDE, "mips64el"),
        runner=("qemu-mips64el", "-cpu", "MIPS64R2-generic"),
    ),
    Target("wasm32-wasip1", QUAD + WIDE, runner=("node",)),
    _amdgcn,
    _kernel(_amdgcn),
    _nvptx,
    _kernel(_nvptx),
]


def _runner_of(target: Target) -> tuple[str, ...] | None:
    if target.is_foreign:
        return {"x86_64": (), "i686": ("qemu-i386",)}.get(
            target.triple.split("-")[0], ("qemu-aarch64",)
        )
    return next(base.runner for base in TARGETS if base.triple == target.triple)


# Fortran cannot reach these, but the emitter can.
EMITTED_VARIANTS = [
    replace(target, runner=_runner_of(target))
    for target in TARGETS
    if target.variant in ("thiscall", "ms_abi", "sysv_abi")
    or (target.is_foreign and not target.variant)
]

# Where GCC and clang disagree. Not in TARGETS, as clang is no oracle for these.
GCC_VARIANTS = [
    replace(target, variant="gcc", flang=(*target.flang, "-mabi=gcc"))
    for target in TARGETS
    if target.name in ("powerpc-linux-gnu", "mips64el-linux-gnuabi64", "sparc64-linux-gnu")
]
