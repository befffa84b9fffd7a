// What every repair is given.
#ifndef FIRABI_REPAIRER_H
#define FIRABI_REPAIRER_H

#include "Choice.h"
#include "Hooks.h"
#include "Map.h"
#include "TargetSpec.h"

/// One job of flang's. The user data of its hooks points here.
typedef struct Repairer {
  Task *task;
  const FirabiTarget *target;
  FirabiTypeContext *types;
  Map records; ///< From a derived type's identity to its layout.
  FlangHooks hooks;
  Choice choice;
  bool marksInterfaces; ///< A convention will need Marks.h's attributes.
  bool isQuiet;
  Words exports, imports; ///< The symbols of a DLL.
} Repairer;

static inline void warnAt(const Repairer *repairer, Place place,
                          const char *text) {
  if (!repairer->isQuiet)
    tellAt(repairer->task, SEVERITY_WARNING, place, "%s", text);
}

/// A repair of the front end fills in `repairer->hooks`.
typedef void Repair(Repairer *repairer);

/// A repair of FIR is a function of this type; see Editor.h.
typedef struct Editor Editor;
typedef void Edit(Editor *editor);

/// A repair of the LLVM IR that flang makes.
typedef void Finish(Repairer *repairer, LLVMModuleRef module);

#endif
