#include "EmitPieces.h"

#include "EmitMoves.h"
#include "EmitTypes.h"

/// Such a piece must not be loaded or stored in place: it reaches past its
/// bytes.
static bool isShort(const FirabiPiece *piece) {
  return piece->size < llvmSize(piece->type);
}

static Address temporaryFor(const Emitter *emitter, const FirabiPiece *piece) {
  uint64_t size = llvmSize(piece->type);
  return emitTemporary(emitter, size, (unsigned)minOf(size & -size, 16));
}

static LLVMValueRef loadPiece(const Emitter *emitter, const FirabiPiece *piece,
                              LLVMTypeRef type, Address value) {
  Address from = emitOffset(emitter, value, piece->offset);
  if (!isShort(piece))
    return emitLoad(emitter, type, from);
  Address room = temporaryFor(emitter, piece);
  emitCopy(emitter, room, from, piece->size);
  return emitLoad(emitter, type, room);
}

static void storePiece(const Emitter *emitter, const FirabiPiece *piece,
                       LLVMValueRef data, Address value) {
  Address to = emitOffset(emitter, value, piece->offset);
  Address room = isShort(piece) ? temporaryFor(emitter, piece) : to;
  emitStore(emitter, data, room);
  emitCopy(emitter, to, room, piece->size);
}

/// A type of the user's own has other paths to its members, so goes through
/// memory.
static bool listMoves(const FirabiValue *value, LLVMTypeRef type,
                      Moves *moves) {
  // A bit-field's unit may have bytes that no field of the value owns.
  return !value->type->summary.isIrregular &&
         isTypeOf(type, value->type->llvm) && abiListMoves(value, true, moves);
}

bool emitSplit(const Emitter *emitter, const FirabiValue *value,
               FirabiOperand operand, LLVMValueRef *pieces) {
  for (uint32_t i = 0; i < value->numPieces; ++i) {
    LLVMTypeRef type = emitType(emitter->context, value->pieces[i].type);
    if (!type)
      return false;
    pieces[i] = LLVMGetPoison(type);
  }
  Address from = addressOfOperand(value->type, operand);
  if (!operand.isAddress) {
    Moves moves;
    if (value->numPieces == 1 &&
        LLVMTypeOf(*pieces) == LLVMTypeOf(operand.ref)) {
      *pieces = operand.ref;
      return true;
    }
    if (listMoves(value, LLVMTypeOf(operand.ref), &moves)) {
      emitMoves(emitter, &moves, IN_VALUE, &operand.ref, pieces);
      return true;
    }
    from = emitTemporary(emitter, value->type->size, value->type->alignment);
    emitStore(emitter, operand.ref, from);
  }
  for (uint32_t i = 0; i < value->numPieces; ++i)
    if (value->pieces[i].size)
      pieces[i] =
          loadPiece(emitter, &value->pieces[i], LLVMTypeOf(pieces[i]), from);
  return true;
}

LLVMValueRef emitJoin(const Emitter *emitter, const FirabiValue *value,
                      const LLVMValueRef *pieces, FirabiOperand form) {
  if (!form.isAddress) {
    LLVMTypeRef type = typeOfForm(emitter, value->type, form);
    Moves moves;
    if (!type)
      return NULL;
    if (value->numPieces == 1 && LLVMTypeOf(*pieces) == type)
      return *pieces;
    if (listMoves(value, type, &moves)) {
      LLVMValueRef whole = LLVMGetPoison(type);
      emitMoves(emitter, &moves, IN_PIECES, pieces, &whole);
      return whole;
    }
  }
  Address to = emitDestination(emitter, value->type, form);
  for (uint32_t i = 0; i < value->numPieces; ++i)
    if (value->pieces[i].size)
      storePiece(emitter, &value->pieces[i], pieces[i], to);
  return form.isAddress ? to.pointer
                        : emitDelivery(emitter, value->type, to, true, form);
}
