# Debian has WASI's C library under its older name.
wasi := wasm32-wasi
flags += -D_GNU_SOURCE -nostdlibinc -idirafter /usr/include/$(wasi) \
  -D_WASI_EMULATED_SIGNAL -D_WASI_EMULATED_PROCESS_CLOCKS -D_WASI_EMULATED_GETPID
cxx_flags := -isystem /usr/include/$(wasi)/c++/v1
archiver := "$${CLANG%/*}/llvm-ar"
