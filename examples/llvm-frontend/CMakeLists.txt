cmake_minimum_required(VERSION 3.25)
project(frontend LANGUAGES C)

find_package(firabi REQUIRED)
add_executable(frontend frontend.c)
target_link_libraries(frontend PRIVATE firabi::llvm)
