#include "Lowering.h"

#include "DialectTypes.h"

#include "mlir-c/Dialect/LLVM.h"

#include <stdlib.h>

static MlirType pieceType(const Builder *builder, Scope *scope,
                          const LoweredValue *value, const FirabiPiece *piece) {
  if (value->transfer == TRANSFER_UNCHANGED)
    return value->type;
  FirabiRole role = piece->role;
  if (role == FIRABI_ROLE_ADDRESS) {
    unsigned space = value->plan->addressSpace;
    return space || value->stored.ptr
               ? mlirLLVMPointerTypeGet(builder->context, space)
               : firReferenceTypeGet(value->type);
  }
  if (value->transfer != TRANSFER_PAIR || role == FIRABI_ROLE_LENGTH)
    return rwLLVMType(builder, &scope->llvmTypes, piece->type);
  return firTypeIsABoxChar(value->type)
             ? firReferenceTypeGet(firBoxCharTypeGetElement(value->type))
             : mlirTupleTypeGetType(value->type, 0);
}

/// The type that byval, byref or sret names. It is LLVM's own, as not every
/// operation that can carry one converts it on the way to LLVM.
static bool addMemoryAttributes(const Builder *builder, Scope *scope,
                                const LoweredValue *value,
                                MlirNamedAttribute *list, intptr_t *count) {
  FirabiPassing passing = value->plan->passing;
  if (passing == FIRABI_PASS_COPY)
    return true;
  MlirType type =
      rwLLVMType(builder, &scope->llvmTypes, llvmInMemory(value->layout));
  if (!type.ptr)
    return false;
  list[(*count)++] = named(builder,
                           passing == FIRABI_PASS_BYVAL   ? "llvm.byval"
                           : passing == FIRABI_PASS_BYREF ? "llvm.byref"
                                                          : "llvm.sret",
                           mlirTypeAttrGet(type));
  list[(*count)++] =
      named(builder, "llvm.align",
            integerAttribute(builder, 32, value->plan->alignment));
  return true;
}

static bool lowerAttributes(const Builder *builder, Scope *scope,
                            const LoweredValue *value, unsigned promises,
                            const FirabiPiece *piece,
                            MlirAttribute *dictionary) {
  // MLIR has no names for the rest. To the back end, the absence of noext means
  // the same, and the others only help the optimiser.
  static const struct {
    unsigned bit;
    const char *name;
  } units[] = {{FIRABI_ATTR_SIGNEXT, "llvm.signext"},
               {FIRABI_ATTR_ZEROEXT, "llvm.zeroext"},
               {FIRABI_ATTR_INREG, "llvm.inreg"},
               {FIRABI_ATTR_NEST, "llvm.nest"},
               {PROMISE_NOALIAS, "llvm.noalias"}};
  MlirNamedAttribute list[COUNT_OF(units) + 3];
  intptr_t count = 0;
  for (size_t i = 0; i < COUNT_OF(units); ++i)
    if (promises & units[i].bit)
      list[count++] =
          named(builder, units[i].name, mlirUnitAttrGet(builder->context));
  unsigned stackAlignment = piece->stackAlignment;
  if (stackAlignment)
    list[count++] = named(builder, "llvm.alignstack",
                          integerAttribute(builder, 64, stackAlignment));
  if (value->transfer == TRANSFER_MEMORY &&
      !addMemoryAttributes(builder, scope, value, list, &count))
    return false;
  if (count)
    *dictionary = mlirDictionaryAttrGet(builder->context, count, list);
  return true;
}

/// Whether flang's own conversion of the type gives just the planned piece.
static bool isOwnPiece(const LoweredValue *value) {
  const FirabiPiece *piece = firabiValueGetPiece(value->plan, 0);
  FirabiTypeKind kind = value->layout->kind;
  if (value->numPieces != 1 || isAggregate(value->layout))
    return false;
  // firabi-flang gives an index 64 bits, even where it travels in fewer.
  if (mlirTypeIsAIndex(value->type))
    return value->layout->size == 8;
  if (kind == FIRABI_TYPE_CHARACTER)
    return piece->type.shape == FIRABI_SHAPE_ARRAY;
  if (kind == FIRABI_TYPE_LOGICAL)
    return piece->type.bits != 1;
  return piece->type.scalar == value->layout->llvm.scalar &&
         piece->type.lanes == value->layout->numMembers;
}

static Transfer transferOf(const LoweredValue *value, bool isResult,
                           unsigned keep) {
  if (!value->layout || isKeptType(value->type, keep))
    return TRANSFER_UNCHANGED;
  if (firTypeIsABoxChar(value->type) ||
      firTypeIsACharacterProcedureTuple(value->type))
    return isResult ? TRANSFER_UNCHANGED : TRANSFER_PAIR;
  if (isIndirect(value->plan))
    return TRANSFER_MEMORY;
  return isOwnPiece(value) ? TRANSFER_UNCHANGED : TRANSFER_PIECES;
}

