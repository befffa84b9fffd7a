// The FIR type that a procedure of flang's has under another convention.
#ifndef FIRABI_SHAPE_H
#define FIRABI_SHAPE_H

#include "ImportSignatures.h"
#include "Task.h"

/// A procedure as flang first lowers it.
typedef struct Interface {
  MlirType type;
  MlirAttribute arguments; ///< Their attributes, with Marks.h's. May be null.
  MlirAttribute defaultKinds; ///< The module's "fir.defaultkind". May be null.
  bool isElemental;
  FirabiConvention convention;
} Interface;

/// Of a func.func, or of an indirect fir.call, in `module`.
Interface interfaceOf(MlirOperation op, MlirModule module);

typedef struct Shape {
  Interface source;
  const FirabiFortranConvention *rules;
  MlirType type;
  /// One for each input of `type`. Here `dummy` is the number of the source's
  /// input that it carries, if there is one.
  FirabiArgument *arguments;
  size_t numArguments;
  /// Whether a call that follows flang could go wrong.
  bool differs;
} Shape;

/// NULL if the convention has no way to pass it.
const Shape *findShape(Task *task, Importer *importer,
                       const FirabiFortranConvention *rules, Interface source,
                       FirabiError *error);

/// The type of the address in a !fir.boxchar.
MlirType addressOfString(MlirType boxchar);

/// The Fortran name of an external procedure that a convention applies to; else
/// NULL.
const char *externalName(Task *task, MlirOperation function);

#endif
