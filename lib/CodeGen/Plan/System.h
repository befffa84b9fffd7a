// What a triple says beyond its architecture.
#ifndef FIRABI_SYSTEM_H
#define FIRABI_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>

/// Only those that change some architecture's rules have a value of their own.
typedef enum OS {
  OS_NONE,
  OS_OTHER,
  OS_LINUX,
  OS_HURD,
  OS_DARWIN,
  OS_WINDOWS,
  OS_UEFI,
  OS_FREEBSD,
  OS_NETBSD,
  OS_OPENBSD,
  OS_DRAGONFLY,
  OS_SOLARIS,
  OS_HAIKU,
  OS_FUCHSIA,
  OS_RTEMS,
  OS_AIX,
  OS_ZOS,
  OS_MCU,
  OS_PS3,
  OS_PLAYSTATION,
  OS_WASI,
  OS_EMSCRIPTEN,
  OS_AMDHSA,
  OS_CUDA
} OS;

/// The C library, or the compiler whose conventions apply.
typedef enum Environment {
  ENV_NONE,
  ENV_OTHER,
  ENV_GNU,
  ENV_MUSL,
  ENV_ANDROID,
  ENV_OHOS,
  ENV_MSVC,
  ENV_ITANIUM,
  ENV_CYGWIN
} Environment;

typedef enum ObjectFormat {
  FORMAT_DEFAULT,
  FORMAT_ELF,
  FORMAT_MACHO,
  FORMAT_COFF,
  FORMAT_OTHER
} ObjectFormat;

/// What else a word of a triple can ask for.
typedef enum Trait {
  TRAIT_EABI = 1 << 0,
  TRAIT_HARD_FLOAT = 1 << 1,
  TRAIT_SINGLE_FLOAT = 1 << 2,
  TRAIT_SOFT_FLOAT = 1 << 3,
  TRAIT_X32 = 1 << 4,
  TRAIT_ILP32 = 1 << 5,
  TRAIT_N32 = 1 << 6,
  TRAIT_ARM64EC = 1 << 7,
  TRAIT_SPE = 1 << 8,
  TRAIT_NEWER_X86 =
      1 << 9, ///< x86_64h or Sony: AVX, on Darwin or a PlayStation.
  TRAIT_MESA = 1 << 10,
  TRAIT_SUFFIXED = 1 << 11 ///< Another word that starts with "gnu".
} Trait;

typedef struct System {
  OS os;
  Environment environment;
  ObjectFormat format; ///< Never FORMAT_DEFAULT in a target.
  unsigned traits;
  unsigned version; ///< The system's major version, or 0.
} System;

/// Whether a program may ask for a stack that can hold code.
static inline bool mayRunStack(const System *system) {
  return system->os != OS_WINDOWS && system->os != OS_UEFI &&
         system->os != OS_DARWIN;
}

/// Windows with Microsoft's own layout of records.
static inline bool isMicrosoft(const System *system) {
  return system->os == OS_WINDOWS && system->environment != ENV_GNU &&
         system->environment != ENV_CYGWIN;
}

#endif
