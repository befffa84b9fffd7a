// Runs a target's classifier over a signature, and adds what is Fortran's own.
#include "Errors.h"
#include "PlanBuilder.h"
#include "SignatureCheck.h"

#include <stdalign.h>
#include <stdlib.h>

static inline void beginValue(Planner *planner, FirabiValue *value,
                              const FirabiType *type) {
  *value = (FirabiValue){
      .type = type, .pieces = planner->next, .passing = FIRABI_PASS_DIRECT};
  planner->value = value;
  planner->attributes = 0;
}

static void dropPieces(Planner *planner) {
  FirabiValue *value = planner->value;
  planner->next -= value->numPieces;
  planner->nextIndex -= value->numPieces;
  value->numPieces = 0;
}

/// Outside BIND(C), flang hands LLVM each scalar as it is. Doing the same keeps
/// objects link-compatible with its own; the budget stays as C spent it.
static void passAsFlangDoes(Planner *planner, const FirabiType *type) {
  unsigned extension = 0;
  if ((planner->signature->flags & FIRABI_SIGNATURE_EXTENDED) &&
      planner->value->numPieces && type->kind != FIRABI_TYPE_CHARACTER)
    extension = planner->next[-1].attributes &
                (FIRABI_ATTR_SIGNEXT | FIRABI_ATTR_ZEROEXT);
  dropPieces(planner);
  planner->value->passing = FIRABI_PASS_DIRECT;
  planner->value->alignment = 0;
  because(planner, NULL);
  LLVMType llvm =
      type->kind == FIRABI_TYPE_LOGICAL ? llvmInMemory(type) : type->llvm;
  passAs(planner,
         type->kind == FIRABI_TYPE_CHARACTER ? llvmArray(llvm, 1) : llvm, 0)
      ->attributes |= extension;
}

/// Left to itself, LLVM skips no slot before a 16-byte scalar on MIPS, splits
/// an i128 on Windows, and returns a quad in a way of its own on SPARC. C,
/// gfortran and flang's runtime, which calls REDUCE's function, would read
/// something else.
static bool needsRuleOfC(const Planner *planner, const FirabiType *type) {
  const FirabiValue *value = planner->value;
  if (type->size != 16 ||
      !(planner->signature->flags & FIRABI_SIGNATURE_EXTENDED))
    return false;
  return value->numPieces > 1 ||
         (isIntegral(type) ? planner->target->spec.platform == PLATFORM_WINDOWS
                           : type->llvm.scalar == FIRABI_SCALAR_FP128 &&
                                 value->passing == FIRABI_PASS_SRET);
}

static inline bool isLeftToFlang(const Planner *planner,
                                 const FirabiType *type) {
  // flang has no fastcall, whose scalars must be marked for their registers.
  return (planner->signature->flags & FIRABI_SIGNATURE_FORTRAN) &&
         planner->signature->convention != FIRABI_CC_FASTCALL &&
         !isAggregate(type) && !isPointer(type) && !needsRuleOfC(planner, type);
}

/// Itanium C++ ABI, 3.1.2.3 and 3.1.3.1. The address spends registers as any
/// pointer does. Microsoft's rules are the same, but for 32-bit x86's
/// arguments.
__attribute__((noinline)) static void planAddress(Planner *planner,
                                                  bool isResult) {
  FirabiValue *value = planner->value;
  const FirabiType *type = value->type;
  const FirabiTarget *target = planner->target;
  const TargetSpec *spec = &target->spec;
  value->type = &target->types.builtins.pointer.type;
  if (!isResult || spec->classRule != CLASS_RESULT_FREE)
    planner->classifier->classifyArgument(planner, value->type);
  value->type = type;
  planner->attributes =
      value->numPieces ? planner->next[-1].attributes & FIRABI_ATTR_INREG : 0;
  dropPieces(planner);
  if (isResult && isMicrosoft(&target->system) &&
      spec->classRule == CLASS_RESULT_INREG)
    passInRegisters(planner);
  abiPassIndirect(planner, isResult ? FIRABI_PASS_SRET : FIRABI_PASS_ADDRESS,
                  type->alignment,
                  type->mustStay ? "it must not be copied: by its address"
                                 : "an array: by its address");
  if (!type->mustStay)
    return;
  const FirabiType *single = type->summary.single;
  if (spec->kernelConvention.name)
    refusePlan(planner, "has no rule for a record that must not be copied");
  else if (!isResult && spec->classRule == CLASS_COPIES_SINGLE && single &&
           (isReal(single) || (isVector(single) && single->size == 16)))
    refusePlan(planner, "has two rules, clang's and GCC's, for a record of one "
                        "real or vector that must not be copied");
  else if (!planner->named)
    refusePlan(planner,
               "has no rule for an unnamed record that must not be copied");
  else if (!isResult && spec->hasX86Conventions && isMicrosoft(&target->system))
    refusePlan(planner, "builds a record that must not be copied in place on "
                        "the stack, which a plan cannot say");
}

