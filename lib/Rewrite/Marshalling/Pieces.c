#include "Pieces.h"

#include "DialectTypes.h"

static Operand operandFor(const Builder *builder, const MovedMember *carrier) {
  return (Operand){.type = rwMemberType(builder, carrier->member),
                   .width = carrier->member.width};
}

static MlirType vectorOf(const Builder *builder, const MovedMember *lane) {
  Member vector = lane->member;
  vector.lanes = lane->numLanes;
  return rwMemberType(builder, vector);
}

static MlirValue laneNumber(Builder *builder, uint64_t lane) {
  return rwConstant(builder, integerType(builder, 32), lane);
}

/// Constant lanes go into the vector that the others are inserted in.
static MlirValue gatherLanes(Builder *builder, const Moves *moves, size_t first,
                             const Leaves *leaves) {
  const MovedMember *lanes = &moves->members[IN_PIECES][first];
  MlirAttribute constants[MAX_MOVED_LEAVES];
  MlirValue values[MAX_MOVED_LEAVES];
  bool anyConstant = false;
  size_t count = lanes->numLanes;
  for (size_t i = 0; i < count; ++i) {
    Operand lane = operandFor(builder, &lanes[i]);
    values[i] = rwFoldMoves(
        builder, fillingOf(moves, IN_PIECES, first + i, leaves->operands),
        &lane);
    constants[i] = firAttributeGetFromBits(lane.type, lane.bits);
    anyConstant |= lane.isConstant;
  }
  MlirType type = vectorOf(builder, lanes);
  MlirValue vector =
      anyConstant ? BUILD(builder, OP_CONSTANT, .results = {type},
                          .attributes = {{"value", mlirDenseElementsAttrGet(
                                                       type, (intptr_t)count,
                                                       constants)}})
                  : BUILD(builder, OP_LLVM_UNDEF, .results = {type});
  for (size_t i = 0; i < count; ++i)
    if (values[i].ptr)
      vector = BUILD(builder, OP_LLVM_INSERTELEMENT, .results = {type},
                     .operands = {vector, values[i], laneNumber(builder, i)});
  return vector;
}

void rwGatherPieces(Builder *builder, const LoweredValue *value,
                    const Moves *moves, const Leaves *leaves,
                    MlirValue *pieces) {
  for (size_t i = 0; i < value->numPieces; ++i)
    if (isBlock(value->pieces[i].plan))
      pieces[i] =
          BUILD(builder, OP_LLVM_UNDEF, .results = {value->pieces[i].type});
  for (size_t i = 0; i < moves->numMembers[IN_PIECES]; ++i) {
    const MovedMember *carrier = &moves->members[IN_PIECES][i];
    if (carrier->lane)
      continue;
    Operand wanted = operandFor(builder, carrier);
    MlirValue member =
        carrier->numLanes
            ? gatherLanes(builder, moves, i, leaves)
            : rwSpellMoves(builder,
                           fillingOf(moves, IN_PIECES, i, leaves->operands),
                           &wanted);
    MlirValue *piece = &pieces[carrier->piece];
    *piece = carrier->path.length
                 ? rwInsertMember(builder, *piece, member, carrier->path.steps,
                                  carrier->path.length)
                 : member;
  }
}

void rwScatterPieces(Builder *builder, const Moves *moves,
                     const MlirValue *pieces, Leaves *leaves) {
  Operand operands[MAX_MOVED_MEMBERS];
  MlirValue member = {0};
  for (size_t i = 0; i < moves->numMembers[IN_PIECES]; ++i) {
    const MovedMember *carrier = &moves->members[IN_PIECES][i];
    Operand *operand = &operands[i];
    *operand = operandFor(builder, carrier);
    if (!carrier->lane) {
      member = pieces[carrier->piece];
      if (carrier->path.length)
        member = rwExtractMember(builder, member,
                                 carrier->numLanes ? vectorOf(builder, carrier)
                                                   : operand->type,
                                 carrier->path.steps, carrier->path.length);
    }
    operand->value = member;
    if (carrier->numLanes && carrier->numMoves)
      operand->value =
          BUILD(builder, OP_LLVM_EXTRACTELEMENT, .results = {operand->type},
                .operands = {member, laneNumber(builder, carrier->lane)});
  }
  for (size_t i = 0; i < leaves->count; ++i)
    leaves->operands[i].value = rwSpellMoves(
        builder, fillingOf(moves, IN_VALUE, i, operands), &leaves->operands[i]);
}
