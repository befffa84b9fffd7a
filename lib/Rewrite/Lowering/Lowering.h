// A plan, restated in MLIR's types and attributes.
#ifndef FIRABI_LOWERING_H
#define FIRABI_LOWERING_H

#include "Builder.h"
#include "ImportSignatures.h"
#include "Promises.h"
#include "Scope.h"

/// What has to be done with a value at a call or a function's entry.
typedef enum Transfer {
  TRANSFER_UNCHANGED, ///< At most, it gains attributes.
  TRANSFER_PAIR,      ///< An address; outside BIND(C), a hidden length too.
  TRANSFER_PIECES,    ///< Its bytes go in pieces, of which there may be none.
  TRANSFER_MEMORY     ///< One piece is its address.
} Transfer;

typedef struct LoweredPiece {
  const FirabiPiece *plan;
  MlirType type;
  MlirAttribute attributes[2]; ///< By Party: a dictionary, or null.
  size_t index;
} LoweredPiece;

typedef struct LoweredValue {
  MlirType type; ///< Before the rewrite.
  const FirabiType *layout;
  const FirabiValue *plan;
  Transfer transfer;
  size_t numPieces;
  LoweredPiece *pieces;
  MlirType stored; ///< What llvm.load gives for it; null if it needs fir.load.
} LoweredValue;

/// MSVC gives a record with no fields a size, but flang gives it no memory.
static inline bool hasData(const LoweredValue *value) {
  return value->layout->plain.size;
}

/// Whether C has more tail padding than flang's variables have room for.
static inline bool isShort(const LoweredValue *value) {
  return value->layout->plain.size < value->layout->size;
}

/// Whether the ABI aligns its memory less than flang's loads and stores assume,
/// as 32-bit x86 does every byval copy.
static inline bool isUnderaligned(const LoweredValue *value) {
  return value->transfer == TRANSFER_MEMORY &&
         value->plan->alignment < value->layout->plain.alignment;
}

typedef struct Lowering {
  struct Lowering *next;
  Procedure procedure;
  FirabiPlan *plan;
  MlirType type;
  MlirType llvmType; ///< The same for an llvm.func, without unnamed parameters.
  bool changesType, addsAttributes, usesMemory;
  size_t numArguments, numParameters;
  /// Scratch, for whichever function or call is being rewritten.
  MlirValue *operands; ///< A callee, the parameters, one value's pieces.
  MlirAttribute *dictionaries;
  LoweredValue result;
  LoweredValue arguments[];
} Lowering;

/// The one lowering of `procedure` in `scope`. Changes no operation.
const Lowering *rwLowerProcedure(Builder *builder, Scope *scope, Arena *arena,
                                 const Procedure *procedure, unsigned keep,
                                 FirabiError *error);

#endif
