// What each side of a call may tell LLVM about a piece. The pass and the
// emitter spell these, and decide none of them.
#ifndef FIRABI_PROMISES_H
#define FIRABI_PROMISES_H

#include "PlanInfo.h"

typedef enum Party { PARTY_CALLER, PARTY_CALLEE } Party;

/// With the bits of FirabiAttribute, these make a set of promises.
enum {
  PROMISE_NOALIAS = FIRABI_ATTR_NEST << 1,
  PROMISE_WRITABLE = FIRABI_ATTR_NEST << 2,
  PROMISE_DEAD_ON_UNWIND = FIRABI_ATTR_NEST << 3,
  PROMISE_DEAD_ON_RETURN = FIRABI_ATTR_NEST << 4
};

/// LLVM's name for the promise of that bit; NULL past the last.
static inline const char *nameOfPromise(unsigned bit) {
  static const char *const names[] = {
      "signext", "zeroext",  "noext",          "inreg",         "nest",
      "noalias", "writable", "dead_on_unwind", "dead_on_return"};
  return bit < COUNT_OF(names) ? names[bit] : NULL;
}

/// Outside BIND(C) the other side may be flang's, which extends nothing. So an
/// integer is extended where it is sent, and not trusted where it arrives.
static inline bool trustsExtension(const FirabiPlan *plan,
                                   const FirabiValue *value, Party party) {
  Party sender = value == plan->values ? PARTY_CALLEE : PARTY_CALLER;
  return party == sender || !(plan->flags & FIRABI_SIGNATURE_FORTRAN) ||
         !isIntegral(value->type);
}

/// A callee reaches its result's memory by no other name, and the caller never
/// reads a copy again. C's compilers and flang keep both rules. So must whoever
/// spells a call: memory stands in for a result only if the callee cannot know
/// its address, and never for a copy.
static inline unsigned promisesOfMemory(const FirabiValue *value) {
  if (value->passing == FIRABI_PASS_SRET)
    return PROMISE_NOALIAS | PROMISE_WRITABLE | PROMISE_DEAD_ON_UNWIND;
  return value->passing == FIRABI_PASS_COPY ? PROMISE_DEAD_ON_RETURN : 0;
}

static inline unsigned promisesOf(const FirabiPlan *plan,
                                  const FirabiValue *value,
                                  const FirabiPiece *piece, Party party) {
  unsigned promises = piece->attributes;
  if (!trustsExtension(plan, value, party))
    promises &= ~(unsigned)(FIRABI_ATTR_SIGNEXT | FIRABI_ATTR_ZEROEXT);
  if (piece->role == FIRABI_ROLE_ADDRESS)
    promises |= promisesOfMemory(value);
  return promises;
}

#endif
