// Takes a direct value apart into its pieces, and puts it together.
#ifndef FIRABI_EMITPIECES_H
#define FIRABI_EMITPIECES_H

#include "Emitter.h"
#include "PlanInfo.h"

/// Fills in `pieces`. Returns false if memory runs out.
bool emitSplit(const Emitter *emitter, const FirabiValue *value,
               FirabiOperand operand, LLVMValueRef *pieces);

/// It also takes an ignored value. Returns NULL if memory runs out.
LLVMValueRef emitJoin(const Emitter *emitter, const FirabiValue *value,
                      const LLVMValueRef *pieces, FirabiOperand form);

#endif