static void planResult(Planner *planner, FirabiValue *value) {
  const FirabiType *type = planner->signature->result;
  beginValue(planner, value, type);
  if (!type) {
    passNothing(planner);
    return;
  }
  if (hasHiddenLength(type)) {
    abiPassLeaves(planner, type);
    because(planner, "an address and a length, as flang returns them");
  } else if (type->mustStay) {
    planAddress(planner, true);
  } else {
    planner->classifier->classifyResult(planner, type);
    if (hasOtherRules(planner->plan->convention) && value->numPieces &&
        value->pieces->type.scalar == FIRABI_SCALAR_X86_FP80)
      refusePlan(planner, "returns an 80-bit real by its own rule in LLVM, "
                          "whatever the convention");
    if (isLeftToFlang(planner, type))
      passAsFlangDoes(planner, type);
  }
  if (value->passing != FIRABI_PASS_DIRECT)
    planner->resultForm = FIRABI_RESULT_VOID;
  else if (planner->resultForm == FIRABI_RESULT_VOID)
    planner->resultForm =
        value->numPieces == 1 ? FIRABI_RESULT_BARE : FIRABI_RESULT_STRUCT;
  if (value->passing != FIRABI_PASS_SRET)
    planner->nextIndex = 0;
}

/// Out of line, so that C's arguments do not pay for the registers that it
/// needs.
__attribute__((noinline)) static void
planFortranArgument(Planner *planner, const FirabiType *type) {
  const FirabiType *pointer = &planner->target->types.builtins.pointer.type;
  if (type->kind == FIRABI_TYPE_HOST_LINK) {
    passWhole(planner, pointer)->attributes =
        planner->target->spec.rejectsNest ? 0 : FIRABI_ATTR_NEST;
    because(planner, "the address of the host's variables");
    return;
  }
  planner->classifier->classifyArgument(planner, pointer);
  because(planner, "an address here, and a length after all other arguments");
  reservePiece(planner); // For planHiddenLength.
}

__attribute__((noinline)) static void planHiddenLength(Planner *planner,
                                                       FirabiValue *value) {
  Field length = fieldOf(value->type, 1);
  FirabiPiece piece = {0};
  FirabiValue scratch;
  Planner nested = *planner;
  nested.next = &piece;
  nested.end = &piece + 1;
  beginValue(&nested, &scratch, length.type);
  planner->classifier->classifyArgument(&nested, length.type);
  planner->budget = nested.budget;
  planner->nextIndex = nested.nextIndex;
  piece.role = FIRABI_ROLE_LENGTH;
  piece.offset = length.offset;
  piece.attributes &= FIRABI_ATTR_INREG;
  value->pieces[1] = piece;
}

static void planArguments(Planner *planner) {
  FirabiPlan *plan = planner->plan;
  const FirabiType *const *types = planner->signature->arguments;
  size_t count = plan->numArguments;
  bool mayHaveLengths = false;
  bool isFortran = planner->signature->flags & FIRABI_SIGNATURE_FORTRAN;
  void (*classify)(Planner *, const FirabiType *) =
      planner->classifier->classifyArgument;
  for (size_t i = 0; i < count && !planner->status; ++i) {
    const FirabiType *type = types[i];
    planner->named = i < plan->numNamed;
    beginValue(planner, &plan->values[i + 1], type);
    if (isFortranOnly(type)) {
      planFortranArgument(planner, type);
      mayHaveLengths = true;
      continue;
    }
    if (type->mustStay | type->decays)
      planAddress(planner, false);
    else
      classify(planner, type);
    if (isFortran && isLeftToFlang(planner, type))
      passAsFlangDoes(planner, type);
  }
  if (!mayHaveLengths)
    return;
  for (size_t i = 0; !planner->status && i < count; ++i)
    if (hasHiddenLength(types[i]))
      planHiddenLength(planner, &plan->values[i + 1]);
}

