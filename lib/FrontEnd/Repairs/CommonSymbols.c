// A COMMON block with no initial value is a common symbol: the linker gives it
// the largest size that any object does. WebAssembly has none.
//
// So each object defines the block weakly, in a section of the block's own, and
// the linker keeps one copy of each size. The symbol is that of the first, and
// the others lie right after it.
#include "Repairs.h"

#include "llvm-c/Comdat.h"
#include "llvm-c/Core.h"
#include "llvm-c/Target.h"

typedef struct Globals {
  LLVMValueRef *items;
  size_t count;
} Globals;

/// The linker keeps these even if nothing refers to them.
static void retain(Task *task, LLVMModuleRef module, Globals globals) {
  LLVMValueRef list = LLVMGetNamedGlobal(module, "llvm.used");
  if (list) {
    LLVMValueRef earlier = LLVMGetInitializer(list);
    for (int i = 0; i < LLVMGetNumOperands(earlier); ++i)
      APPEND(task, &globals, LLVMGetOperand(earlier, (unsigned)i));
    LLVMDeleteGlobal(list);
  }
  LLVMValueRef all = LLVMConstArray2(LLVMTypeOf(globals.items[0]),
                                     globals.items, globals.count);
  list = LLVMAddGlobal(module, LLVMTypeOf(all), "llvm.used");
  LLVMSetInitializer(list, all);
  LLVMSetLinkage(list, LLVMAppendingLinkage);
  LLVMSetSection(list, "llvm.metadata");
}

void emulateCommonSymbols(Repairer *repairer, LLVMModuleRef module) {
  Task *task = repairer->task;
  Globals blocks = {0};
  for (LLVMValueRef block = LLVMGetFirstGlobal(module); block;
       block = LLVMGetNextGlobal(block)) {
    if (LLVMGetLinkage(block) != LLVMCommonLinkage)
      continue;
    size_t length = 0;
    const char *name = LLVMGetValueName2(block, &length);
    unsigned long long size = LLVMABISizeOfType(LLVMGetModuleDataLayout(module),
                                                LLVMGlobalGetValueType(block));
    LLVMSetLinkage(block, LLVMWeakAnyLinkage);
    LLVMSetAlignment(block, 16);
    // wasm-ld writes no bytes for ".bss*", and merges only ".bss.*".
    LLVMSetSection(block, formatIn(task, ".bss_%s", name));
    LLVMSetComdat(block, LLVMGetOrInsertComdat(
                             module, formatIn(task, "%s.%llu", name, size)));
    APPEND(task, &blocks, block);
  }
  if (blocks.count)
    retain(task, module, blocks);
}
