#include "PlanInfo.h"

const FirabiValue *firabiPlanGetResult(const FirabiPlan *plan) {
  return plan->values;
}

size_t firabiPlanGetNumArguments(const FirabiPlan *plan) {
  return plan->numArguments;
}

const FirabiValue *firabiPlanGetArgument(const FirabiPlan *plan, size_t index) {
  return index < plan->numArguments ? &plan->values[index + 1] : NULL;
}

size_t firabiPlanGetNumParameters(const FirabiPlan *plan) {
  return plan->numParameters;
}

size_t firabiPlanGetNumFixedParameters(const FirabiPlan *plan) {
  size_t count = plan->numParameters;
  for (size_t i = plan->numNamed; i < plan->numArguments; ++i)
    count -= plan->values[i + 1].numPieces;
  return count;
}

bool firabiPlanIsVariadic(const FirabiPlan *plan) {
  return plan->flags & FIRABI_SIGNATURE_VARIADIC;
}

unsigned firabiPlanGetLLVMConvention(const FirabiPlan *plan) {
  return llvmConventionOf(plan).number;
}

FirabiResultForm firabiPlanGetResultForm(const FirabiPlan *plan) {
  return (FirabiResultForm)plan->resultForm;
}

const FirabiType *firabiValueGetType(const FirabiValue *value) {
  return value->type;
}

FirabiPassing firabiValueGetPassing(const FirabiValue *value) {
  return (FirabiPassing)value->passing;
}

unsigned firabiValueGetAlignment(const FirabiValue *value) {
  return value->alignment;
}

unsigned firabiValueGetAddressSpace(const FirabiValue *value) {
  return value->addressSpace;
}

size_t firabiValueGetNumPieces(const FirabiValue *value) {
  return value->numPieces;
}

const FirabiPiece *firabiValueGetPiece(const FirabiValue *value, size_t index) {
  return index < value->numPieces ? &value->pieces[index] : NULL;
}

FirabiRole firabiPieceGetRole(const FirabiPiece *piece) {
  return (FirabiRole)piece->role;
}

uint64_t firabiPieceGetOffset(const FirabiPiece *piece) {
  return piece->offset;
}

uint64_t firabiPieceGetSize(const FirabiPiece *piece) { return piece->size; }

size_t firabiPieceGetIndex(const FirabiPiece *piece) { return piece->index; }

unsigned firabiPieceGetAttributes(const FirabiPiece *piece) {
  return piece->attributes;
}

unsigned firabiPieceGetStackAlignment(const FirabiPiece *piece) {
  return piece->stackAlignment;
}

FirabiShape firabiPieceGetShape(const FirabiPiece *piece) {
  return (FirabiShape)piece->type.shape;
}

FirabiScalar firabiPieceGetScalar(const FirabiPiece *piece) {
  return (FirabiScalar)piece->type.scalar;
}

unsigned firabiPieceGetScalarBits(const FirabiPiece *piece) {
  return piece->type.bits;
}

unsigned firabiPieceGetLanes(const FirabiPiece *piece) {
  return piece->type.lanes;
}

size_t firabiPieceGetCount(const FirabiPiece *piece) {
  return piece->type.count;
}

const FirabiType *firabiPieceGetAggregate(const FirabiPiece *piece) {
  return piece->type.aggregate;
}
