// Is called by program.f90.
#include <complex.h>

struct wave {
  float complex amplitude;
  float frequency;
};

struct wave octave(struct wave w) {
  return (struct wave){w.amplitude / 2, w.frequency * 2};
}
