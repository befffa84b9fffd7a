// No document has these rules; they come from runs against GCC 12.
#include "SparcGCC.h"

/// The attribute `packed` counts only on a field that it could move, and
/// #pragma pack does not count.
bool abiHidesRealsFromGCC(const FirabiType *type) {
  for (uint64_t i = 0; isRecord(type) && i < type->numMembers; ++i) {
    FieldBits bits = bitsOf(type, i);
    if ((type->packed || (bits.flags & FIRABI_FIELD_PACKED)) &&
        (isBitField(bits) || type->fields[i].type->alignment > 1))
      return true;
  }
  return type->isUnion;
}

/// Whether a register could hold the type, and each of its parts.
static bool hasRegisterSizes(const FirabiType *type) {
  if (!isPowerOfTwo(type->size) || type->summary.hasFlexibleArray)
    return false;
  if (isArray(type))
    return hasRegisterSizes(type->element);
  for (uint64_t i = 0; isRecord(type) && i < type->numMembers; ++i)
    if (type->fields[i].type->size && !hasRegisterSizes(type->fields[i].type))
      return false;
  return true;
}

/// A struct that one real or complex fills is taken for that member.
static bool isOneReal(const FirabiType *type) {
  for (uint64_t i = 0; isStruct(type) && i < type->numMembers; ++i)
    if (type->fields[i].type->size == type->size &&
        isOneReal(type->fields[i].type))
      return true;
  return isReal(type) || isComplex(type);
}

bool abiIsOneIntegerToGCC(const FirabiType *type) {
  return type->alignment >= type->size && hasRegisterSizes(type) &&
         !isOneReal(type);
}
