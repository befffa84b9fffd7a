// The known targets: one line each. An architecture's usual target comes first.
#include "KnownTargets.h"

#define KNOWN_TARGETS(TARGET)                                                  \
  TARGET("x86_64-linux-gnu", abiX86_64Linux)                                   \
  TARGET("x86_64-apple-macos", abiX86_64Darwin)                                \
  TARGET("x86_64-pc-windows-msvc", abiWin64MSVC)                               \
  TARGET("x86_64-w64-windows-gnu", abiWin64MinGW)                              \
  TARGET("i686-linux-gnu", abiX86_32Linux)                                     \
  TARGET("i686-pc-windows-msvc", abiX86_32MSVC)                                \
  TARGET("i386-pc-elfiamcu", abiX86_32MCU)                                     \
  TARGET("lanai", abiLanai)                                                    \
  TARGET("arc", abiARC)                                                        \
  TARGET("aarch64-linux-gnu", abiAArch64Linux)                                 \
  TARGET("arm64-apple-macos", abiAArch64Darwin)                                \
  TARGET("aarch64-pc-windows-msvc", abiAArch64Windows)                         \
  TARGET("armv7-linux-gnueabihf", abiArmHardFloat)                             \
  TARGET("armv7-linux-gnueabi", abiArmSoftFloat)                               \
  TARGET("riscv64-linux-gnu", abiRISCV64)                                      \
  TARGET("riscv32-linux-gnu", abiRISCV32)                                      \
  TARGET("loongarch64-linux-gnu", abiLoongArch64)                              \
  TARGET("powerpc64le-linux-gnu", abiPPC64LE)                                  \
  TARGET("powerpc64-linux-gnu", abiPPC64)                                      \
  TARGET("powerpc64-linux-musl", abiPPC64Musl)                                 \
  TARGET("powerpc64-ibm-aix", abiAIX64)                                        \
  TARGET("powerpc-linux-gnu", abiPPC32)                                        \
  TARGET("powerpc-ibm-aix", abiAIX32)                                          \
  TARGET("s390x-linux-gnu", abiSystemZ)                                        \
  TARGET("sparc64-linux-gnu", abiSparc64)                                      \
  TARGET("sparc-linux-gnu", abiSparc32)                                        \
  TARGET("mips64el-linux-gnuabi64", abiMips64EL)                               \
  TARGET("wasm32-wasip1", abiWasm32)                                           \
  TARGET("amdgcn-amd-amdhsa", abiAMDGCN)                                       \
  TARGET("nvptx64-nvidia-cuda", abiNVPTX64)

#define DECLARE(triple, spec) extern const TargetSpec spec;
KNOWN_TARGETS(DECLARE)

#define LINE(triple, spec) {triple, &(spec)},
static const KnownTarget knownTargets[] = {KNOWN_TARGETS(LINE)};

const KnownTarget *abiGetKnownTarget(size_t index) {
  return index < COUNT_OF(knownTargets) ? &knownTargets[index] : NULL;
}
