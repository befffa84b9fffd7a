#include "DataLayout.h"

#include "Arithmetic.h"
#include "Errors.h"
#include "FIRTargets.h"
#include "Inspect.h"

#include "mlir-c/Dialect/LLVM.h"

MlirAttribute layoutSpecOf(MlirContext context, const FirabiTarget *target) {
  return firDataLayoutSpecGet(context, str(firabiTargetGetDataLayout(target)));
}

/// An entry's first number is a size or an ABI alignment; the rest is advice.
static bool entriesAgree(MlirAttribute a, MlirAttribute b) {
  if (!a.ptr || !b.ptr)
    return true;
  if (mlirAttributeIsADenseIntElements(a) &&
      mlirAttributeIsADenseIntElements(b))
    return mlirDenseElementsAttrGetInt64Value(a, 0) ==
           mlirDenseElementsAttrGetInt64Value(b, 0);
  return mlirAttributeEqual(a, b);
}

/// The fact on which two layouts disagree, or NULL.
static const char *contradiction(MlirAttribute spec, MlirAttribute real) {
  MlirContext context = mlirAttributeGetContext(real);
  const struct {
    MlirAttribute key;
    const char *fact;
  } facts[] = {
      {mlirStringAttrGet(context, str("dlti.endianness")), "the byte order"},
      {mlirTypeAttrGet(mlirLLVMPointerTypeGet(context, 0)),
       "the size of a pointer"},
      {mlirTypeAttrGet(mlirIntegerTypeGet(context, 16)),
       "the alignment of i16"},
      {mlirTypeAttrGet(mlirIntegerTypeGet(context, 32)),
       "the alignment of i32"},
      {mlirTypeAttrGet(mlirIntegerTypeGet(context, 64)),
       "the alignment of i64"},
      {mlirTypeAttrGet(mlirF32TypeGet(context)), "the alignment of f32"},
      {mlirTypeAttrGet(mlirF64TypeGet(context)), "the alignment of f64"},
      {mlirTypeAttrGet(mlirTypeParseGet(context, str("f128"))),
       "the alignment of f128"}};
  for (size_t i = 0; i < COUNT_OF(facts); ++i)
    if (!entriesAgree(firDataLayoutSpecLookup(spec, facts[i].key),
                      firDataLayoutSpecLookup(real, facts[i].key)))
      return facts[i].fact;
  return NULL;
}

bool checkModuleDataLayout(MlirOperation module, const FirabiTarget *target,
                           FirabiError *error) {
  MlirContext context = mlirOperationGetContext(module);
  MlirAttribute real = layoutSpecOf(context, target);
  MlirStringRef text = stringOf(attributeOf(module, "llvm.data_layout"));
  MlirAttribute specs[] = {attributeOf(module, "dlti.dl_spec"),
                           text.length ? firDataLayoutSpecGet(context, text)
                                       : (MlirAttribute){0}};
  if (text.length && !specs[1].ptr)
    return abiFail(error, FIRABI_INVALID,
                   "the module's data layout is malformed");
  for (size_t i = 0; i < COUNT_OF(specs); ++i) {
    const char *fact = specs[i].ptr ? contradiction(specs[i], real) : NULL;
    if (fact)
      return abiFail(error, FIRABI_INVALID,
                     "the module's data layout contradicts %s on %s",
                     firabiTargetGetTriple(target), fact);
  }
  return true;
}

unsigned stackAddressSpaceOf(MlirContext context, const FirabiTarget *target) {
  MlirAttribute space = firDataLayoutSpecLookup(
      layoutSpecOf(context, target),
      mlirStringAttrGet(context, str("dlti.alloca_memory_space")));
  return space.ptr ? (unsigned)mlirIntegerAttrGetValueUInt(space) : 0;
}
