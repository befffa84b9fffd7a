"""Every system and environment that LLVM names, and the features that change an ABI."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

# The first of each line is crossed with everything; the rest are other spellings.
ARCHITECTURES = """x86_64 amd64 x86_64h
i686 i386 i586
aarch64 arm64 arm64e
arm64ec
armv7 arm armv6 armv6m armv7a armv7hl armv8a armv9a thumbv7 thumbv7em thumbv8m.main
riscv64
riscv32
loongarch64
powerpc64le ppc64le
powerpc64 ppc64
powerpc ppc powerpcspe
s390x systemz
sparc64 sparcv9
sparc
mips64el
wasm32
amdgcn
nvptx64
lanai
arc""".splitlines()
SYSTEMS = """unknown none linux darwin macos macosx14.0 ios tvos watchos xros visionos bridgeos
driverkit dragonfly freebsd freebsd12 freebsd14 fuchsia kfreebsd lv2 managarm netbsd openbsd solaris
uefi windows win32 mingw32 cygwin zos haiku rtems aix cuda nvcl amdhsa ps4 ps5 elfiamcu mesa3d
amdpal hermit hurd wasi wasip1 wasip2 wasip3 emscripten shadermodel liteos serenity vulkan
cheriotrtos""".split()
ENVIRONMENTS = """gnu gnut64 gnuabin32 gnuabi64 gnueabi gnueabit64 gnueabihf gnueabihft64 gnuf32
gnuf64 gnusf gnux32 gnu_ilp32 code16 eabi eabihf android androideabi musl muslabin32 muslabi64
musleabi musleabihf muslf32 muslsf muslx32 muslwali msvc itanium cygnus coreclr simulator macabi
opencl ohos pauthtest llvm mlibc mtia pixel vertex geometry hull domain compute library
raygeneration intersection anyhit closesthit miss callable mesh amplification rootsignature
elf macho coff""".split()
SPELLINGS = """x86_64-cygwin-gnu x86_64-pc-msys x86_64-w64-mingw32 i686-w64-mingw32
aarch64-w64-mingw32 i686-pc-windows-elf x86_64-pc-windows-msvc-elf armv7hl-suse-linux-gnueabi
arm-linux-gnueabi arm-linux-androideabi21 arm-none-eabi riscv64-unknown-elf riscv32-unknown-elf
powerpc-unknown-elf powerpc-none-eabi x86_64h-apple-macos x86_64-scei-ps4 x86_64-sie-ps5
arm64-apple-ios17.0-simulator arm64-apple-ios-macabi sparcv9-sun-solaris2.11""".split()

_X86 = """avx avx2 fma f16c xop fma4 vaes vpclmulqdq avxvnni avxifma sha512 sm3 sm4 gfni sse4.2
avx512f avx512bw avx512vl avx512fp16 avx10.1 avx10.2 amx-avx512 amx-tile no-sse no-x87""".split()
# By triple, lists of clang's flags. What clang's driver makes of them goes to firabi.
FLAGS = {
    "x86_64-linux-gnu": [f"-m{name}" for name in _X86]
    + ["-mavx2 -mno-sse4.2", "-mavx512f -mno-fma"],
    "x86_64-apple-macos": ["-mfma", "-mavx512bw"],
    "i686-linux-gnu": ["-mavx", "-mno-x87"],
    "aarch64-none-elf": ["-mgeneral-regs-only -mabi=aapcs-soft", "-mabi=aapcs-soft", "-mabi=aapcs"],
    "armv7-linux-gnueabi": ["-mfloat-abi=hard", "-mfloat-abi=softfp", "-mthumb", "-mabi=apcs-gnu"],
    "armv7-linux-gnueabihf": [
        "-mfloat-abi=soft",
        "-mfloat-abi=softfp",
        "-march=armv6",
        "-march=armv9-a",
    ],
    "riscv64-linux-gnu": ["-march=rv64imac", "-march=rv64imafc", "-march=rv64e", "-mabi=lp64"],
    "riscv64-unknown-elf": ["-march=rv64gc", "-march=rv64imafc"],
    "riscv32-unknown-elf": ["-march=rv32gc", "-march=rv32imafc", "-march=rv32e"],
    "loongarch64-linux-gnu": ["-msoft-float", "-msingle-float", "-mabi=lp64s"],
    "powerpc-linux-gnu": ["-msoft-float", "-mspe", "-maltivec"],
    "powerpc64le-linux-gnu": ["-msoft-float", "-mno-altivec"],
    "powerpc64-linux-gnu": ["-mabi=elfv2", "-msoft-float"],
    "s390x-linux-gnu": [
        "-msoft-float",
        "-march=z13 -mvx",
        "-march=z13 -mno-vx",
        "-march=z13 -msoft-float",
    ],
    "mips64el-linux-gnuabi64": ["-msoft-float", "-msingle-float", "-mabi=n32"],
    "sparc64-linux-gnu": ["-msoft-float"],
    "sparc-linux-gnu": ["-msoft-float"],
}


@dataclass(frozen=True)
class Configuration:
    triple: str
    flags: str = ""

    def __str__(self) -> str:
        return f"{self.triple} {self.flags}".strip()


def configurations(everything: bool) -> Iterator[Configuration]:
    """Without `everything`, environments meet only the systems that tell them apart."""
    hosts = SYSTEMS if everything else ["unknown", "linux", "windows"]
    for first, *others in map(str.split, ARCHITECTURES):
        yield from (Configuration(f"{first}-unknown-{system}") for system in SYSTEMS)
        yield from (Configuration(f"{first}-pc-{s}-{e}") for s in hosts for e in ENVIRONMENTS)
        for other in others:
            yield from map(Configuration, (f"{other}-linux-gnueabihf", f"{other}-none-elf"))
    yield from map(Configuration, SPELLINGS)
    yield from (Configuration(triple, flags) for triple in FLAGS for flags in FLAGS[triple])
