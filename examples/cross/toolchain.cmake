# Cross-compiles Fortran with firabi-flang and C with GCC or clang, and runs tests
# under QEMU, Wine or Node:
#   firabi-add-target riscv64-linux-gnu
#   cmake -S . -B build --toolchain PATH/toolchain.cmake -DFIRABI_TARGET=riscv64-linux-gnu
if(NOT FIRABI_TARGET)
  message(FATAL_ERROR "Set FIRABI_TARGET to a triple from 'firabi-add-target --list'.")
endif()
# CMake reads this file again for each of its trial projects.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES FIRABI_TARGET)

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
  set(CMAKE_C_COMPILER ${firabi_llvm}/clang --target=wasm32-wasi)
  set(CMAKE_AR ${firabi_llvm}/llvm-ar)
  set(CMAKE_RANLIB ${firabi_llvm}/llvm-ranlib)
  list(APPEND CMAKE_FIND_ROOT_PATH /usr/lib/wasm32-wasi)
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
