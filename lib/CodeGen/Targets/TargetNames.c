#include "TargetNames.h"

#include "Architectures.h"

#include <string.h>

/// The triples that the tools list. An architecture's usual one comes first.
static const char *const listed[] = {"x86_64-linux-gnu",
                                     "x86_64-apple-macos",
                                     "x86_64-pc-windows-msvc",
                                     "x86_64-w64-windows-gnu",
                                     "i686-linux-gnu",
                                     "i686-pc-windows-msvc",
                                     "i386-pc-elfiamcu",
                                     "lanai",
                                     "arc",
                                     "aarch64-linux-gnu",
                                     "arm64-apple-macos",
                                     "aarch64-pc-windows-msvc",
                                     "armv7-linux-gnueabihf",
                                     "armv7-linux-gnueabi",
                                     "riscv64-linux-gnu",
                                     "riscv32-linux-gnu",
                                     "loongarch64-linux-gnu",
                                     "powerpc64le-linux-gnu",
                                     "powerpc64-linux-gnu",
                                     "powerpc64-linux-musl",
                                     "powerpc64-ibm-aix",
                                     "powerpc-linux-gnu",
                                     "powerpc-ibm-aix",
                                     "s390x-linux-gnu",
                                     "sparc64-linux-gnu",
                                     "sparc-linux-gnu",
                                     "mips64el-linux-gnuabi64",
                                     "wasm32-wasip1",
                                     "amdgcn-amd-amdhsa",
                                     "nvptx64-nvidia-cuda"};

const char *firabiGetKnownTriple(size_t index) {
  return index < COUNT_OF(listed) ? listed[index] : NULL;
}

/// The endings of all other canonical triples. A system has the last one of
/// which it has every part.
#define ENDINGS(X, start)                                                      \
  X(start, "-unknown-unknown", .os = OS_NONE)                                  \
  X(start, "-none-macho", .format = FORMAT_MACHO)                              \
  X(start, "-linux-gnu", .os = OS_LINUX)                                       \
  X(start, "-linux-gnux32", .os = OS_LINUX, .traits = TRAIT_X32)               \
  X(start, "-linux-gnuf32", .os = OS_LINUX, .traits = TRAIT_SINGLE_FLOAT)      \
  X(start, "-linux-gnusf", .os = OS_LINUX, .traits = TRAIT_SOFT_FLOAT)         \
  X(start, "-linux-android", .os = OS_LINUX, .environment = ENV_ANDROID)       \
  X(start, "-linux-ohos", .environment = ENV_OHOS)                             \
  X(start, "-unknown-hurd-gnu", .os = OS_HURD)                                 \
  X(start, "-apple-macos", .os = OS_DARWIN)                                    \
  X(start, "-pc-windows-msvc", .os = OS_WINDOWS)                               \
  X(start, "-pc-windows-elf", .os = OS_WINDOWS, .format = FORMAT_ELF)          \
  X(start, "-pc-windows-itanium", .os = OS_WINDOWS,                            \
    .environment = ENV_ITANIUM)                                                \
  X(start, "-w64-windows-gnu", .os = OS_WINDOWS, .environment = ENV_GNU)       \
  X(start, "-pc-windows-cygnus", .os = OS_WINDOWS, .environment = ENV_CYGWIN)  \
  X(start, "-unknown-uefi", .os = OS_UEFI)                                     \
  X(start, "-unknown-freebsd", .os = OS_FREEBSD)                               \
  X(start, "-unknown-netbsd", .os = OS_NETBSD)                                 \
  X(start, "-unknown-openbsd", .os = OS_OPENBSD)                               \
  X(start, "-unknown-dragonfly", .os = OS_DRAGONFLY)                           \
  X(start, "-unknown-solaris", .os = OS_SOLARIS)                               \
  X(start, "-unknown-haiku", .os = OS_HAIKU)                                   \
  X(start, "-unknown-fuchsia", .os = OS_FUCHSIA)                               \
  X(start, "-unknown-rtems", .os = OS_RTEMS)                                   \
  X(start, "-ibm-aix", .os = OS_AIX)                                           \
  X(start, "-pc-elfiamcu", .os = OS_MCU)                                       \
  X(start, "-unknown-lv2", .os = OS_PS3)                                       \
  X(start, "-scei-ps4", .os = OS_PLAYSTATION)                                  \
  X(start, "-wasip1", .os = OS_WASI)                                           \
  X(start, "-unknown-emscripten", .os = OS_EMSCRIPTEN)                         \
  X(start, "-amd-amdhsa", .os = OS_AMDHSA)                                     \
  X(start, "-nvidia-cuda", .os = OS_CUDA)

#define SYSTEM(start, ending, ...) {__VA_ARGS__},
static const System endings[] = {ENDINGS(SYSTEM, "")};

#define NAME(start, ending, ...) start ending,
#define NAMES(name, spec, words) {ENDINGS(NAME, name)},
static const char *const names[][COUNT_OF(endings)] = {ARCHITECTURES(NAMES)};

static size_t endingOf(const System *system) {
  size_t found = 0;
  for (size_t i = 1; i < COUNT_OF(endings); ++i) {
    const System *part = &endings[i];
    if ((!part->os || part->os == system->os) &&
        (!part->environment || part->environment == system->environment) &&
        (!part->format || part->format == system->format) &&
        !(part->traits & ~system->traits))
      found = i;
  }
  return found;
}

/// Steps `*index` to the next listed triple of an architecture, if there is
/// one.
static bool findListed(const Triple *like, size_t *index, Triple *found) {
  for (; *index < COUNT_OF(listed); ++*index)
    if (abiParseArchitecture(listed[*index]) == like->spec)
      return abiParseTriple(listed[*index], found, NULL);
  return false;
}

System abiUsualSystemOf(const Triple *triple) {
  Triple usual = {0};
  findListed(triple, &(size_t){0}, &usual);
  // With no word on it, Arm is soft-float, as it is to LLVM.
  usual.system.traits = (usual.system.traits & ~(unsigned)TRAIT_HARD_FLOAT) |
                        triple->system.traits;
  return usual.system;
}

/// With no operating system, these keep the rules and the name of their usual
/// one.
static bool isUsualWhenFreestanding(const TargetSpec *spec) {
  return spec == &abiX86_64 || spec == &abiAArch64 || spec == &abiArm ||
         spec == &abiRISCV64 || spec == &abiRISCV32 ||
         spec == &abiLoongArch64 || spec == &abiWasm32 || spec == &abiNVPTX64;
}

const char *abiNameOf(const Triple *triple) {
  const System *system = &triple->system;
  if (triple->spec == &abiAArch64 && (system->traits & TRAIT_ARM64EC))
    return system->environment == ENV_GNU ? "arm64ec-w64-windows-gnu"
                                          : "arm64ec-pc-windows-msvc";
  size_t ending = endingOf(system);
  if (!ending && system->os == OS_NONE &&
      isUsualWhenFreestanding(triple->spec)) {
    System usual = abiUsualSystemOf(triple);
    ending = endingOf(&usual);
  }
  const char *name = NULL;
  Triple other;
  for (size_t i = 0; findListed(triple, &i, &other); ++i) {
    bool floatsDiffer =
        triple->spec == &abiArm &&
        ((other.system.traits ^ system->traits) & TRAIT_HARD_FLOAT);
    if (endingOf(&other.system) == ending && !floatsDiffer &&
        (!name || other.system.environment == system->environment))
      name = listed[i];
  }
  return name ? name : names[triple->architecture][ending];
}