/// Puts the plan in `storage` if its values fit there. Its pieces start in the
/// room after them, which `planner` is told of.
static FirabiPlan *allocatePlan(Planner *planner, size_t numValues,
                                void *storage, size_t room) {
  size_t size = sizeof(FirabiPlan) + numValues * sizeof(FirabiValue);
  size_t skipped = -(uintptr_t)storage % alignof(FirabiPlan);
  bool fits = storage && room >= skipped + size;
  room = fits ? room - skipped : size + (numValues + 4) * sizeof(FirabiPiece);
  FirabiPlan *plan =
      fits ? (FirabiPlan *)((char *)storage + skipped) : malloc(room);
  if (!plan)
    return NULL;
  plan->onHeap = !fits;
  plan->piecesOnHeap = false;
  planner->plan = plan;
  planner->next = (FirabiPiece *)(plan->values + numValues);
  size_t numPieces = (room - size) / sizeof(FirabiPiece);
  planner->end = planner->next + numPieces;
  return plan;
}

static void *failToPlan(const Planner *planner, FirabiError *error) {
  ptrdiff_t position = planner->value - planner->plan->values;
  const char *cause = planner->status == FIRABI_UNSUPPORTED
                          ? planner->refusal
                          : "passes it word by word, and it has too many words";
  abiFail(error, planner->status, "%s %s; pass it by reference",
          planner->target->types.triple, cause);
  if (planner->status == FIRABI_OUT_OF_MEMORY)
    abiFailOutOfMemory(error);
  else if (position)
    abiLocateError(error, "argument %td", position);
  else
    abiLocateError(error, "the result");
  firabiPlanDestroy(planner->plan);
  return NULL;
}

FirabiPlan *firabiPlanCreate(const FirabiTarget *target,
                             const FirabiSignature *signature, void *storage,
                             size_t storageSize, FirabiError *error) {
  if (!abiCheckSignature(target, signature, error))
    return NULL;
  Planner planner;
  FirabiPlan *plan =
      allocatePlan(&planner, signature->numArguments + 1, storage, storageSize);
  if (!plan)
    return abiFailOutOfMemory(error);
  planner.target = plan->target = target;
  planner.signature = signature;
  planner.budget = (RegisterBudget){0};
  planner.named = true;
  planner.resultForm = FIRABI_RESULT_VOID;
  planner.status = FIRABI_OK;
  planner.nextIndex = 0;
  plan->numArguments = (uint32_t)signature->numArguments;
  plan->numNamed =
      isVariadic(&planner) ? (uint32_t)signature->numNamed : plan->numArguments;
  plan->flags = (uint8_t)signature->flags;
  FirabiConvention convention = signature->convention;
  if (hasOtherRules(convention) && convention != target->spec.otherConvention)
    convention = FIRABI_CC_C;
  plan->convention = (uint8_t)convention;
  planner.classifier = hasOtherRules(convention) ? &target->spec.otherClassifier
                                                 : &target->spec.classifier;
  plan->regparm = signature->flags & FIRABI_SIGNATURE_REGPARM
                      ? (uint8_t)signature->regparm
                      : 0;

  if (planner.classifier->begin)
    planner.classifier->begin(&planner);
  planResult(&planner, plan->values);
  planArguments(&planner);
  if (planner.status)
    return failToPlan(&planner, error);
  plan->numParameters = planner.nextIndex;
  plan->resultForm = planner.resultForm;
  return plan;
}

void firabiPlanDestroy(FirabiPlan *plan) {
  if (plan && plan->piecesOnHeap)
    free(plan->values->pieces);
  if (plan && plan->onHeap)
    free(plan);
}
