// The user's builder, and the memory operations that all of the emitter needs.
#ifndef FIRABI_EMITTER_H
#define FIRABI_EMITTER_H

#include "LLVMRelease.h"
#include "PlanInfo.h"
#include "firabi/LLVM.h"

#define ABI_FLAG "target-abi"

typedef struct Emitter {
  LLVMBuilderRef builder;
  LLVMContextRef context;
  LLVMValueRef function;
} Emitter;

typedef struct Address {
  LLVMValueRef pointer;
  unsigned alignment;
} Address;

/// Fails unless the module is for `target`, or says nothing of its own.
bool checkModule(LLVMModuleRef module, const FirabiTarget *target,
                 FirabiError *error);

/// Fails unless the builder is in a function of such a module. `target` may be
/// NULL.
bool beginEmitting(Emitter *emitter, LLVMBuilderRef builder,
                   const FirabiTarget *target, FirabiError *error);

/// The same for the target of a plan, which fails if that is NULL.
static inline bool beginWithPlan(Emitter *emitter, LLVMBuilderRef builder,
                                 const FirabiPlan *plan, FirabiError *error) {
  if (!plan)
    abiFail(error, FIRABI_INVALID, "the plan is NULL");
  return plan && beginEmitting(emitter, builder, plan->target, error);
}

static inline bool isOwnForm(const FirabiType *type, FirabiOperand form) {
  return isAggregate(type) && form.ref && LLVMIsPoison(form.ref);
}

/// The type in which a form that is no address asks for a value.
LLVMTypeRef typeOfForm(const Emitter *emitter, const FirabiType *type,
                       FirabiOperand form);

static inline LLVMTypeRef integerType(const Emitter *emitter, uint64_t bytes) {
  return LLVMIntTypeInContext(emitter->context, 8 * (unsigned)bytes);
}

static inline bool isBit(const Emitter *emitter, LLVMTypeRef type) {
  return type == LLVMInt1TypeInContext(emitter->context);
}

static inline LLVMTypeRef pointerType(const Emitter *emitter) {
  return LLVMPointerTypeInContext(emitter->context, 0);
}

static inline Address addressOfOperand(const FirabiType *type,
                                       FirabiOperand operand) {
  return (Address){operand.ref, type->alignment};
}

/// Memory in the function's frame. Its pointer is in the stack's address space.
Address emitTemporary(const Emitter *emitter, uint64_t size,
                      unsigned alignment);

/// The memory that `form` names, or else a temporary with a plain pointer.
Address emitDestination(const Emitter *emitter, const FirabiType *type,
                        FirabiOperand form);

Address emitOffset(const Emitter *emitter, Address address, uint64_t offset);
void emitCopy(const Emitter *emitter, Address to, Address from, uint64_t size);

/// An i1 is a byte in memory.
LLVMValueRef emitLoad(const Emitter *emitter, LLVMTypeRef type,
                      Address address);
void emitStore(const Emitter *emitter, LLVMValueRef value, Address address);

/// Writes an operand to memory.
void emitSave(const Emitter *emitter, const FirabiType *type,
              FirabiOperand operand, Address to);

/// Gives a value in memory the form that the user asked for. Memory that
/// `isLendable` may itself be the answer.
LLVMValueRef emitDelivery(const Emitter *emitter, const FirabiType *type,
                          Address from, bool isLendable, FirabiOperand form);

/// Calls an intrinsic that is overloaded on the type of its first argument, if
/// it is on any, and on `second` unless that is NULL.
LLVMValueRef emitIntrinsic(const Emitter *emitter, const char *name,
                           LLVMTypeRef second, LLVMValueRef *arguments,
                           unsigned count);

/// `name` is that of llvm.lifetime.start or llvm.lifetime.end.
void emitLifetime(const Emitter *emitter, const char *name,
                  LLVMValueRef memory);

#endif
