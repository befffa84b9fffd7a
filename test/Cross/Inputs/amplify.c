#include <complex.h>

struct reading {
  float level;
  long count;
};

struct reading amplify(struct reading r, float complex gain) {
  return (struct reading){r.level * crealf(gain), r.count * (long)cimagf(gain)};
}
