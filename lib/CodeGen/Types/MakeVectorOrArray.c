// Checks the description of a vector or an array, and makes its type.
#include "CompareWithLLVMLayout.h"
#include "LeafSummary.h"
#include "NewType.h"

#include <inttypes.h>

static bool checkElement(const TypeSystem *system, const FirabiType *element,
                         FirabiError *error) {
  const char *fault = abiFaultOfMember(system, element);
  if (fault)
    abiFail(error, FIRABI_INVALID, "the element %s", fault);
  return !fault;
}

const FirabiType *firabiTypeGetVector(FirabiTypeContext *context,
                                      const FirabiType *element, uint64_t lanes,
                                      FirabiError *error) {
  if (!hasContext(context, error))
    return NULL;
  const TypeSystem *system = abiGetTypeSystem(context);
  if (!checkElement(system, element, error))
    return NULL;
  if ((element->kind != FIRABI_TYPE_INTEGER && !isReal(element)) ||
      element->size > 8)
    return abiFail(error, FIRABI_INVALID,
                   "a vector holds integers or reals of up to 64 bits");
  if (!isPowerOfTwo(lanes) || lanes < 2 || lanes > 64 / element->size)
    return abiFail(error, FIRABI_UNSUPPORTED,
                   "a vector has a power of two of lanes, at least 2 and at "
                   "most 64 bytes; this one has %" PRIu64,
                   lanes);
  const Layout *layout = &system->layout;
  uint16_t size = (uint16_t)(element->size * lanes);
  FirabiType type = {.kind = FIRABI_TYPE_VECTOR,
                     .alignment = size,
                     .llvmAlignment = size,
                     .size = size,
                     .system = system,
                     .llvm = llvmVector(element->llvm, lanes),
                     .numMembers = lanes,
                     .element = element};
  if (layout->maxVectorAlignment)
    type.alignment = (uint16_t)minOf(size, layout->maxVectorAlignment);
  if (size == 16 && layout->llvmVector128Alignment)
    type.llvmAlignment = layout->llvmVector128Alignment;
  type.plain = (PlainLayout){size, type.llvmAlignment, true, true};
  NewType *made = abiKeepType(context, &type, 1, error);
  if (!made)
    return NULL;
  abiSummarizeLeaf(&made->type, made->members);
  return abiInternType(context, &made->type, error);
}

const FirabiType *firabiTypeGetArray(FirabiTypeContext *context,
                                     const FirabiType *element, uint64_t length,
                                     FirabiError *error) {
  if (!hasContext(context, error))
    return NULL;
  const TypeSystem *system = abiGetTypeSystem(context);
  if (!checkElement(system, element, error))
    return NULL;
  if (element->size && length > maxObjectSize(system) / element->size)
    return abiFailTooLarge(system, "array", error);
  FirabiType type = {.kind = FIRABI_TYPE_ARRAY,
                     .alignment = element->alignment,
                     .llvmAlignment = element->llvmAlignment,
                     .size = element->size * length,
                     .system = system,
                     .mustStay = element->mustStay,
                     .isMarkedAligned = element->isMarkedAligned,
                     .requiredAlignment = element->requiredAlignment,
                     .leadsWithDouble = element->leadsWithDouble,
                     .depth = (uint16_t)(element->depth + 1),
                     .numMembers = length,
                     .element = element};
  size_t numLeaves = minOf(element->leaves.count * length, MAX_LEAVES);
  NewType *made = abiKeepType(context, &type, numLeaves, error);
  if (!made)
    return NULL;
  abiFindPlainLayout(&made->type);
  abiSummarizeMembers(&made->type, made->members);
  return abiInternType(context, &made->type, error);
}
