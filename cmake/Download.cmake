# What the tarball has beyond an installation, so that it needs no LLVM: the files that the
# tools would take from flang's own tree, in a tree of the same shape.
set(tree ${top}/lib/firabi/llvm)
set(only COMPONENT download EXCLUDE_FROM_ALL)
set(resources clang/${FIRABI_LLVM_MAJOR})

file(CREATE_LINK ../../../../bin/firabi-flang ${PROJECT_BINARY_DIR}/flang SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/flang DESTINATION ${tree}/bin ${only})
set(modules ${FIRABI_LLVM_includedir}/flang)
file(GLOB modules ${modules}/*.mod ${modules}/*.h)
install(FILES ${modules} DESTINATION ${tree}/include/flang ${only})
install(DIRECTORY ${FIRABI_LLVM_libdir}/${resources}/include DESTINATION ${tree}/lib/${resources} ${only})
install(DIRECTORY ${FIRABI_LLVM_libdir}/${resources}/lib DESTINATION ${tree}/lib/${resources} ${only}
  FILES_MATCHING PATTERN libflang_rt.*.a PATTERN libclang_rt.builtins*.a)

# Each of these may be a link.
function(firabi_carry file folder name)
  file(REAL_PATH ${file} file)
  install(FILES ${file} DESTINATION ${folder} RENAME ${name} ${only})
endfunction()

firabi_carry(${FIRABI_LLVM_libdir}/libomp.so.5 ${tree}/lib libomp.so.5)
file(CREATE_LINK libomp.so.5 ${PROJECT_BINARY_DIR}/libomp.so SYMBOLIC)
install(FILES ${PROJECT_BINARY_DIR}/libomp.so DESTINATION ${tree}/lib ${only})
if(FIRABI_HAS_QUADMATH)
  execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=libquadmath.so.0
    OUTPUT_VARIABLE quadmath OUTPUT_STRIP_TRAILING_WHITESPACE)
  firabi_carry(${quadmath} ${tree}/lib libquadmath.so.0)
endif()

set(licences ${CMAKE_INSTALL_DOCDIR}/licences)
foreach(package libllvm${FIRABI_LLVM_MAJOR} libstdc++6 libquadmath0 libjansson4 libzstd1 zlib1g)
  firabi_carry(/usr/share/doc/${package}/copyright ${licences} ${package})
endforeach()
foreach(text Apache-2.0 GPL-2 GPL-3 LGPL-2.1)
  firabi_carry(/usr/share/common-licenses/${text} ${licences} ${text})
endforeach()

set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_BINARY_DIR}/AddDownload.cmake)
file(WRITE ${CPACK_PROJECT_CONFIG_FILE} "if(NOT CPACK_GENERATOR STREQUAL DEB)
  list(APPEND CPACK_INSTALL_CMAKE_PROJECTS [[${PROJECT_BINARY_DIR}]] firabi download /)
endif()")
