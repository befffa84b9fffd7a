// LLVM's REDUCE hands logicals to its code for integers, which stops at them.
#include "../common/ReduceAnyType.h"
#include "Wrap.h"

#include <stdint.h>

#define ENTRY(kind, Type, manner)                                              \
  bool wrap##kind##manner(const Descriptor *array, Operation operation,        \
                          PARAMETERS)                                          \
      WRAPPER("_FortranAReduceLogical" #kind #manner);                         \
  bool wrap##kind##manner(const Descriptor *array, Operation operation,        \
                          PARAMETERS) {                                        \
    Type result = 0;                                                           \
    run(_FortranAReduceDerivedType, step##kind##manner, &result, array,        \
        operation, ARGUMENTS);                                                 \
    return result;                                                             \
  }

#define ENTRIES(kind, Type)                                                    \
  STEPS(Type, step##kind) ENTRY(kind, Type, Ref) ENTRY(kind, Type, Value)
ENTRIES(1, int8_t)
ENTRIES(2, int16_t)
ENTRIES(4, int32_t)
ENTRIES(8, int64_t)
