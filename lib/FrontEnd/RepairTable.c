#include "RepairTable.h"

#include "Editor.h"
#include "Follow.h"
#include "Forwarders.h"
#include "Marks.h"
#include "Repairs.h"

bool isHost(const FirabiTarget *target) {
  FirabiTarget *host = firabiTargetCreate(FIRABI_HOST_TRIPLE, NULL, NULL, NULL);
  bool same =
      host &&
      !strcmp(firabiTargetGetTriple(host), firabiTargetGetTriple(target)) &&
      host->system.os == target->system.os &&
      (host->system.environment == ENV_MUSL) ==
          (target->system.environment == ENV_MUSL);
  firabiTargetDestroy(host);
  return same;
}

void openRepairer(Repairer *repairer, Task *task, const FirabiTarget *target) {
  *repairer = (Repairer){task, target, .hooks = {.userData = repairer}};
  if (target)
    repairer->types = checkIn(task, firabiTypeContextCreate(target, NULL));
}

void closeRepairer(Repairer *repairer) {
  mapDestroy(&repairer->records);
  firabiTypeContextDestroy(repairer->types);
}

typedef struct Row {
  Stage stage;
  bool applies;
  /// The stage says which of these it has.
  Repair *repair;
  Edit *edit;
  Finish *finish;
} Row;

/// Runs the rows of one stage. Each has its own one of the last two arguments,
/// or neither.
static void runTable(Repairer *repairer, Stage stage, Editor *editor,
                     LLVMModuleRef module) {
  const FirabiTarget *target = repairer->target;
  const Layout *layout = &target->types.layout;
  const Toolchain *toolchain = &target->spec.toolchain;
  bool onHost = isHost(target);
  bool isNarrow = layout->pointerSize < 8;
  bool isFixed = toolchain->rounding == ROUNDING_FIXED;
  bool hasDLLs = target->system.format == FORMAT_COFF;
  bool hasStdcall = target->spec.hasX86Conventions;
  const Row table[] = {
      {STAGE_SOURCE, !onHost, .repair = enableKinds},
      {STAGE_SOURCE, !onHost, .repair = editIntrinsicModules},
      {STAGE_SOURCE, onHost, .repair = correctHostKinds},
      {STAGE_SOURCE, true, .repair = refuseForeignModules},
      {STAGE_SOURCE, toolchain->lacksHalting, .repair = denyHalting},
      {STAGE_SOURCE, layout->bigEndian, .repair = reverseConstants},
      {STAGE_SOURCE, true, .repair = mergeCommonAliases},
      {STAGE_SOURCE, true, .repair = layOutRecords},
      {STAGE_SOURCE, true, .repair = raiseWideIntegers},
      {STAGE_SOURCE, true, .repair = avoidWrongFolds},
      {STAGE_SOURCE, true, .repair = mendWrongResults},
      {STAGE_SOURCE, isNarrow, .repair = widenIndexes},
      {STAGE_SOURCE, isNarrow || isFixed, .repair = answerInquiries},
      {STAGE_SOURCE, true, .repair = readVendorAttributes},
      {STAGE_SOURCE, repairer->marksInterfaces || hasDLLs || hasStdcall,
       .repair = markOperations},

      {STAGE_LOWERED, hasStdcall, .edit = refuseCalleePops},
      {STAGE_LOWERED, isForeign(repairer->choice), .edit = followConvention},
      {STAGE_LOWERED, isForeign(repairer->choice), .edit = spellSymbols},

      {STAGE_OPTIMIZED, layout->longSize < 8, .edit = roundToLongLong},
      {STAGE_OPTIMIZED, true, .edit = mendConversions},
      {STAGE_OPTIMIZED, true, .edit = mendWideMaxval},
      {STAGE_OPTIMIZED, true, .edit = mendPassedDim},
      {STAGE_OPTIMIZED, true, .edit = reduceShifts},
      {STAGE_OPTIMIZED, true, .edit = alignEquivalences},
      {STAGE_OPTIMIZED, layout->bigEndian, .edit = keepUnreadLogicals},
      {STAGE_OPTIMIZED, layout->longDouble == FIRABI_SCALAR_X86_FP80,
       .edit = computeWithLongDouble},
      {STAGE_OPTIMIZED, !hasRealKind(target, 16), .edit = chooseAmongOwnKinds},
      {STAGE_OPTIMIZED, toolchain->rounding == ROUNDING_BY_LIBC,
       .edit = roundThroughLibc},
      {STAGE_OPTIMIZED, hasDLLs && layout->pointerSize == 8,
       .edit = compareTypesByName},
      {STAGE_OPTIMIZED, isFixed, .edit = keepRounding},

      {STAGE_UNBOXED, isNarrow, .edit = narrowRuntimeSizes},
      {STAGE_UNBOXED, true, .edit = replaceTrampolines},

      {STAGE_COMPILING, !layout->x87Size, .edit = refuseX87Literals},
      {STAGE_COMPILING, toolchain->lacksBrainFloat, .edit = refuseBrainFloats},
      {STAGE_COMPILING, toolchain->lacksQuadMath, .edit = refuseQuadMath},
      {STAGE_COMPILING, isNarrow, .edit = setMallocAside},
      {STAGE_COMPILING, hasDLLs, .edit = noteDLLSymbols},

      {STAGE_TRANSLATED, isNarrow, .finish = narrowOpenMPSizes},
      {STAGE_TRANSLATED, isNarrow, .finish = checkAllocations},
      {STAGE_TRANSLATED, isNarrow, .finish = adaptMain},
      {STAGE_TRANSLATED, hasDLLs, .finish = setDLLStorage},
      {STAGE_TRANSLATED, toolchain->lacksCommonSymbols,
       .finish = emulateCommonSymbols},
      {STAGE_TRANSLATED, toolchain->miscomparesQuads,
       .finish = separateQuadComparisons},
      {STAGE_TRANSLATED, toolchain->checksCallTypes,
       .finish = dropUnknownPrototypes},
  };
  for (const Row *row = table; row < table + COUNT_OF(table); ++row) {
    if (row->stage != stage || !row->applies)
      continue;
    if (row->edit)
      row->edit(editor);
    else if (row->finish)
      row->finish(repairer, module);
    else if (row->repair)
      row->repair(repairer);
  }
}

static void finish(LLVMModuleRef module, void *repairer) {
  runTable(repairer, STAGE_TRANSLATED, NULL, module);
}

void repairFrontEnd(Repairer *repairer) {
  runTable(repairer, STAGE_SOURCE, NULL, NULL);
  repairer->hooks.finish = finish;
}

bool repairModule(Repairer *repairer, Stage stage, MlirModule module) {
  Editor editor;
  openEditor(&editor, repairer, mlirModuleGetContext(module), module);
  editor.repairer = repairer;
  runTable(repairer, stage, &editor, NULL);
  closeEditor(&editor);
  return !editor.refusal.ptr;
}
