#include "Leaves.h"

#include "mlir-c/Dialect/LLVM.h"

static MlirType memberType(MlirType type, uint64_t index) {
  if (mlirTypeIsAComplex(type))
    return mlirComplexTypeGetElementType(type);
  return firTypeIsARecord(type) ? firRecordTypeGetField(type, index)
                                : mlirTupleTypeGetType(type, (intptr_t)index);
}

/// Returns the type at the end of `path`, or null. The core nests an array's
/// slowest dimension outermost; FIR lists the fastest first.
static MlirType followPath(MlirType type, Path *path) {
  for (unsigned i = 0; i < path->length;) {
    if (firTypeIsACharacter(type) || firTypeIsAnLLVMAggregate(type))
      return (MlirType){0};
    if (!firTypeIsASequence(type)) {
      type = memberType(type, path->steps[i++]);
      continue;
    }
    unsigned end = i + (unsigned)firSequenceTypeGetRank(type);
    for (unsigned last = end - 1; i < last; ++i, --last) {
      uint32_t step = path->steps[i];
      path->steps[i] = path->steps[last];
      path->steps[last] = step;
    }
    i = end;
    type = firSequenceTypeGetElement(type);
  }
  return type;
}

bool rwFindLeaves(const LoweredValue *value, const Moves *moves,
                  Leaves *leaves) {
  if (value->stored.ptr)
    return false;
  leaves->count = moves->numMembers[IN_VALUE];
  for (size_t i = 0; i < leaves->count; ++i) {
    const MovedMember *leaf = &moves->members[IN_VALUE][i];
    leaves->paths[i] = leaf->path;
    MlirType own = followPath(value->type, &leaves->paths[i]);
    // fir.extract_value cannot give a value of these two types.
    if (!own.ptr || firTypeIsABoxProc(own) || mlirTypeIsALLVMPointerType(own))
      return false;
    leaves->operands[i] = (Operand){.type = own, .width = leaf->member.width};
  }
  return true;
}

void rwFindPairLeaves(MlirType tuple, Leaves *leaves) {
  leaves->count = 2;
  for (uint32_t i = 0; i < 2; ++i) {
    leaves->operands[i] = (Operand){.type = mlirTupleTypeGetType(tuple, i)};
    leaves->paths[i] = (Path){1, {i}};
  }
}

MlirAttribute rwCoordinates(Builder *builder, const Path *path, unsigned from) {
  MlirAttribute other = {0};
  MlirAttribute *known =
      path->length == from + 1 &&
              path->steps[from] < COUNT_OF(builder->smallCoordinates)
          ? &builder->smallCoordinates[path->steps[from]]
          : &other;
  if (known->ptr)
    return *known;
  MlirAttribute steps[MAX_PATH];
  for (unsigned i = from; i < path->length; ++i)
    steps[i - from] = integerAttribute(builder, 32, path->steps[i]);
  return *known =
             mlirArrayAttrGet(builder->context, path->length - from, steps);
}

MlirValue rwBuildFromLeaves(Builder *builder, MlirType type,
                            const Leaves *leaves) {
  if (leaves->count && !leaves->paths[0].length)
    return leaves->operands[0].value;
  MlirValue whole = BUILD(builder, OP_UNDEFINED, .results = {type});
  for (size_t i = 0; i < leaves->count; ++i)
    whole = BUILD(
        builder, OP_INSERT_VALUE, .results = {type},
        .operands = {whole, leaves->operands[i].value},
        .attributes = {{"coor", rwCoordinates(builder, &leaves->paths[i], 0)}});
  return whole;
}
