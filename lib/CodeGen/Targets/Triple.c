#include "Triple.h"

#include "Architectures.h"
#include "Patterns.h"

#include <stdlib.h>
#include <string.h>

/// A word after the architecture, and what it says. The first that matches
/// counts.
typedef struct Word {
  const char *patterns;
  System says;
} Word;

#define HARD_EABI (TRAIT_EABI | TRAIT_HARD_FLOAT)

static const Word words[] = {
    {"linux*", {.os = OS_LINUX}},
    {"hurd*", {.os = OS_HURD}},
    {"darwin* macos* ios* tvos* watchos* xros* visionos* bridgeos* driverkit*",
     {.os = OS_DARWIN}},
    {"windows* win32*", {.os = OS_WINDOWS}},
    {"mingw*", {.os = OS_WINDOWS, .environment = ENV_GNU}},
    {"cygwin* msys*", {.os = OS_WINDOWS, .environment = ENV_CYGWIN}},
    {"uefi*", {.os = OS_UEFI}},
    {"freebsd*", {.os = OS_FREEBSD}},
    {"netbsd*", {.os = OS_NETBSD}},
    {"openbsd*", {.os = OS_OPENBSD}},
    {"dragonfly*", {.os = OS_DRAGONFLY}},
    {"solaris*", {.os = OS_SOLARIS}},
    {"haiku*", {.os = OS_HAIKU}},
    {"fuchsia*", {.os = OS_FUCHSIA}},
    {"rtems*", {.os = OS_RTEMS}},
    {"aix*", {.os = OS_AIX}},
    {"zos*", {.os = OS_ZOS}},
    {"elfiamcu*", {.os = OS_MCU}},
    {"lv2*", {.os = OS_PS3}},
    {"ps4* ps5*", {.os = OS_PLAYSTATION}},
    {"wasi*", {.os = OS_WASI}},
    {"emscripten*", {.os = OS_EMSCRIPTEN}},
    {"amdhsa*", {.os = OS_AMDHSA}},
    {"cuda*", {.os = OS_CUDA}},
    {"mesa3d*", {.os = OS_OTHER, .traits = TRAIT_MESA}},
    {"liteos*", {.os = OS_OTHER, .environment = ENV_OHOS}},
    {"kfreebsd* managarm* nvcl* amdpal* hermit* serenity* shadermodel* "
     "vulkan* cheriotrtos*",
     {.os = OS_OTHER}},
    {"eabihf*", {.environment = ENV_OTHER, .traits = HARD_EABI}},
    {"eabi*", {.environment = ENV_OTHER, .traits = TRAIT_EABI}},
    {"gnueabihf*", {.environment = ENV_GNU, .traits = HARD_EABI}},
    {"gnueabi*", {.environment = ENV_GNU, .traits = TRAIT_EABI}},
    {"gnuabin32*", {.environment = ENV_GNU, .traits = TRAIT_N32}},
    {"gnuf32*", {.environment = ENV_GNU, .traits = TRAIT_SINGLE_FLOAT}},
    {"gnusf*", {.environment = ENV_GNU, .traits = TRAIT_SOFT_FLOAT}},
    {"gnux32*", {.environment = ENV_GNU, .traits = TRAIT_X32}},
    {"gnu_ilp32*", {.environment = ENV_GNU, .traits = TRAIT_ILP32}},
    {"gnu", {.environment = ENV_GNU}},
    {"gnu*", {.environment = ENV_GNU, .traits = TRAIT_SUFFIXED}},
    {"musleabihf*", {.environment = ENV_MUSL, .traits = HARD_EABI}},
    {"musleabi*", {.environment = ENV_MUSL, .traits = TRAIT_EABI}},
    {"muslabin32*", {.environment = ENV_MUSL, .traits = TRAIT_N32}},
    {"muslf32*", {.environment = ENV_MUSL, .traits = TRAIT_SINGLE_FLOAT}},
    {"muslsf*", {.environment = ENV_MUSL, .traits = TRAIT_SOFT_FLOAT}},
    {"muslx32*", {.environment = ENV_MUSL, .traits = TRAIT_X32}},
    {"musl*", {.environment = ENV_MUSL}},
    {"android*", {.environment = ENV_ANDROID, .traits = TRAIT_EABI}},
    {"ohos*", {.environment = ENV_OHOS}},
    {"msvc*", {.environment = ENV_MSVC}},
    {"itanium*", {.environment = ENV_ITANIUM}},
    {"cygnus*", {.environment = ENV_CYGWIN}},
    {"simulator* macabi* coreclr* code16* opencl* pauthtest* llvm* mlibc* "
     "mtia* pixel* vertex* geometry* hull* domain* compute* library* "
     "raygeneration* intersection* anyhit* closesthit* miss* callable* mesh* "
     "amplification* rootsignature*",
     {.environment = ENV_OTHER}},
    {"elf", {.format = FORMAT_ELF}},
    {"macho", {.format = FORMAT_MACHO}},
    {"coff", {.format = FORMAT_COFF}},
    {"xcoff goff wasm spirv", {.format = FORMAT_OTHER}},
    {"scei sie", {.traits = TRAIT_NEWER_X86}},
    {"unknown none pc w64 apple ibm amd nvidia", {0}}};

