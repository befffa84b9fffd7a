# LLVM's code narrows 64-bit subscripts to size_t, and flang has INTEGER(16) everywhere.
flags += -D_FILE_OFFSET_BITS=64 -D_TIME_BITS=64 -fforce-enable-int128 -Wno-c++11-narrowing

ifeq ($(GNU),i686-linux-gnu)
# The x87 would round otherwise than the compiler's code does.
flags += -msse2 -mfpmath=sse
endif
ifeq ($(GNU),powerpc-linux-gnu)
# libgcc returns a complex product otherwise than clang expects.
flags += -fcx-fortran-rules
# Or else every program would need code that it can write to.
flags += -msecure-plt
endif
