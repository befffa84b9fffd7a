// Which repairs a target needs, and in what order.
#ifndef FIRABI_REPAIRTABLE_H
#define FIRABI_REPAIRTABLE_H

#include "Repairer.h"

typedef enum Stage {
  STAGE_SOURCE,  ///< It sets hooks, before flang reads anything.
  STAGE_LOWERED, ///< On FIR as flang emits it.
  /// On FIR after flang's optimisations, while descriptors are still made by
  /// fir.embox.
  STAGE_OPTIMIZED,
  STAGE_UNBOXED, ///< On FIR just before the pass.
  /// As the last, but only in firabi-flang: it refuses, or needs a later stage.
  STAGE_COMPILING,
  STAGE_TRANSLATED ///< On LLVM IR, before it is optimised.
} Stage;

/// The repairer borrows `target`, and must stay put until it is closed.
void openRepairer(Repairer *repairer, Task *task, const FirabiTarget *target);
void closeRepairer(Repairer *repairer);

/// Runs STAGE_SOURCE, and has flang run STAGE_TRANSLATED.
void repairFrontEnd(Repairer *repairer);

/// Returns false after an error.
bool repairModule(Repairer *repairer, Stage stage, MlirModule module);

/// Whether flang's own intrinsic modules and runtime are for `target`.
bool isHost(const FirabiTarget *target);

#endif
