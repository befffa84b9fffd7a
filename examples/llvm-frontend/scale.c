// The C that the front end's module calls, and a main that calls the module.
#include <stdio.h>

struct sample {
  union {
    float real;
    int whole;
  };
  unsigned isReal : 1;
};

struct sample scale(struct sample sample, double factor) {
  if (sample.isReal)
    sample.real *= (float)factor;
  return sample;
}

float tripled(struct sample sample);

int main(void) {
  printf("%g\n", tripled((struct sample){.real = 1.5F, .isReal = 1}));
  return 0;
}
