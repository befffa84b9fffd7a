// A target's layout facts, and the types that need no allocation.
#ifndef FIRABI_TARGETTYPES_H
#define FIRABI_TARGETTYPES_H

#include "TargetLayout.h"
#include "TypeInfo.h"

typedef struct BuiltinType {
  FirabiType type;
  Field members[2];
} BuiltinType;

enum { NUM_SCALARS = FIRABI_SCALAR_PPC_FP128 + 1 };

typedef struct BuiltinTypes {
  BuiltinType integers[2][5]; ///< By signedness, then by log2 of the size.
  BuiltinType logicals[4];
  BuiltinType characters[3];
  BuiltinType reals[NUM_SCALARS]; ///< By format; of size 0 if absent.
  BuiltinType complexes[NUM_SCALARS];
  /// Where long double is a double, some rules still tell the two apart.
  BuiltinType shortLongDouble;
  BuiltinType bit, pointer, hostLink, boxChar, characterProcedure;
} BuiltinTypes;

struct TypeSystem {
  Layout layout;
  const char *triple; ///< For messages.
  BuiltinTypes builtins;
};

#endif
