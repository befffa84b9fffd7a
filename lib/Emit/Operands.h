// Checks what the user gives for a value.
#ifndef FIRABI_OPERANDS_H
#define FIRABI_OPERANDS_H

#include "Emitter.h"

/// Whether `operand` can be a value of `type`, or with `isForm` the form of
/// one.
bool checkOperand(const Emitter *emitter, const FirabiType *type,
                  FirabiOperand operand, bool isForm, FirabiError *error);

/// For a form that would get a copy of a value.
bool checkCopy(const FirabiType *type, FirabiOperand form, FirabiError *error);

/// For an argument that goes to an ellipsis.
bool checkPromoted(const FirabiType *type, FirabiError *error);

#endif
