# Makes firabi::NAME (shared) and firabi::NAME_static from object libraries.
function(firabi_add_library name output)
  foreach(kind SHARED STATIC)
    set(export ${name})
    if(kind STREQUAL STATIC)
      set(export ${name}_static)
    endif()
    add_library(firabi_${export} ${kind})
    add_library(firabi::${export} ALIAS firabi_${export})
    foreach(objects ${ARGN})
      target_sources(firabi_${export} PRIVATE $<TARGET_OBJECTS:${objects}>)
    endforeach()
    target_include_directories(firabi_${export} PUBLIC
      $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
      $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    set_target_properties(firabi_${export} PROPERTIES
      OUTPUT_NAME ${output} EXPORT_NAME ${export})
  endforeach()
  # No release breaks an earlier one, so the soname never changes.
  set_target_properties(firabi_${name} PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION 0)
endfunction()

# A library behind the tools, which is not installed. Its folder has its headers.
function(firabi_add_tool_library name)
  add_library(${name} STATIC ${ARGN})
  target_include_directories(${name} PUBLIC .)
  target_compile_definitions(${name} PUBLIC
    _GNU_SOURCE FIRABI_LLVM_MAJOR="${FIRABI_LLVM_MAJOR}")
endfunction()
