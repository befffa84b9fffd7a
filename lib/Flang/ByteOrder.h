// flang holds constants in the host's byte order, which shows where the bytes
// of one type are read as another. There, they go through FlangHooks.reorder.
#ifndef FIRABI_BYTEORDER_H
#define FIRABI_BYTEORDER_H

#include "flang/Semantics/semantics.h"

namespace evaluate = Fortran::evaluate;
namespace semantics = Fortran::semantics;
using SomeExpr = evaluate::Expr<evaluate::SomeType>;
using Folded = std::optional<SomeExpr>;
using Bytes = std::string;
using VisitScalar = llvm::function_ref<void(size_t offset, size_t size)>;

/// Visits the scalars in `size` bytes that hold elements of `type`.
void visitScalars(const evaluate::DynamicType &type, size_t offset, size_t size,
                  VisitScalar visit);

/// As the host would store a constant.
Bytes bytesOf(evaluate::FoldingContext &context, const SomeExpr &value);

/// Gives the constant `value` the target's bytes `bytes`, or zeros past them.
void assignBytes(evaluate::FoldingContext &context, Folded &value, Bytes bytes);

#endif
