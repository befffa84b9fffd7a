// Makes entry points for REDUCE from LLVM's one for derived types, which can do
// the work for any type.
#ifndef FIRABI_RUNTIME_REDUCE_ANY_TYPE_H
#define FIRABI_RUNTIME_REDUCE_ANY_TYPE_H

#include <stdbool.h>

typedef struct Descriptor Descriptor;
typedef void (*Operation)(void);
typedef void (*Step)(void *result, const void *x, const void *y);

#define PARAMETERS                                                             \
  const char *source, int line, int dim, const Descriptor *mask,               \
      const void *identity, bool ordered
#define ARGUMENTS source, line, dim, mask, identity, ordered

typedef void Reduce(void *result, const Descriptor *array, Step step,
                    PARAMETERS);
Reduce _FortranAReduceDerivedType, _FortranAReduceDerivedTypeDim;

/// A step has no argument that could carry it.
static _Thread_local Operation current;

static inline void run(Reduce *reduce, Step step, void *result,
                       const Descriptor *array, Operation operation,
                       PARAMETERS) {
  // An operation may use REDUCE itself.
  Operation outer = current;
  current = operation;
  reduce(result, array, step, ARGUMENTS);
  current = outer;
}

/// The steps for an operation that takes references, and one that takes values.
#define STEPS(Type, name)                                                      \
  static void name##Ref(void *result, const void *x, const void *y) {          \
    *(Type *)result = ((Type (*)(const void *, const void *))current)(x, y);   \
  }                                                                            \
  static void name##Value(void *result, const void *x, const void *y) {        \
    *(Type *)result =                                                          \
        ((Type (*)(Type, Type))current)(*(const Type *)x, *(const Type *)y);   \
  }

/// An entry point whose first argument receives the result.
#define INTO(name, reduce, step)                                               \
  void name(void *result, const Descriptor *array, Operation operation,        \
            PARAMETERS) {                                                      \
    run(reduce, step, result, array, operation, ARGUMENTS);                    \
  }

#endif
