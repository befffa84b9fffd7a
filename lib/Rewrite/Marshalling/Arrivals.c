#include "Arrivals.h"

void rwArrive(Rewriter *rewriter, Arrival *arrival) {
  arrival->placeholder = BUILD(&rewriter->builder, OP_PLACEHOLDER,
                               .results = {arrival->value->type});
  arrival->previous = rewriter->lastArrival;
  *(arrival->previous ? &arrival->previous->next : &rewriter->firstArrival) =
      arrival;
  rewriter->lastArrival = arrival;
  mapPut(&rewriter->arrivalOf, arrival->placeholder.ptr, 0, arrival);
}

Arrival *rwArrivalOf(const Rewriter *rewriter, MlirValue value) {
  return mapGet(&rewriter->arrivalOf, value.ptr, 0);
}

MlirValue rwLengthOf(Builder *builder, const Arrival *arrival) {
  return arrival->value->numPieces == 2
             ? arrival->pieces[1]
             : rwConstant(builder, integerType(builder, 64), 1);
}

void rwForgetArrivals(Rewriter *rewriter) {
  for (const Arrival *each = rewriter->lastArrival; each; each = each->previous)
    mapRemoveNewest(&rewriter->arrivalOf, each->placeholder.ptr, 0);
  rewriter->firstArrival = rewriter->lastArrival = NULL;
}
