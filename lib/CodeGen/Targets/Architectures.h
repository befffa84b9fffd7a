// The list of architectures.
#ifndef FIRABI_ARCHITECTURES_H
#define FIRABI_ARCHITECTURES_H

#include "TargetSpec.h"

/// Each one's name in firabi, its spec, and the words that mean it.
#define ARCHITECTURES(X)                                                       \
  X("x86_64", abiX86_64, "x86_64 amd64 x86_64h x64")                           \
  X("i686", abiX86_32, "i686 i386 i486 i586 i786 i886 i986 x86")               \
  X("lanai", abiLanai, "lanai")                                                \
  X("arc", abiARC, "arc")                                                      \
  X("aarch64", abiAArch64, "aarch64 arm64 arm64e arm64ec aarch64_lfi")         \
  X("armv7", abiArm, "arm armv* thumb thumbv* xscale")                         \
  X("riscv64", abiRISCV64, "riscv64 riscv64gc rv64")                           \
  X("riscv32", abiRISCV32, "riscv32 riscv32gc rv32")                           \
  X("loongarch64", abiLoongArch64, "loongarch64 loong64")                      \
  X("powerpc64le", abiPPC64LE, "powerpc64le ppc64le ppc64el")                  \
  X("powerpc64", abiPPC64, "powerpc64 ppc64 ppu")                              \
  X("powerpc", abiPPC32, "powerpc ppc ppc32 powerpcspe")                       \
  X("s390x", abiSystemZ, "s390x systemz")                                      \
  X("sparc64", abiSparc64, "sparc64 sparcv9")                                  \
  X("sparc", abiSparc32, "sparc sparcv8")                                      \
  X("mips64el", abiMips64EL, "mips64el mipsisa64r6el mips64r6el")              \
  X("wasm32", abiWasm32, "wasm32")                                             \
  X("amdgcn", abiAMDGCN, "amdgcn")                                             \
  X("nvptx64", abiNVPTX64, "nvptx64")

#define DECLARE_SPEC(name, spec, words) extern const TargetSpec spec;
ARCHITECTURES(DECLARE_SPEC)
#undef DECLARE_SPEC

#endif
