// MinGW's versions of these lose many digits for arguments near 1. Those for
// long double have digits to spare.
#include <math.h>

double acosh(double x) { return (double)acoshl(x); }
float acoshf(float x) { return (float)acoshl(x); }
double pow(double x, double y) { return (double)powl(x, y); }
