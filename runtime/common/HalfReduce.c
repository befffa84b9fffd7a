// REDUCE for reals and complexes of kinds 2 and 3, which flang calls and LLVM's
// runtime lacks.
#include "Half.h"
#include "ReduceAnyType.h"

STEPS(Half, stepReal)
STEPS(ComplexHalf, stepComplex)

#ifdef __mips__
/// Here each part of a complex real has a register; those of an integer share
/// one.
static void stepParts(void *result, const void *x, const void *y) {
  const Half *left = x;
  const Half *right = y;
  *(ComplexHalf *)result = ((ComplexHalf (*)(Half, Half, Half, Half))current)(
      left[0], left[1], right[0], right[1]);
}
#define stepComplexValue stepParts
#endif

static float widen2(Half x) { return __extendhfsf2(x); }

static float widen3(Half x) {
  union {
    uint32_t bits;
    float value;
  } wide = {(uint32_t)(HalfBits){.half = x}.bits << 16};
  return wide.value;
}

// flang expects a real result as a float, and narrows it again.
#define ENTRIES(kind, by)                                                      \
  float _FortranAReduceReal##kind##by(const Descriptor *array,                 \
                                      Operation operation, PARAMETERS) {       \
    Half result;                                                               \
    run(_FortranAReduceDerivedType, stepReal##by, &result, array, operation,   \
        ARGUMENTS);                                                            \
    return widen##kind(result);                                                \
  }                                                                            \
  INTO(_FortranAReduceReal##kind##Dim##by, _FortranAReduceDerivedTypeDim,      \
       stepReal##by)                                                           \
  INTO(_FortranACppReduceComplex##kind##by, _FortranAReduceDerivedType,        \
       stepComplex##by)                                                        \
  INTO(_FortranACppReduceComplex##kind##Dim##by,                               \
       _FortranAReduceDerivedTypeDim, stepComplex##by)
ENTRIES(2, Ref)
ENTRIES(2, Value)
ENTRIES(3, Ref)
ENTRIES(3, Value)