/// flang may leave out tail padding, but may not move a field or add bytes.
static bool isLaidOutAlike(const FirabiType *type) {
  return type->plain.hasSameOffsets && type->plain.size <= type->size;
}

typedef struct Lowerer {
  const Builder *builder;
  Scope *scope;
  Arena *arena;
  unsigned keep;
  Lowering *lowering;
  MlirType *parameters;
  FirabiError *error;
} Lowerer;

static bool lowerPiece(const Lowerer *lowerer, const LoweredValue *value,
                       LoweredPiece *piece) {
  Lowering *lowering = lowerer->lowering;
  piece->index = piece->plan->index;
  piece->type = pieceType(lowerer->builder, lowerer->scope, value, piece->plan);
  for (Party party = PARTY_CALLER; party <= PARTY_CALLEE; ++party) {
    unsigned promises =
        promisesOf(lowering->plan, value->plan, piece->plan, party);
    if (!lowerAttributes(lowerer->builder, lowerer->scope, value, promises,
                         piece->plan, &piece->attributes[party]))
      return false;
    lowering->addsAttributes |= piece->attributes[party].ptr != NULL;
  }
  lowerer->scope->hasAggregatePieces |=
      piece->type.ptr && firTypeIsAnLLVMAggregate(piece->type);
  return piece->type.ptr;
}

static bool isFIRType(MlirType type) {
  return mlirStringRefEqual(mlirDialectGetNamespace(mlirTypeGetDialect(type)),
                            str("fir"));
}

/// MLIR's conversion to LLVM removes the cast of a complex, an index or a
/// signed integer.
static bool chooseStoredType(const Lowerer *lowerer, LoweredValue *value) {
  if (!value->layout)
    return true;
  if (firTypeIsAnLLVMAggregate(value->type)) {
    value->stored = value->type;
    return true;
  }
  if (!lowerer->scope->isPlain)
    return true;
  if (!isImportable(value->type) || isFIRType(value->type))
    return abiFail(lowerer->error, FIRABI_INVALID, "%s",
                   isFIRType(value->type)
                       ? "a type of FIR needs a module with fir.defaultkind"
                       : "this type has no C equivalent");
  value->stored = rwLLVMType(lowerer->builder, &lowerer->scope->llvmTypes,
                             value->layout->llvm);
  return value->stored.ptr || abiFailOutOfMemory(lowerer->error);
}

static bool lowerValue(const Lowerer *lowerer, LoweredValue *value,
                       MlirType type, const FirabiValue *plan) {
  Lowering *lowering = lowerer->lowering;
  bool isResult = value == &lowering->result;
  *value = (LoweredValue){.type = type,
                          .layout = plan->type,
                          .plan = plan,
                          .numPieces = plan->numPieces};
  value->transfer = transferOf(value, isResult, lowerer->keep);
  if (!chooseStoredType(lowerer, value))
    return false;
  if (value->layout && !isLaidOutAlike(value->layout)) {
    abiFail(lowerer->error, FIRABI_INVALID,
            "C on %s lays this type out differently from flang; spell "
            "out its padding as components",
            firabiTargetGetTriple(lowerer->scope->importer.target));
    return false;
  }
  value->pieces =
      arenaAllocate(lowerer->arena, value->numPieces, sizeof *value->pieces);
  if (!value->pieces) {
    abiFailOutOfMemory(lowerer->error);
    return false;
  }
  lowering->usesMemory |= value->transfer == TRANSFER_MEMORY;
  lowering->changesType |= value->transfer != TRANSFER_UNCHANGED;
  for (size_t i = 0; i < value->numPieces; ++i) {
    LoweredPiece *piece = &value->pieces[i];
    piece->plan = firabiValueGetPiece(plan, i);
    if (!lowerPiece(lowerer, value, piece)) {
      abiFailOutOfMemory(lowerer->error);
      return false;
    }
    if (!isResult || value->transfer == TRANSFER_MEMORY)
      lowerer->parameters[piece->index] = piece->type;
  }
  return true;
}

/// Fills `results`, which has room for the old results and for the pieces.
static intptr_t lowerResults(const Lowerer *lowerer, MlirType *results) {
  const Lowering *lowering = lowerer->lowering;
  const LoweredValue *result = &lowering->result;
  if (result->transfer == TRANSFER_UNCHANGED) {
    intptr_t count = mlirFunctionTypeGetNumResults(lowering->procedure.type);
    for (intptr_t i = 0; i < count; ++i)
      results[i] = mlirFunctionTypeGetResult(lowering->procedure.type, i);
    return count;
  }
  FirabiResultForm form = lowering->plan->resultForm;
  for (size_t i = 0; i < result->numPieces; ++i)
    results[i] = result->pieces[i].type;
  if (returnsStruct(lowering->plan))
    results[0] = mlirLLVMStructTypeLiteralGet(
        lowerer->builder->context, (intptr_t)result->numPieces, results,
        form == FIRABI_RESULT_PACKED_STRUCT);
  return form != FIRABI_RESULT_VOID;
}

