// A C library's header, for which api.f90 is the binding.
#include <stddef.h>

struct span {
  double *data;
  size_t length;
};

void count(long *n);
double total(struct span values);
