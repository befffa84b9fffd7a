#include "BuiltinTypes.h"

#include "LeafSummary.h"
#include "TypeContext.h"

static const struct {
  uint8_t bits; ///< 0 for what is no real.
  uint8_t fortranKind;
} formats[NUM_SCALARS] = {
    [FIRABI_SCALAR_HALF] = {16, 2},      [FIRABI_SCALAR_BFLOAT] = {16, 3},
    [FIRABI_SCALAR_FLOAT] = {32, 4},     [FIRABI_SCALAR_DOUBLE] = {64, 8},
    [FIRABI_SCALAR_X86_FP80] = {80, 10}, [FIRABI_SCALAR_FP128] = {128, 16},
    [FIRABI_SCALAR_PPC_FP128] = {128, 0}};

static unsigned alignmentOf(const Layout *layout, LLVMType llvm,
                            unsigned size) {
  unsigned alignment = 0;
  if (llvm.scalar == FIRABI_SCALAR_INTEGER && size == 8)
    alignment = layout->int64Alignment;
  else if (llvm.scalar == FIRABI_SCALAR_INTEGER && size == 16)
    alignment = layout->int128Alignment;
  else if (llvm.scalar == FIRABI_SCALAR_DOUBLE)
    alignment = layout->doubleAlignment;
  else if (llvm.scalar == FIRABI_SCALAR_FP128)
    alignment = layout->quadAlignment;
  else if (llvm.scalar == FIRABI_SCALAR_X86_FP80)
    alignment = size == 12 ? 4 : 16;
  return alignment ? alignment : size;
}

static FirabiType *initScalar(const TypeSystem *system, BuiltinType *builtin,
                              FirabiTypeKind kind, LLVMType llvm,
                              unsigned size) {
  const Layout *layout = &system->layout;
  uint16_t alignment = (uint16_t)alignmentOf(layout, llvm, size);
  builtin->type =
      (FirabiType){.kind = kind,
                   .alignment = alignment,
                   .llvmAlignment = alignment,
                   .size = size,
                   .system = system,
                   .llvm = llvm,
                   .leadsWithDouble = llvm.scalar == FIRABI_SCALAR_DOUBLE};
  if (kind == FIRABI_TYPE_INTEGER && size == 16 && layout->llvmInt128Alignment)
    builtin->type.llvmAlignment = layout->llvmInt128Alignment;
  builtin->type.plain =
      (PlainLayout){size, builtin->type.llvmAlignment, true, true};
  abiSummarizeLeaf(&builtin->type, builtin->members);
  return &builtin->type;
}

static void initPair(BuiltinType *builtin, FirabiTypeKind kind,
                     const FirabiType *first, const FirabiType *second) {
  FirabiType *type = &builtin->type;
  *type = *first;
  type->kind = kind;
  type->llvm = (LLVMType){.aggregate = type, .shape = FIRABI_SHAPE_AGGREGATE};
  type->alignment = type->llvmAlignment = second->alignment;
  uint64_t offset = alignTo(first->size, second->alignment);
  type->size = offset + second->size;
  type->plain = (PlainLayout){type->size, type->alignment, true, true};
  type->numMembers = 2;
  // Both members are leaves, so one array serves as fields and as summary.
  Field fields[] = {{first, 0}, {second, offset}};
  type->fields = type->stored = fields;
  type->numStored = 2;
  abiSummarizeMembers(type, builtin->members);
  type->fields = type->stored = builtin->members;
  type->element = first == second ? first : NULL;
}

static unsigned log2Of(unsigned power) {
  return (unsigned)__builtin_ctz(power);
}

static const FirabiType *signedInteger(const TypeSystem *system,
                                       unsigned size) {
  return &system->builtins.integers[true][log2Of(size)].type;
}

static void initIntegrals(TypeSystem *system) {
  BuiltinTypes *builtins = &system->builtins;
  for (unsigned size = 1; size <= 16; size *= 2) {
    unsigned i = log2Of(size);
    LLVMType llvm = llvmInteger(size);
    for (int isSigned = 0; isSigned < 2; ++isSigned)
      initScalar(system, &builtins->integers[isSigned][i], FIRABI_TYPE_INTEGER,
                 llvm, size)
          ->isSigned = isSigned;
    if (i < COUNT_OF(builtins->logicals))
      initScalar(system, &builtins->logicals[i], FIRABI_TYPE_LOGICAL, llvm,
                 size)
          ->isSigned = size > 1;
    if (i < COUNT_OF(builtins->characters))
      initScalar(system, &builtins->characters[i], FIRABI_TYPE_CHARACTER, llvm,
                 size)
          ->isSigned = size == 1 && !system->layout.unsignedChar;
  }
  builtins->logicals[0].type.llvm.bits = 1;
  initScalar(system, &builtins->bit, FIRABI_TYPE_INTEGER,
             builtins->logicals[0].type.llvm, 1);
}

