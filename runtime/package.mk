# The rules for a runtime that starts from Debian's archive.

compile := exec $(GNU)-gcc
wrappers := $(patsubst %,objects/%.o,$(notdir $(wildcard $(own)/debian/*.c)))
objects := $(wrappers)

objects/%.c.o: $(own)/debian/%.c commands
	$(compile) $(own_flags) -c $< -o $@

# Each function that a wrapper defines gets a new name in Debian's object; see
# debian/Wrap.h. A grep fails if the archive is no longer as we expect it.
start.a: package.a $(wrappers)
	cp $< $@
	$(GNU)-ar t $@ | grep -qFx $(replaced).o
	$(GNU)-ar d $@ $(replaced).o
	$(GNU)-nm -A $@ >symbols
	set -e; for symbol in $$($(GNU)-nm $(wrappers) | sed -n 's/.* T //p'); do \
	  line=$$(grep " T $$symbol$$" symbols); \
	  member=$$(echo "$$line" | cut -d: -f2); \
	  $(GNU)-ar x $@ $$member; \
	  $(GNU)-objcopy --redefine-sym $$symbol=__real_$$symbol $$member; \
	  $(GNU)-ar r $@ $$member; \
	done
