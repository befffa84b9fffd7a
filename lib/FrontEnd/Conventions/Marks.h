// Attributes for what the source says of a procedure and FIR does not.
#ifndef FIRABI_MARKS_H
#define FIRABI_MARKS_H

#include "Repairer.h"

// On an argument, beside flang's own fir.optional and fir.target:
#define VALUE_MARK "firabi.value" ///< VALUE, though flang passes an address.
#define LENGTH_MARK "firabi.length"
/// A dummy procedure that takes or returns a descriptor.
#define DESCRIBED_MARK "firabi.described"

/// On an indirect call, in the place of a function's "arg_attrs".
#define ARGUMENTS_MARK "firabi.arguments"
/// On a module whose arguments have these marks.
#define INTERFACES_MARK "firabi.interfaces"

/// On a function or a global.
#define EXPORT_MARK "firabi.dllexport"
#define IMPORT_MARK "firabi.dllimport"

/// What an ATTRIBUTES directive can say of a name.
typedef enum Tag { TAG_EXPORT, TAG_IMPORT, TAG_STDCALL, TAG_FASTCALL } Tag;

static inline FirabiConvention conventionOf(const FlangEntity *procedure) {
  return procedure->flags & FLANG_FIRST_TAG << TAG_FASTCALL ? FIRABI_CC_FASTCALL
         : procedure->flags & FLANG_FIRST_TAG << TAG_STDCALL ? FIRABI_CC_STDCALL
                                                             : FIRABI_CC_C;
}

/// Has flang's lowering set them all.
void markOperations(Repairer *repairer);

/// Warns if flang wrote `module` without them.
void warnUnlessMarked(Task *task, MlirModule module);

#endif