void abiInitBuiltinTypes(TypeSystem *system) {
  BuiltinTypes *builtins = &system->builtins;
  const Layout *layout = &system->layout;
  initIntegrals(system);
  for (unsigned i = 0; i < NUM_SCALARS; ++i) {
    LLVMType llvm = {.scalar = (uint8_t)i, .bits = formats[i].bits};
    unsigned size = llvm.bits == 80 ? layout->x87Size : llvm.bits / 8;
    if (!size || (i == FIRABI_SCALAR_PPC_FP128 && layout->longDouble != i))
      continue;
    const FirabiType *real =
        initScalar(system, &builtins->reals[i], FIRABI_TYPE_REAL, llvm, size);
    initPair(&builtins->complexes[i], FIRABI_TYPE_COMPLEX, real, real);
  }
  initScalar(system, &builtins->shortLongDouble, FIRABI_TYPE_REAL, llvmDouble(),
             8);
  unsigned size = layout->pointerSize;
  LLVMType llvm = {.scalar = FIRABI_SCALAR_POINTER,
                   .bits = (uint16_t)(size * 8)};
  const FirabiType *pointer =
      initScalar(system, &builtins->pointer, FIRABI_TYPE_POINTER, llvm, size);
  initScalar(system, &builtins->hostLink, FIRABI_TYPE_HOST_LINK, llvm, size);
  initPair(&builtins->boxChar, FIRABI_TYPE_BOXCHAR, pointer,
           signedInteger(system, size));
  initPair(&builtins->characterProcedure, FIRABI_TYPE_CHARACTER_PROCEDURE,
           pointer, signedInteger(system, 8));
}

static const BuiltinTypes *builtinsOf(const FirabiTypeContext *context) {
  return &abiGetTypeSystem(context)->builtins;
}

const FirabiType *firabiTypeGetInteger(FirabiTypeContext *context,
                                       unsigned bits, bool isSigned,
                                       FirabiError *error) {
  if (!hasContext(context, error))
    return NULL;
  if (bits == 1)
    return &builtinsOf(context)->bit.type;
  if (!isPowerOfTwo(bits) || bits < 8 || bits > 128)
    return abiFail(error, FIRABI_INVALID,
                   "an integer has 1, 8, 16, 32, 64 or 128 bits, not %u", bits);
  return &builtinsOf(context)->integers[isSigned][log2Of(bits / 8)].type;
}

const FirabiType *firabiTypeGetLogical(FirabiTypeContext *context,
                                       unsigned kind, FirabiError *error) {
  if (!hasContext(context, error))
    return NULL;
  if (!isPowerOfTwo(kind) || kind > 8)
    return abiFail(error, FIRABI_INVALID,
                   "a logical has kind 1, 2, 4 or 8, not %u", kind);
  return &builtinsOf(context)->logicals[log2Of(kind)].type;
}

const FirabiType *firabiTypeGetCharacter(FirabiTypeContext *context,
                                         unsigned kind, FirabiError *error) {
  if (!hasContext(context, error))
    return NULL;
  if (!isPowerOfTwo(kind) || kind > 4)
    return abiFail(error, FIRABI_INVALID,
                   "a character has kind 1, 2 or 4, not %u", kind);
  return &builtinsOf(context)->characters[log2Of(kind)].type;
}

static const FirabiType *ofFormat(const FirabiTypeContext *context,
                                  const BuiltinType *types, const char *name,
                                  FirabiScalar format, FirabiError *error) {
  if (types[format].type.size)
    return &types[format].type;
  if (format == FIRABI_SCALAR_PPC_FP128)
    return abiFail(error, FIRABI_UNSUPPORTED, "%s has no IBM double-double",
                   abiGetTypeSystem(context)->triple);
  return abiFail(error, FIRABI_UNSUPPORTED, "%s has no %s(%u)",
                 abiGetTypeSystem(context)->triple, name,
                 formats[format].fortranKind);
}

const FirabiType *abiGetReal(FirabiTypeContext *context, FirabiScalar format,
                             FirabiError *error) {
  return ofFormat(context, builtinsOf(context)->reals, "real", format, error);
}

const FirabiType *abiGetComplex(FirabiTypeContext *context, FirabiScalar format,
                                FirabiError *error) {
  return ofFormat(context, builtinsOf(context)->complexes, "complex", format,
                  error);
}

static bool findFormat(const char *name, unsigned kind, FirabiScalar *format,
                       FirabiError *error) {
  for (unsigned i = 0; kind && i < NUM_SCALARS; ++i) {
    *format = (FirabiScalar)i;
    if (formats[i].fortranKind == kind)
      return true;
  }
  return abiFail(error, FIRABI_INVALID,
                 "a %s has kind 2, 3, 4, 8, 10 or 16, not %u", name, kind);
}

const FirabiType *firabiTypeGetReal(FirabiTypeContext *context, unsigned kind,
                                    FirabiError *error) {
  if (!hasContext(context, error))
    return NULL;
  FirabiScalar format = FIRABI_SCALAR_FLOAT;
  return findFormat("real", kind, &format, error)
             ? abiGetReal(context, format, error)
             : NULL;
}

const FirabiType *firabiTypeGetComplex(FirabiTypeContext *context,
                                       unsigned kind, FirabiError *error) {
  if (!hasContext(context, error))
    return NULL;
  FirabiScalar format = FIRABI_SCALAR_FLOAT;
  return findFormat("complex", kind, &format, error)
             ? abiGetComplex(context, format, error)
             : NULL;
}

const FirabiType *firabiTypeGetPointer(FirabiTypeContext *context) {
  return context ? &builtinsOf(context)->pointer.type : NULL;
}

const FirabiType *firabiTypeGetIndex(FirabiTypeContext *context) {
  const TypeSystem *system = context ? abiGetTypeSystem(context) : NULL;
  return system ? signedInteger(system, system->layout.pointerSize) : NULL;
}

const FirabiType *firabiTypeGetBoxChar(FirabiTypeContext *context) {
  return context ? &builtinsOf(context)->boxChar.type : NULL;
}

const FirabiType *firabiTypeGetCharacterProcedure(FirabiTypeContext *context) {
  return context ? &builtinsOf(context)->characterProcedure.type : NULL;
}

const FirabiType *firabiTypeGetHostLink(FirabiTypeContext *context) {
  return context ? &builtinsOf(context)->hostLink.type : NULL;
}
