# Builds one target's runtime. scripts/build.sh runs it in a folder that holds:
#
#   source/firabi  a copy of this folder
#   source/llvm    LLVM's source with our edits, if ORIGIN is "source"
#   package.a      Debian's archive, if ORIGIN is "package"
#
# TRIPLE, GNU, SYSTEM and ORIGIN are the target's fields in targets.txt. CLANG
# and FLANG are paths, which come in the environment as they may have spaces.

.DELETE_ON_ERROR:
.SUFFIXES:

library := libflang_rt.runtime.a
own := source/firabi
llvm := source/llvm
$(library):

# Fused operations would round otherwise than the host's runtime does.
flags := -O2 -ffp-contract=off -DNDEBUG -ffile-prefix-map=$(llvm)/=
comma := ,
systems := $(addprefix $(own)/,$(subst $(comma), ,$(SYSTEM)))
own_flags = $(flags) -std=gnu11 $(systems:%=-I%)
archiver := $(GNU)-ar
include $(wildcard $(systems:%=%/settings.mk))

# common/Exceptions.c takes the place of this file of LLVM's.
replaced := exceptions.cpp
sources := $(wildcard $(own)/common/*.c $(systems:%=%/*.c))

# It says how to compile, and makes start.a, to which the objects are added.
include $(own)/$(ORIGIN).mk

objects += $(patsubst %,objects/%.o,$(notdir $(sources)))
vpath %.cpp $(sort $(dir $(filter %.cpp,$(sources))))

# Progress goes to the standard output, on one line if that is a terminal.
total := $(words $(objects))
progress = set -- objects/*.o; line="$(TRIPLE): compiled $$\# of $(total) files"; \
  if [ -t 1 ]; then printf '%s\r' "$$line"; elif [ $$(($$\# % 10)) = 0 ]; then echo "$$line"; fi

# This file changes only when the commands do, and then all is compiled again.
commands: FORCE
	mkdir -p objects
	{ ($(compile) --version) && echo $(own_flags) $(llvm_flags) $(cxx_flags); } >$@.new
	cmp -s $@.new $@ || mv $@.new $@

# Or else the optimiser could make a function of libm call itself.
objects/Math%.c.o: private own_flags += -fno-builtin

vpath %.c $(own)/common $(systems)
objects/%.c.o: %.c commands
	$(compile) $(own_flags) -MMD -MP -c $< -o $@

$(library): start.a $(objects) FORCE
	cp start.a $@
	$(archiver) rcsD $@ $(objects)

FORCE:

-include $(wildcard objects/*.d)
