# The build tree has these files where an installation has them.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(FILTER files EXCLUDE REGEX "^CMakeLists")
list(TRANSFORM files PREPEND ${PROJECT_BINARY_DIR}/share/firabi/runtime/ OUTPUT_VARIABLE copies)
file(GLOB_RECURSE stale ${PROJECT_BINARY_DIR}/share/firabi/runtime/*)
list(REMOVE_ITEM stale ${copies})
if(stale)
  file(REMOVE ${stale})
endif()
foreach(file copy IN ZIP_LISTS files copies)
  add_custom_command(OUTPUT ${copy} DEPENDS ${file} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${copy})
endforeach()

# What the driver needs of targets.txt, as the initializers of a C array.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS targets.txt)
file(STRINGS targets.txt rows REGEX "^[a-z]")
list(TRANSFORM rows REPLACE "^([^ ]+) +[^ ]+ +[^ ]+ +[^ ]+ +[^ ]+ +([0-9]+) .*" "{\"\\1\",\\2}")
list(JOIN rows "," FIRABI_RUNTIMES)
set(FIRABI_RUNTIMES ${FIRABI_RUNTIMES} PARENT_SCOPE)

# The host's runtime is flang's own, so our files go into an archive beside it.
# It is part of users' programs, and takes none of this build's options.
set(folder ${PROJECT_BINARY_DIR}/lib/firabi)
file(MAKE_DIRECTORY ${folder})
file(GLOB headers common/*.h debian/*.h)
file(GLOB sources common/Half*.c debian/*.c)
set(objects "")
foreach(source ${sources})
  cmake_path(GET source STEM name)
  list(APPEND objects ${name}.o)
  add_custom_command(OUTPUT ${name}.o DEPENDS ${source} ${headers} VERBATIM
    COMMAND ${FIRABI_LLVM_bindir}/clang -std=gnu11 -O2 -ffp-contract=off -fPIC -fvisibility=hidden
      -DFOR_HOST -c ${source} -o ${name}.o)
endforeach()
add_custom_command(OUTPUT ${folder}/libfirabi_rt.a ${folder}/link-options DEPENDS ${objects} VERBATIM
  COMMAND ${CMAKE_COMMAND} -E rm -f ${folder}/libfirabi_rt.a
  COMMAND ${CMAKE_AR} rcsD ${folder}/libfirabi_rt.a ${objects}
  COMMAND ${CMAKE_NM} ${objects} | sed -n "s/.* T __wrap_/--wrap=/p" > ${folder}/link-options)
add_custom_target(firabi_runtime ALL DEPENDS ${copies} ${folder}/libfirabi_rt.a)
