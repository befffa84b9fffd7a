// Where flang's builder is about to insert an operation.
#ifndef FIRABI_POSITION_H
#define FIRABI_POSITION_H

#include "Hooks.h"

#include "mlir/CAPI/IR.h"
#include "mlir/IR/Builders.h"

inline FlangPosition positionOf(const mlir::OpBuilder &builder,
                                mlir::Location location) {
  mlir::Block *block = builder.getBlock();
  auto next = builder.getInsertionPoint();
  return {wrap(location), wrap(block),
          wrap(next == block->end() ? nullptr : &*next)};
}

#endif
