// LLVM's MINVAL of no INTEGER(16) elements is -1, where it must be HUGE.
#include "Descriptor.h"
#include "Wrap.h"

#include <stdlib.h>

__extension__ typedef __int128 Integer;

typedef Integer Whole(const Descriptor *array, const char *source, int line,
                      int dim, const Descriptor *mask);
Whole minval WRAPPED("_FortranAMinvalInteger16");
Whole wrapMinval WRAPPER("_FortranAMinvalInteger16");
Whole maxval __asm__("_FortranAMaxvalInteger16");

typedef void Along(Descriptor *result, const Descriptor *array, int dim,
                   const char *source, int line, const Descriptor *mask);
Along minvalDim WRAPPED("_FortranAMinvalDim");
Along wrapMinvalDim WRAPPER("_FortranAMinvalDim");
Along maxvalDim __asm__("_FortranAMaxvalDim");

/// Only of no elements is the least above the greatest, which is then -HUGE-1.
static Integer corrected(Integer least, Integer greatest) {
  return least > greatest ? ~greatest : least;
}

Integer wrapMinval(const Descriptor *array, const char *source, int line,
                   int dim, const Descriptor *mask) {
  Integer least = minval(array, source, line, dim, mask);
  return least == -1 ? corrected(least, maxval(array, source, line, dim, mask))
                     : least;
}

void wrapMinvalDim(Descriptor *result, const Descriptor *array, int dim,
                   const char *source, int line, const Descriptor *mask) {
  minvalDim(result, array, dim, source, line, mask);
  if (array->type != TYPE_INTEGER_16)
    return;
  Descriptor greatest = {0};
  maxvalDim(&greatest, array, dim, source, line, mask);
  Integer *least = result->address;
  for (size_t i = 0, count = countElements(result); i < count; ++i)
    least[i] = corrected(least[i], ((Integer *)greatest.address)[i]);
  free(greatest.address);
}
