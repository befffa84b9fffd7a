// Spells the workarounds of BackEndFaults.h in LLVM IR.
#ifndef FIRABI_EMITWORKAROUNDS_H
#define FIRABI_EMITWORKAROUNDS_H

#include "BackEndFaults.h"
#include "Emitter.h"

/// Takes an i32.
LLVMValueRef emitHidden(const Emitter *emitter, LLVMValueRef word);
void emitFence(const Emitter *emitter);
void emitAvoidGlobalISel(const Emitter *emitter);

#endif
