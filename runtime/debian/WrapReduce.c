// LLVM's REDUCE expects a COMPLEX(10) from the operation in memory, as for a
// C++ class, but it comes in the x87's registers.
#if __LDBL_MANT_DIG__ == 64
#include "../common/ReduceAnyType.h"
#include "Wrap.h"

STEPS(long double _Complex, step)

#define ENTRY(name, reduce, step)                                              \
  void wrap##name(void *, const Descriptor *, Operation, PARAMETERS)           \
      WRAPPER("_FortranACppReduceComplex10" #name);                            \
  INTO(wrap##name, reduce, step)
ENTRY(Ref, _FortranAReduceDerivedType, stepRef)
ENTRY(Value, _FortranAReduceDerivedType, stepValue)
ENTRY(DimRef, _FortranAReduceDerivedTypeDim, stepRef)
ENTRY(DimValue, _FortranAReduceDerivedTypeDim, stepValue)
#endif
