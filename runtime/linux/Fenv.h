// glibc has all that the IEEE modules need.
#include <fenv.h>
