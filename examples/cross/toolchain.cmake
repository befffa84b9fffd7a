# Cross-compiles Fortran with firabi-flang and C with GCC or clang, and runs tests
# under QEMU, Wine or Node:
#   firabi-add-target riscv64-linux-gnu
#   cmake -S . -B build --toolchain PATH/toolchain.cmake -DFIRABI_TARGET=riscv64-linux-gnu
# CMake reads this file again for each of its trial projects, which inherit only
# the environment.
if(FIRABI_TARGET)
  set(ENV{FIRABI_TARGET} ${FIRABI_TARGET})
elseif(DEFINED ENV{FIRABI_TARGET})
  set(FIRABI_TARGET $ENV{FIRABI_TARGET})
else()
  message(FATAL_ERROR "Set FIRABI_TARGET to a triple from 'firabi-add-target --list'.")
endif()

# As part of the command, the target survives a project's own flags.
set(CMAKE_Fortran_COMPILER firabi-flang --target=${FIRABI_TARGET})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR ${FIRABI_TARGET})

if(FIRABI_TARGET MATCHES "wasi")
  set(CMAKE_SYSTEM_NAME Generic)
  set(CMAKE_CROSSCOMPILING_EMULATOR node ${CMAKE_CURRENT_LIST_DIR}/run-wasi.js)
  # These come with flang. Debian has WASI's C library under its older name.
  execute_process(COMMAND firabi-flang --version OUTPUT_VARIABLE firabi_llvm)
  string(REGEX REPLACE ".*InstalledDir: ([^\n]*).*" "\\1" firabi_llvm "${firabi_llvm}")
  set(CMAKE_C_COMPILER ${firabi_llvm}/clang --target=wasm32-wasi -Wno-deprecated)
  set(CMAKE_AR ${firabi_llvm}/llvm-ar)
  set(CMAKE_RANLIB ${firabi_llvm}/llvm-ranlib)
  list(APPEND CMAKE_FIND_ROOT_PATH /usr/lib/wasm32-wasi)
  # This probe of CMake's calls C functions by the wrong types, and is never run.
  if(CMAKE_SOURCE_DIR MATCHES "/FortranCInterface$")
    add_link_options(-Wl,--no-fatal-warnings,--no-gc-sections)
  endif()
  return()
endif()

if(FIRABI_TARGET MATCHES "windows|mingw")
  set(CMAKE_SYSTEM_NAME Windows)
  set(firabi_gnu ${CMAKE_SYSTEM_PROCESSOR}-w64-mingw32)
  set(CMAKE_CROSSCOMPILING_EMULATOR wine)
else()
  set(CMAKE_SYSTEM_NAME Linux)
  string(REGEX REPLACE "^armv[^-]*" arm firabi_gnu ${FIRABI_TARGET})
  string(REGEX MATCH "^[^-]+" firabi_cpu ${firabi_gnu})
  string(REPLACE powerpc ppc firabi_cpu ${firabi_cpu})
  string(REPLACE i686 i386 firabi_cpu ${firabi_cpu})
  set(CMAKE_CROSSCOMPILING_EMULATOR qemu-${firabi_cpu} -L /usr/${firabi_gnu})
endif()
set(CMAKE_C_COMPILER ${firabi_gnu}-gcc)
set(CMAKE_CXX_COMPILER ${firabi_gnu}-g++)
list(APPEND CMAKE_FIND_ROOT_PATH /usr/${firabi_gnu})
