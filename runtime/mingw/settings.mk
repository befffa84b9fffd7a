# Without this, off_t and the results of lseek and stat have 32 bits.
flags += -D_FILE_OFFSET_BITS=64

$(patsubst %,objects/%.cpp.o,misc-intrinsic random time-intrinsic): file_flags := -include Services.h
