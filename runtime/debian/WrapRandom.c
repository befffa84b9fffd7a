// LLVM's RANDOM_NUMBER loses the upper bits of a REAL(10), so that each is less
// than 1e-8.
#if __LDBL_MANT_DIG__ == 64
#include "Descriptor.h"
#include "Wrap.h"

#include <stdint.h>

typedef void Draw(const Descriptor *harvest, const char *source, int line);
Draw draw WRAPPED("_FortranARandomNumber");
Draw wrapDraw WRAPPER("_FortranARandomNumber");

static void *elementAt(const Descriptor *array, size_t index) {
  char *address = array->address;
  for (unsigned i = 0; i < array->rank; ++i) {
    size_t extent = (size_t)array->dimensions[i].extent;
    address += (ptrdiff_t)(index % extent) * array->dimensions[i].stride;
    index /= extent;
  }
  return address;
}

void wrapDraw(const Descriptor *harvest, const char *source, int line) {
  if (harvest->type != TYPE_REAL_10) {
    draw(harvest, source, line);
    return;
  }
  double halves[2];
  Descriptor pair = {halves,           sizeof *halves,
                     harvest->version, 1,
                     TYPE_REAL_8,      .dimensions = {{1, 2, sizeof *halves}}};
  for (size_t i = 0, count = countElements(harvest); i < count; ++i) {
    draw(&pair, source, line);
    *(long double *)elementAt(harvest, i) =
        (uint32_t)(halves[0] * 0x1p32) * 0x1p-32L +
        (uint32_t)(halves[1] * 0x1p32) * 0x1p-64L;
  }
}
#endif
