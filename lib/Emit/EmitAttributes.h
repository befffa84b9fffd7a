// Gives a function or a call the attributes of its plan.
#ifndef FIRABI_EMITATTRIBUTES_H
#define FIRABI_EMITATTRIBUTES_H

#include "PlanInfo.h"
#include "firabi/LLVM.h"

/// `owner` is a function or a call. Returns false if memory runs out.
bool emitAttributes(LLVMValueRef owner, const FirabiPlan *plan);

/// Whether a function has the type, the convention and just those attributes
/// that decide where the plan's values go.
bool followsPlan(LLVMValueRef function, LLVMTypeRef type,
                 const FirabiPlan *plan);

/// Gives a function the features without which it could not define or call the
/// plan.
bool emitFeatures(LLVMValueRef function, const FirabiPlan *plan);

/// Outside BIND(C), only the side that sends a value may say that it is
/// extended. This does so for the result of a function that is being defined.
void emitResultExtension(LLVMValueRef function, const FirabiPlan *plan);

#endif
