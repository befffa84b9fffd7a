// DLLEXPORT and DLLIMPORT. MLIR has no word for them, so the symbols are noted
// once they have their final names, and are changed in LLVM's IR.
#include "Follow.h"

#include "Editor.h"
#include "Marks.h"

#include "llvm-c/Comdat.h"
#include "llvm-c/Core.h"

void noteDLLSymbols(Editor *editor) {
  Repairer *repairer = editor->repairer;
  for (MlirOperation op =
           mlirBlockGetFirstOperation(mlirModuleGetBody(editor->module));
       op.ptr; op = mlirOperationGetNextInBlock(op)) {
    bool isExport = hasAttribute(op, EXPORT_MARK);
    if (isExport || hasAttribute(op, IMPORT_MARK))
      addWord(editor->task, isExport ? &repairer->exports : &repairer->imports,
              formatIn(editor->task, "%.*s",
                       SPELLED(stringOf(attributeOf(op, "sym_name")))));
  }
}

static LLVMValueRef findGlobal(LLVMModuleRef module, const char *name) {
  LLVMValueRef function = LLVMGetNamedFunction(module, name);
  return function ? function : LLVMGetNamedGlobal(module, name);
}

void setDLLStorage(Repairer *repairer, LLVMModuleRef module) {
  for (size_t i = 0; i < repairer->exports.count; ++i) {
    LLVMValueRef global = findGlobal(module, repairer->exports.items[i]);
    if (global && !LLVMIsDeclaration(global) &&
        LLVMGetLinkage(global) != LLVMInternalLinkage)
      LLVMSetDLLStorageClass(global, LLVMDLLExportStorageClass);
  }
  for (size_t i = 0; i < repairer->imports.count; ++i) {
    LLVMValueRef global = findGlobal(module, repairer->imports.items[i]);
    // A module or a COMMON statement only names such a variable.
    if (global && LLVMIsAGlobalVariable(global)) {
      LLVMSetInitializer(global, NULL);
      LLVMSetComdat(global, NULL);
      LLVMSetLinkage(global, LLVMExternalLinkage);
    }
    if (global && LLVMIsDeclaration(global))
      LLVMSetDLLStorageClass(global, LLVMDLLImportStorageClass);
  }
}
