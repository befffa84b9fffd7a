#include <complex.h>

struct sample {
  float level;
  int count;
  double time;
};

struct sample advance(struct sample from, double complex step) {
  return (struct sample){from.level + (float)creal(step), from.count + 1,
                         from.time + cimag(step)};
}
