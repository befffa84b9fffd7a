#include "Moves.h"

static bool isBigEndian(const FirabiValue *value) {
  return value->type->system->layout.bigEndian;
}

/// The move has size 0 if the two share no byte.
static Move overlapOf(bool bigEndian, const Member *own,
                      const Member *carrier) {
  uint64_t ownEnd = own->offset + own->width;
  uint64_t begin = maxOf(own->offset, carrier->offset);
  uint64_t end = minOf(ownEnd, carrier->offset + carrier->size);
  if (begin >= end)
    return (Move){0};
  uint64_t inValue = bigEndian ? ownEnd - end : begin - own->offset;
  uint64_t inPiece = bigEndian ? carrier->offset + carrier->width - end
                               : begin - carrier->offset;
  return (Move){
      .shift = {[IN_VALUE] = (uint8_t)inValue, [IN_PIECES] = (uint8_t)inPiece},
      .size = (uint8_t)(end - begin)};
}

Move abiMoveOfShortMember(const FirabiValue *value, Member member) {
  Member bytes = {.offset = member.offset, .width = member.size};
  return overlapOf(isBigEndian(value), &bytes, &member);
}

static bool listLeaves(const FirabiType *type, bool inLLVM, Moves *moves) {
  if (type->size > MAX_MOVED_SIZE || type->leaves.count > MAX_MOVED_LEAVES ||
      type->depth > MAX_PATH)
    return false;
  moves->numMembers[IN_VALUE] = type->leaves.count;
  for (size_t i = 0; i < type->leaves.count; ++i) {
    MovedMember *leaf = &moves->members[IN_VALUE][i];
    leaf->member = abiFindLeaf(type, i, &leaf->path, inLLVM);
    leaf->firstMove = leaf->numMoves = leaf->numLanes = 0;
    if (leaf->path.length > MAX_PATH)
      return false;
  }
  return true;
}

/// Whether one leaf of the value fills `member`.
static bool isOneLeaf(const Moves *moves, const Member *member) {
  for (size_t i = 0; i < moves->numMembers[IN_VALUE]; ++i) {
    const Member *leaf = &moves->members[IN_VALUE][i].member;
    if (leaf->offset == member->offset && leaf->width == member->width)
      return true;
  }
  return false;
}

static Member laneOf(Member vector, unsigned index) {
  Member lane = vector;
  lane.width = vector.bits / 8;
  lane.offset += index * lane.width;
  lane.size =
      minOf(vector.size - minOf(index * lane.width, vector.size), lane.width);
  lane.lanes = 0;
  return lane;
}

static bool listPieceMembers(const FirabiValue *value, Moves *moves) {
  MovedMember *first = moves->members[IN_PIECES];
  MovedMember *next = first;
  for (uint32_t i = 0; i < value->numPieces; ++i)
    for (uint64_t j = 0; j < abiNumMembers(&value->pieces[i]); ++j) {
      MovedMember whole = {.piece = (uint8_t)i};
      whole.member = abiFindMember(&value->pieces[i], j, &whole.path);
      if (whole.member.lanes && !isOneLeaf(moves, &whole.member))
        whole.numLanes = whole.member.lanes;
      if (next - first + whole.numLanes >= MAX_MOVED_MEMBERS || i > UINT8_MAX)
        return false;
      if (!whole.numLanes)
        *next++ = whole;
      for (; whole.lane < whole.numLanes; ++whole.lane, ++next) {
        *next = whole;
        next->member = laneOf(whole.member, whole.lane);
      }
    }
  moves->numMembers[IN_PIECES] = (size_t)(next - first);
  return true;
}

static void addToMember(MovedMember *member, size_t move) {
  if (!member->numMoves++)
    member->firstMove = (uint8_t)move;
}

/// To freeze a half, LLVM may turn it into a float and back. That needs library
/// routines, and changes a signalling NaN.
static bool chooseFreezes(Moves *moves, size_t count) {
  for (Move *move = moves->moves; move < moves->moves + count; ++move) {
    Member own = moves->members[IN_VALUE][move->member[IN_VALUE]].member;
    move->freezes =
        moves->members[IN_PIECES][move->member[IN_PIECES]].numMoves > 1;
    if (move->freezes && isFloatingPoint(own.scalar) && own.bits == 16)
      return false;
  }
  return true;
}

/// Both lists are in the order of memory, so each member's moves are adjacent.
bool abiListMoves(const FirabiValue *value, bool inLLVM, Moves *moves) {
  if (!listLeaves(value->type, inLLVM, moves) ||
      !listPieceMembers(value, moves))
    return false;
  size_t count = 0;
  for (size_t i = 0; i < moves->numMembers[IN_PIECES]; ++i)
    for (size_t j = 0; j < moves->numMembers[IN_VALUE]; ++j) {
      MovedMember *carrier = &moves->members[IN_PIECES][i];
      MovedMember *own = &moves->members[IN_VALUE][j];
      Move move = overlapOf(isBigEndian(value), &own->member, &carrier->member);
      if (!move.size)
        continue;
      move.member[IN_VALUE] = (uint8_t)j;
      move.member[IN_PIECES] = (uint8_t)i;
      addToMember(own, count);
      addToMember(carrier, count);
      moves->moves[count++] = move;
    }
  return chooseFreezes(moves, count);
}