static bool lowerValues(const Lowerer *lowerer) {
  Lowering *lowering = lowerer->lowering;
  MlirType old = lowering->procedure.type;
  FirabiError *error = lowerer->error;
  MlirType result = mlirFunctionTypeGetNumResults(old) == 1
                        ? mlirFunctionTypeGetResult(old, 0)
                        : (MlirType){0};
  if (!lowerValue(lowerer, &lowering->result, result,
                  firabiPlanGetResult(lowering->plan)))
    return abiLocateError(error, "the result");
  for (size_t i = 0; i < lowering->numArguments; ++i)
    if (!lowerValue(lowerer, &lowering->arguments[i],
                    mlirFunctionTypeGetInput(old, (intptr_t)i),
                    firabiPlanGetArgument(lowering->plan, i)))
      return abiLocateError(error, "argument %zu", i + 1);
  MlirType *results = lowerer->parameters + lowering->numParameters;
  intptr_t numResults = lowerResults(lowerer, results);
  lowering->type = mlirFunctionTypeGet(
      lowerer->builder->context, (intptr_t)lowering->numParameters,
      lowerer->parameters, numResults, results);
  lowerer->scope->hasAggregatePieces |= returnsStruct(lowering->plan);
  if (lowering->procedure.isInLLVMDialect)
    lowering->llvmType = mlirLLVMFunctionTypeGet(
        numResults ? *results : mlirLLVMVoidTypeGet(lowerer->builder->context),
        (intptr_t)firabiPlanGetNumFixedParameters(lowering->plan),
        lowerer->parameters, lowering->procedure.isVariadic);
  return true;
}

const Lowering *rwLowerProcedure(Builder *builder, Scope *scope, Arena *arena,
                                 const Procedure *procedure, unsigned keep,
                                 FirabiError *error) {
  enum { NUM_RULES = CONVENTION_GCC_LIBRARY + 1 };
  if (procedure->isMarked ||
      (procedure->rules == abiGetConvention(CONVENTION_BIND_C) &&
       !scope->isLowered))
    keep |= LOWER_LLVM_TYPES;
  uintptr_t tag =
      procedure->isVariadic ? procedure->numNamed : procedure->hostLink;
  tag = tag << 3 |
        (unsigned)(procedure->isVariadic << 2 | procedure->isMarked << 1 |
                   procedure->isInLLVMDialect);
  tag = (tag * (FIRABI_CC_SYSV_ABI + 1) + procedure->convention) * NUM_RULES +
        (uintptr_t)(procedure->rules - abiGetConvention(CONVENTION_FLANG));
  Lowering *lowering = mapGet(&scope->lowerings, procedure->type.ptr, tag);
  if (lowering)
    return lowering;
  size_t numArguments = (size_t)mlirFunctionTypeGetNumInputs(procedure->type);
  lowering = arenaAllocate(
      arena, 1, sizeof *lowering + numArguments * sizeof(LoweredValue));
  if (!lowering)
    return abiFailOutOfMemory(error);
  lowering->plan =
      planProcedure(&scope->importer, procedure, NULL, keep, error);
  if (!lowering->plan)
    return NULL;
  lowering->next = scope->allLowerings;
  scope->allLowerings = lowering;
  lowering->procedure = *procedure;
  lowering->numArguments = numArguments;
  lowering->numParameters = lowering->plan->numParameters;

  size_t numTypes =
      lowering->numParameters +
      (size_t)mlirFunctionTypeGetNumResults(procedure->type) +
      firabiValueGetNumPieces(firabiPlanGetResult(lowering->plan));
  Lowerer lowerer = {builder, scope,    arena,
                     keep,    lowering, calloc(numTypes + 1, sizeof(MlirType)),
                     error};
  lowering->operands =
      arenaAllocate(arena, 2 * numTypes + 2, sizeof(MlirValue));
  lowering->dictionaries =
      arenaAllocate(arena, lowering->numParameters, sizeof(MlirAttribute));
  bool hasMemory = lowerer.parameters && lowering->operands &&
                   lowering->dictionaries &&
                   mapReserve(&scope->lowerings, scope->lowerings.count + 1);
  if (!hasMemory)
    abiFailOutOfMemory(error);
  bool lowered = hasMemory && lowerValues(&lowerer) &&
                 mapPut(&scope->lowerings, procedure->type.ptr, tag, lowering);
  free(lowerer.parameters);
  return lowered ? lowering : NULL;
}
