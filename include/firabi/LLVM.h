// The emitter: builds calls and definitions from plans, through LLVM's C API.
#ifndef FIRABI_LLVM_H
#define FIRABI_LLVM_H

#include "firabi/Plan.h"

#include "llvm-c/TargetMachine.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The target for your machine's triple and features. LLVM lets a function's
/// features replace the machine's, so only with such a target can the functions
/// that need some of their own keep all of the machine's. `abi` may be NULL.
FIRABI_API FirabiTarget *firabiLLVMCreateTarget(LLVMTargetMachineRef machine,
                                                const char *abi,
                                                FirabiError *error);

/// Gives a module the target's data layout and the module flags of its ABI, and
/// if it has no triple, the one that the target was made with. Call it before
/// the rest, which report whatever kept it from its work.
FIRABI_API void firabiLLVMPrepareModule(LLVMModuleRef module,
                                        const FirabiTarget *target);

/// What a target machine needs in order to follow the ABI: features, among them
/// those that the target was made with, and an ABI name. Either may be "". They
/// are borrowed from the target.
FIRABI_API const char *firabiLLVMGetFeatures(const FirabiTarget *target);
FIRABI_API const char *firabiLLVMGetABI(const FirabiTarget *target);

/// The type that clang gives a value: i1 for _Bool, and for a record a struct,
/// which may spell padding out and leave empty fields out.
FIRABI_API LLVMTypeRef firabiLLVMGetType(LLVMContextRef context,
                                         const FirabiType *type,
                                         FirabiError *error);
FIRABI_API LLVMTypeRef firabiLLVMGetFunctionType(LLVMContextRef context,
                                                 const FirabiPlan *plan,
                                                 FirabiError *error);

/// Where a member of a record, an array or a complex is in that type. It is -1
/// for a bit-field, an empty field and a union's members, which have no place
/// there.
FIRABI_API int64_t firabiLLVMGetMemberIndex(const FirabiType *type,
                                            uint64_t member);

/// Whether every operand for the type must be an address: it holds a union or
/// what must not be copied, or is a va_list that is an array.
FIRABI_API bool firabiLLVMNeedsAddress(const FirabiType *type);

/// Declares a function with its attributes, convention and features, or returns
/// the one of that name if it follows the plan. Add a block to define it.
FIRABI_API LLVMValueRef firabiLLVMAddFunction(LLVMModuleRef module,
                                              const FirabiPlan *plan,
                                              const char *name,
                                              FirabiError *error);

/// A value, or the address of one, aligned as its type is. The value has the
/// type that firabiLLVMGetType gives, or a struct or array type of your own
/// with the same size and the same fields at the same offsets.
///
/// A function that produces a value takes an operand as the form to give it:
/// {NULL, false} for the value itself, {poison, false} for it in the type of
/// that poison, {address, true} to have it stored there, or {NULL, true} for
/// the address of memory that is the function's own to change.
typedef struct FirabiOperand {
  LLVMValueRef ref;
  bool isAddress;
} FirabiOperand;

// The rest insert at the builder's position, which must be in a function. On a
// bad request they insert nothing.

/// Calls a function or a pointer to one, with an operand for each argument of
/// the plan, and returns the call. `result` gives the form of the result, and
/// its `ref` is then set; it may be NULL. The callee must have no other way to
/// reach an address that is given for the result.
FIRABI_API LLVMValueRef firabiLLVMBuildCall(
    LLVMBuilderRef builder, const FirabiPlan *plan, LLVMValueRef callee,
    const FirabiOperand *arguments, FirabiOperand *result, FirabiError *error);

/// The first half of a call that you build yourself, as an invoke or with
/// bundles. It fills in `parameters`, of which there are
/// firabiPlanGetNumParameters, and returns the callee's type. `result` is as
/// above, and may be NULL.
///
/// With `isTail`, nothing is put in this function's frame. An address that you
/// give is then passed on, and is the callee's to change.
FIRABI_API LLVMTypeRef firabiLLVMLowerArguments(
    LLVMBuilderRef builder, const FirabiPlan *plan,
    const FirabiOperand *arguments, const FirabiOperand *result, bool isTail,
    LLVMValueRef *parameters, FirabiError *error);

/// The second half. It gives the call or invoke its attributes and convention,
/// and builds the result at the builder's position. With a NULL `result` it
/// inserts nothing, so a musttail call can be returned as it is.
FIRABI_API bool firabiLLVMRaiseResult(LLVMBuilderRef builder,
                                      const FirabiPlan *plan, LLVMValueRef call,
                                      FirabiOperand *result,
                                      FirabiError *error);

/// A named argument of the function that is being defined.
FIRABI_API LLVMValueRef firabiLLVMBuildArgument(LLVMBuilderRef builder,
                                                const FirabiPlan *plan,
                                                size_t index,
                                                FirabiOperand form,
                                                FirabiError *error);

/// Memory in which to build the function's result. Where that is the caller's
/// own, returning this address copies nothing.
FIRABI_API LLVMValueRef firabiLLVMBuildResultAddress(LLVMBuilderRef builder,
                                                     const FirabiPlan *plan,
                                                     FirabiError *error);

/// `result` is not read if the plan has none.
FIRABI_API LLVMValueRef firabiLLVMBuildReturn(LLVMBuilderRef builder,
                                              const FirabiPlan *plan,
                                              FirabiOperand result,
                                              FirabiError *error);

/// Starts a new va_list in a variadic function, and returns its address.
FIRABI_API LLVMValueRef firabiLLVMBuildVaStart(LLVMBuilderRef builder,
                                               FirabiError *error);
FIRABI_API LLVMValueRef firabiLLVMBuildVaEnd(LLVMBuilderRef builder,
                                             LLVMValueRef list,
                                             FirabiError *error);

/// Reads the next argument from the va_list at the address `list`. The builder
/// must be at the end of its block, and may be left at the end of a new one.
FIRABI_API LLVMValueRef firabiLLVMBuildVaArg(
    LLVMBuilderRef builder, const FirabiTarget *target, LLVMValueRef list,
    const FirabiType *type, FirabiOperand form, FirabiError *error);

#ifdef __cplusplus
}
#endif
#endif
