cmake_minimum_required(VERSION 3.25)
project(api LANGUAGES Fortran)
enable_testing()
find_package(firabi REQUIRED)

add_library(api api.f90)
firabi_add_check(api api.h --target=x86_64-linux-gnu --target=aarch64-linux-gnu)