static const char blanks[] = " \t\r\n";

static bool readArchitecture(const char *word, size_t length, Triple *triple) {
#define LINE(name, spec, patterns) {&(spec), patterns},
  static const struct {
    const TargetSpec *spec;
    const char *patterns;
  } known[] = {ARCHITECTURES(LINE)};
  if (length > 2 && abiMatchesAny(word + length - 2, 2, "eb"))
    return false; // Big-endian Arm.
  if (abiMatchesAny(word, length, "arm64ec"))
    triple->system.traits = TRAIT_ARM64EC;
  if (abiMatchesAny(word, length, "x86_64h"))
    triple->system.traits = TRAIT_NEWER_X86;
  if (abiMatchesAny(word, length, "powerpcspe"))
    triple->system.traits = TRAIT_SPE;
  for (size_t i = 0; i < COUNT_OF(known); ++i) {
    triple->architecture = i;
    triple->spec = known[i].spec;
    if (abiMatchesAny(word, length, known[i].patterns))
      return true;
  }
  return false;
}

const TargetSpec *abiParseArchitecture(const char *text) {
  Triple triple = {0};
  return readArchitecture(text, strcspn(text, "-"), &triple) ? triple.spec
                                                             : NULL;
}

static const System *meaningOf(const char *word, size_t length) {
  for (size_t i = 0; i < COUNT_OF(words); ++i)
    if (abiMatchesAny(word, length, words[i].patterns))
      return &words[i].says;
  return NULL;
}

/// MinGW and Cygwin name an environment too, which no other word overrides.
static bool addWord(System *system, System says, const char *word,
                    size_t length) {
  if (says.os && system->os && says.os != system->os)
    return false;
  if (says.os && !system->os) {
    size_t name = strcspn(word, "0123456789-");
    system->os = says.os;
    system->version =
        name < length ? (unsigned)strtoul(word + name, NULL, 10) : 0;
  }
  if (!system->environment || (says.os && says.environment)) {
    system->environment = says.environment;
    system->traits |= says.traits;
  }
  system->format = says.format ? says.format : system->format;
  return true;
}

static bool refuse(const char *triple, const char *what, const char *word,
                   size_t length, FirabiError *error) {
  return abiFail(error, FIRABI_UNKNOWN_TARGET,
                 "unknown target '%.80s'; 'firabi targets' lists the main "
                 "ones, and '%.*s' is %s",
                 triple, (int)minOf(length, 40), word, what);
}

bool abiParseTriple(const char *text, Triple *triple, FirabiError *error) {
  static const char ends[] = "- \t\r\n";
  *triple = (Triple){0};
  const char *word = text + strspn(text, blanks);
  bool hasHyphen = !strncmp(word, "x86-64", 6);
  size_t length = hasHyphen ? 6 : strcspn(word, ends);
  if (!readArchitecture(hasHyphen ? "x86_64" : word, length, triple))
    return refuse(text, "no architecture that firabi has", word, length, error);
  triple->isBare = word[length] != '-';
  bool isSUSE = false;
  for (bool isFirst = true; word[length] == '-'; isFirst = false) {
    word += length + 1;
    length = strcspn(word, ends);
    const System *says = meaningOf(word, length);
    isSUSE |= abiMatchesAny(word, length, "suse");
    // Only a vendor may be strange: another word may well mean another ABI.
    if (!says && length && !(isFirst && word[length] == '-'))
      return refuse(text, "no system that LLVM names", word, length, error);
    if (says && !addWord(&triple->system, *says, word, length))
      return refuse(text, "a second system", word, length, error);
  }
  word += length + strspn(word + length, blanks);
  if (*word)
    return refuse(text, "not joined on by a hyphen", word, strlen(word), error);
  System *system = &triple->system;
  if (!system->os && (strstr(text, "-unknown-gnu") || strstr(text, "-pc-gnu")))
    system->os = OS_HURD; // As GCC and clang's driver read it.
  if (isSUSE && system->environment == ENV_GNU && (system->traits & TRAIT_EABI))
    system->traits |= TRAIT_HARD_FLOAT;
  return true;
}
