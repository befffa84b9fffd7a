// Spells the core's moves, between a value and its pieces, without memory.
#ifndef FIRABI_EMITMOVES_H
#define FIRABI_EMITMOVES_H

#include "Emitter.h"
#include "Moves.h"

/// `from` and `to` are the value alone, or its pieces, as `side` is that of
/// `from`. `to` comes in as poison of the right types.
void emitMoves(const Emitter *emitter, const Moves *moves, Side side,
               const LLVMValueRef *from, LLVMValueRef *to);

#endif
