// What every repair is given.
#ifndef FIRABI_REPAIRER_H
#define FIRABI_REPAIRER_H

#include "Hooks.h"
#include "Map.h"
#include "TargetSpec.h"
#include "Task.h"

/// One job of flang's. The user data of its hooks points here.
typedef struct Repairer {
  Task *task;
  const FirabiTarget *target;
  FirabiTypeContext *types;
  Map records; ///< From a derived type's identity to its layout.
  FlangHooks hooks;
} Repairer;

/// A repair of the front end fills in `repairer->hooks`.
typedef void Repair(Repairer *repairer);

/// A repair of FIR is a function of this type; see Editor.h.
typedef struct Editor Editor;
typedef void Edit(Editor *editor);

/// A repair of the LLVM IR that flang makes.
typedef void Finish(Repairer *repairer, LLVMModuleRef module);

#endif
