// Asks plans and placements whether the bytes of a call arrive.
#ifndef FIRABI_TRAVEL_H
#define FIRABI_TRAVEL_H

#include "Verdict.h"
#include "firabi/Placement.h"

/// One side's view of a call.
typedef struct Route {
  FirabiPlan *plan;
  FirabiPlacement *placement; ///< NULL if it has none.
} Route;

/// Takes over `plan`, which may be NULL.
Route openRoute(FirabiPlan *plan);
void closeRoute(Route route);

/// The value at `index`, with the result as 0.
const FirabiValue *valueOfRoute(Route route, size_t index);

/// Whether the caller offers memory for that value, and passes its address.
bool travelsInMemory(Route route, size_t index);

/// Whether C finds each byte of that value where Fortran has it.
Verdict matchTravel(const Matcher *matcher, Route fortran, Route c,
                    size_t index);

/// What a variadic callee needs of its caller, beside the arguments' places.
Verdict matchVariadicCall(const Matcher *matcher, Route fortran, Route c);

/// Whether an integer is as good as one of `size` bytes, since the side that
/// sends it extends it.
bool isExtendedTo(const Matcher *matcher, const FirabiType *sent, uint64_t size,
                  bool isResult);

/// Whether a sender extends the two integers differently, and a receiver may
/// rely on it.
bool isExtendedOtherwise(const Matcher *matcher, const FirabiType *sent,
                         const FirabiType *received, bool isResult);

/// Whether a callee finds out, or has to know, how many arguments it was given.
bool mindsCount(const Matcher *matcher, FirabiConvention convention);

/// Whether a caller may take a function with this result for a subroutine.
bool mayBeIgnored(const Matcher *matcher, const FirabiType *result);

#endif
