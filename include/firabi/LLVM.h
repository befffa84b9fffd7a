// The emitter: builds calls and definitions from plans, through LLVM's C API.
#ifndef FIRABI_LLVM_H
#define FIRABI_LLVM_H

#include "firabi/Plan.h"

#include "llvm-c/Types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Gives a module the target's data layout and the module flags of its ABI, and
/// its triple if it has none. Call it before the rest.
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

/// Declares a function with its attributes, convention and features, or returns
/// the one of that name and type that the module has. Add a block to define it.
FIRABI_API LLVMValueRef firabiLLVMAddFunction(LLVMModuleRef module,
                                              const FirabiPlan *plan,
                                              const char *name,
                                              FirabiError *error);

/// A value of the type that firabiLLVMGetType gives, or the address of one,
/// aligned as its type is. What holds a union can only be an address.
///
/// A function that produces a value takes an operand as the form to give it:
/// {NULL, false} for the value itself, {address, true} to have it stored there,
/// or {NULL, true} for the address of memory that is the function's own to
/// change.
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
