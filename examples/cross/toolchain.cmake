# Cross-compiles Fortran with firabi-flang and C with GCC, and runs tests under
# QEMU or Wine:
#   firabi-add-target riscv64-linux-gnu
#   cmake -S . -B build --toolchain PATH/toolchain.cmake -DFIRABI_TARGET=riscv64-linux-gnu
if(NOT FIRABI_TARGET)
  message(FATAL_ERROR "Set FIRABI_TARGET to a triple from 'firabi-add-target --list'.")
endif()
# CMake reads this file again for each of its trial projects.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES FIRABI_TARGET)

string(REGEX MATCH "^[^-]+" CMAKE_SYSTEM_PROCESSOR ${FIRABI_TARGET})
if(FIRABI_TARGET MATCHES "windows|mingw")
  set(CMAKE_SYSTEM_NAME Windows)
  set(firabi_gnu ${CMAKE_SYSTEM_PROCESSOR}-w64-mingw32)
  set(CMAKE_CROSSCOMPILING_EMULATOR wine)
else()
  set(CMAKE_SYSTEM_NAME Linux)
  set(firabi_gnu ${FIRABI_TARGET})
  string(REPLACE powerpc ppc firabi_cpu ${CMAKE_SYSTEM_PROCESSOR})
  set(CMAKE_CROSSCOMPILING_EMULATOR qemu-${firabi_cpu} -L /usr/${firabi_gnu})
endif()

# As part of the command, the target survives a project's own flags.
set(CMAKE_Fortran_COMPILER firabi-flang --target=${FIRABI_TARGET})
set(CMAKE_C_COMPILER ${firabi_gnu}-gcc)
set(CMAKE_CXX_COMPILER ${firabi_gnu}-g++)

list(APPEND CMAKE_FIND_ROOT_PATH /usr/${firabi_gnu})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
