// flang's descriptor, as ISO_Fortran_binding.h has it, with room for any rank.
#ifndef FIRABI_RUNTIME_DESCRIPTOR_H
#define FIRABI_RUNTIME_DESCRIPTOR_H

#include <stddef.h>

enum { TYPE_INTEGER_16 = 11, TYPE_REAL_8 = 28, TYPE_REAL_10 = 29 };

typedef struct Descriptor {
  void *address;
  size_t elementSize;
  int version;
  unsigned char rank, type, attribute, extra;
  struct {
    ptrdiff_t lowerBound, extent, stride;
  } dimensions[15];
} Descriptor;

static inline size_t countElements(const Descriptor *array) {
  size_t count = 1;
  for (unsigned i = 0; i < array->rank; ++i)
    count *= (size_t)array->dimensions[i].extent;
  return count;
}

#endif
