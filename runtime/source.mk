# The rules for LLVM's part of a runtime. LLVM's own CMake files want all of its
# tree, and take MinGW for MSVC; they compile every file in these folders.

compile ?= exec "$$CLANG" --target=$(TRIPLE)
llvm_flags = $(flags) -w $(systems:%=-I%) -I$(llvm)/flang-rt/include \
  -I$(llvm)/flang-rt/lib -I$(llvm)/flang/include
# Fortran programs link no C++ library.
cxx_flags += -std=gnu++17 -fno-exceptions -fno-rtti -funwind-tables \
  -fno-asynchronous-unwind-tables -D_GLIBCXX_NO_ASSERTIONS \
  '-D_GLIBCXX_THROW_OR_ABORT(_EXC)=(__builtin_abort())'

sources += $(filter-out $(addprefix %/,$(replaced) $(unused)),$(wildcard $(llvm)/flang-rt/lib/runtime/*.cpp \
  $(llvm)/flang-rt/lib/runtime/*.c $(llvm)/flang/lib/Decimal/*.cpp))
objects := objects/iso_fortran_env_impl.f90.o

# Where long double is REAL(16), libm does its mathematics.
ifeq ($(shell echo __LDBL_MANT_DIG__ | $(compile) -E -P -),113)
flags += -DHAS_LIBM
sources += quadmath.cpp $(wildcard $(llvm)/flang-rt/lib/quadmath/*.c)
endif

# As one file, since its fifty parts are small and have large headers.
quadmath.cpp: $(wildcard $(llvm)/flang-rt/lib/quadmath/*.cpp)
	for part in $^; do echo "#include \"$$part\""; done >$@

# Most files would spend most of their time reading these headers.
objects/Standard.pch: $(own)/Standard.h commands
	$(compile) $(llvm_flags) $(cxx_flags) -fpch-instantiate-templates -MD -MP \
	  -x c++-header $< -o $@

# These have a function for each pair of kinds. At -O2 they would take three
# quarters of the build's time. The precompiled headers are only for -O2.
for_size := extrema findloc matmul matmul-transpose reduce
speed_flags := -include-pch objects/Standard.pch
$(for_size:%=objects/%.cpp.o): speed_flags := -Oz

# MATMUL's speed matters, so it is compiled again for two arrays of a usual type.
# Those functions get other names in the slow copy.
usual_types := Integer-4 Integer-8 Real-4 Real-8 Complex-4 Complex-8
matmul_files := $(notdir $(wildcard $(llvm)/flang-rt/lib/runtime/matmul*.cpp))
objects += $(matmul_files:%=objects/usual-%.o)
$(matmul_files:%=objects/%.o): file_flags := $(foreach type,$(subst -,,$(usual_types)), \
  $(foreach name,Matmul MatmulTranspose,-D_FortranA$(name)$(type)$(type)=_Slow$(name)$(type)))

usual/flang/Runtime/matmul-instances.inc: $(own)/source.mk
	mkdir -p $(@D)
	for type in $(usual_types); do echo "MATMUL_INSTANCE($$type, $$type)"; done | tr - , >$@

objects/usual-%.cpp.o: %.cpp usual/flang/Runtime/matmul-instances.inc objects/Standard.pch
	$(compile) -Iusual $(llvm_flags) $(cxx_flags) $(speed_flags) -MMD -MP -c $< -o $@

objects/%.cpp.o: %.cpp objects/Standard.pch
	$(compile) $(llvm_flags) $(cxx_flags) $(speed_flags) $(file_flags) -MMD -MP -c $< -o $@
	$(progress)

objects/%.c.o: $(llvm)/flang-rt/lib/runtime/%.c commands
	$(compile) $(llvm_flags) -std=gnu11 -MMD -MP -c $< -o $@

objects/%.c.o: $(llvm)/flang-rt/lib/quadmath/%.c commands
	$(compile) $(llvm_flags) -std=gnu11 -MMD -MP -c $< -o $@

objects/%.f90.o: $(llvm)/flang/module/%.f90 commands FORCE
	exec "$$FLANG" --target=$(TRIPLE) -O2 -fPIC -module-dir objects -c $< -o $@

start.a:
	echo '!<arch>' >$@
