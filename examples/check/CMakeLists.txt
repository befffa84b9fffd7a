cmake_minimum_required(VERSION 3.25)
project(api LANGUAGES NONE)
enable_testing()

find_program(FIRABI firabi REQUIRED)
add_test(NAME bindings
  COMMAND ${FIRABI} check --target=x86_64-linux-gnu --target=aarch64-linux-gnu
          --header=api.h api.f90
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
