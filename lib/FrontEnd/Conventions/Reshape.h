// Gives a function or a call its shape.
#ifndef FIRABI_RESHAPE_H
#define FIRABI_RESHAPE_H

#include "Editor.h"
#include "Shape.h"

void reshapeFunction(Editor *editor, MlirOperation function,
                     const Shape *shape);

/// Replaces `call`.
void reshapeCall(Editor *editor, MlirOperation call, const Shape *shape);

MlirValue buildTemporary(Editor *editor, MlirType type);

#endif
