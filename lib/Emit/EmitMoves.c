#include "EmitMoves.h"

static LLVMValueRef laneOf(const Emitter *emitter, const MovedMember *member) {
  return LLVMConstInt(integerType(emitter, 4), member->lane, false);
}

static LLVMValueRef extract(const Emitter *emitter, LLVMValueRef whole,
                            const MovedMember *member) {
  for (unsigned i = 0; i < member->path.length; ++i)
    whole = LLVMBuildExtractValue(emitter->builder, whole,
                                  member->path.steps[i], "");
  return member->numLanes ? LLVMBuildExtractElement(emitter->builder, whole,
                                                    laneOf(emitter, member), "")
                          : whole;
}

static LLVMTypeRef typeOfMember(LLVMTypeRef type, const MovedMember *member) {
  for (unsigned i = 0; i < member->path.length; ++i)
    type = LLVMGetTypeKind(type) == LLVMStructTypeKind
               ? LLVMStructGetTypeAtIndex(type, member->path.steps[i])
               : LLVMGetElementType(type);
  return member->numLanes ? LLVMGetElementType(type) : type;
}

static LLVMValueRef insert(const Emitter *emitter, LLVMValueRef whole,
                           const MovedMember *member, unsigned depth,
                           LLVMValueRef value) {
  LLVMBuilderRef builder = emitter->builder;
  if (depth == member->path.length)
    return member->numLanes
               ? LLVMBuildInsertElement(builder, whole, value,
                                        laneOf(emitter, member), "")
               : value;
  unsigned step = member->path.steps[depth];
  if (depth + 1 < member->path.length || member->numLanes)
    value = insert(emitter, LLVMBuildExtractValue(builder, whole, step, ""),
                   member, depth + 1, value);
  return LLVMBuildInsertValue(builder, whole, value, step, "");
}

static LLVMValueRef toBits(const Emitter *emitter, LLVMValueRef value,
                           Member member) {
  LLVMOpcode opcode = member.scalar == FIRABI_SCALAR_POINTER ? LLVMPtrToInt
                      : isBit(emitter, LLVMTypeOf(value))    ? LLVMZExt
                                                             : LLVMBitCast;
  return LLVMBuildCast(emitter->builder, opcode, value,
                       integerType(emitter, member.width), "");
}

static LLVMValueRef fromBits(const Emitter *emitter, LLVMValueRef bits,
                             Member member, LLVMTypeRef type) {
  LLVMOpcode opcode = member.scalar == FIRABI_SCALAR_POINTER ? LLVMIntToPtr
                      : isBit(emitter, type)                 ? LLVMTrunc
                                                             : LLVMBitCast;
  return LLVMBuildCast(emitter->builder, opcode, bits, type, "");
}

static LLVMValueRef shifted(const Emitter *emitter, LLVMOpcode opcode,
                            LLVMValueRef bits, uint64_t bytes) {
  return bytes
             ? LLVMBuildBinOp(emitter->builder, opcode, bits,
                              LLVMConstInt(LLVMTypeOf(bits), 8 * bytes, false),
                              "")
             : bits;
}

static LLVMValueRef buildMember(const Emitter *emitter, const Moves *moves,
                                Side side, const LLVMValueRef *from,
                                const MovedMember *member, LLVMTypeRef type) {
  LLVMBuilderRef builder = emitter->builder;
  LLVMValueRef sum = NULL;
  for (unsigned i = 0; i < member->numMoves; ++i) {
    Move move = moves->moves[member->firstMove + i];
    const MovedMember *source = &moves->members[side][move.member[side]];
    LLVMValueRef value =
        extract(emitter, from[side == IN_PIECES ? source->piece : 0], source);
    if (move.size == member->member.width && LLVMTypeOf(value) == type)
      return value;
    value = toBits(emitter, value, source->member);
    if (move.freezes && side == IN_VALUE)
      value = LLVMBuildFreeze(builder, value, "");
    value = shifted(emitter, LLVMLShr, value, move.shift[side]);
    value = LLVMBuildIntCast2(
        builder, value, integerType(emitter, member->member.width), false, "");
    value = shifted(emitter, LLVMShl, value, move.shift[otherSide(side)]);
    sum = sum ? LLVMBuildOr(builder, sum, value, "") : value;
  }
  return fromBits(emitter, sum, member->member, type);
}

void emitMoves(const Emitter *emitter, const Moves *moves, Side side,
               const LLVMValueRef *from, LLVMValueRef *to) {
  Side other = otherSide(side);
  for (size_t i = 0; i < moves->numMembers[other]; ++i) {
    const MovedMember *member = &moves->members[other][i];
    LLVMValueRef *whole = &to[other == IN_PIECES ? member->piece : 0];
    if (member->numMoves)
      *whole = insert(emitter, *whole, member, 0,
                      buildMember(emitter, moves, side, from, member,
                                  typeOfMember(LLVMTypeOf(*whole), member)));
  }
}
