// With 64-bit indexes, flang's code calls a malloc that takes 64 bits. It also
// never looks at the result, and a null pointer does not trap on every target.
#include "Editor.h"
#include "Repairs.h"

#include "llvm-c/Core.h"

/// Until the LLVM IR is made, this is the name of C's own malloc.
static const char realMalloc[] = "firabi.malloc";

void setMallocAside(Editor *editor) {
  MlirOperation own = findSymbol(editor, "malloc");
  if (!own.ptr)
    return;
  mlirSymbolTableReplaceAllSymbolUses(str("malloc"), str(realMalloc),
                                      mlirModuleGetOperation(editor->module));
  mlirOperationSetInherentAttributeByName(
      own, str("sym_name"),
      mlirStringAttrGet(editor->builder.context, str(realMalloc)));
}

/// The program need not have been linked with the runtime.
static void buildFailure(LLVMBuilderRef builder, LLVMModuleRef module,
                         LLVMValueRef function) {
  static const char name[] = "_FortranAReportFatalUserError";
  LLVMContextRef context = LLVMGetModuleContext(module);
  LLVMTypeRef pointer = LLVMPointerTypeInContext(context, 0);
  LLVMTypeRef integer = LLVMInt32TypeInContext(context);
  LLVMTypeRef type =
      LLVMFunctionType(LLVMVoidTypeInContext(context),
                       (LLVMTypeRef[]){pointer, pointer, integer}, 3, false);
  LLVMValueRef report = LLVMGetNamedFunction(module, name);
  if (!report) {
    report = LLVMAddFunction(module, name, type);
    LLVMSetLinkage(report, LLVMExternalWeakLinkage);
  }
  LLVMBasicBlockRef say = LLVMAppendBasicBlockInContext(context, function, "");
  LLVMBasicBlockRef trap = LLVMAppendBasicBlockInContext(context, function, "");
  LLVMBuildCondBr(builder, LLVMBuildIsNull(builder, report, ""), trap, say);
  LLVMPositionBuilderAtEnd(builder, say);
  LLVMValueRef arguments[] = {
      LLVMBuildGlobalString(builder, "out of memory", ""),
      LLVMConstNull(pointer), LLVMConstNull(integer)};
  LLVMBuildCall2(builder, type, report, arguments, 3, "");
  LLVMBuildBr(builder, trap);
  LLVMPositionBuilderAtEnd(builder, trap);
  unsigned id = LLVMLookupIntrinsicID("llvm.trap", strlen("llvm.trap"));
  LLVMBuildCall2(builder, LLVMIntrinsicGetType(context, id, NULL, 0),
                 LLVMGetIntrinsicDeclaration(module, id, NULL, 0), NULL, 0, "");
  LLVMBuildUnreachable(builder);
}

static void defineAllocator(LLVMModuleRef module, LLVMValueRef allocator,
                            LLVMValueRef real) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  LLVMTypeRef word = LLVMInt32TypeInContext(context);
  LLVMTypeRef type =
      LLVMFunctionType(LLVMPointerTypeInContext(context, 0), &word, 1, false);
  real = real ? real : LLVMAddFunction(module, "malloc", type);
  LLVMSetLinkage(allocator, LLVMInternalLinkage);
  LLVMBasicBlockRef blocks[4];
  enum { ENTRY, ALLOCATE, SUCCEED, FAIL };
  for (size_t i = 0; i < COUNT_OF(blocks); ++i)
    blocks[i] = LLVMAppendBasicBlockInContext(context, allocator, "");
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMPositionBuilderAtEnd(builder, blocks[ENTRY]);
  LLVMValueRef size = LLVMGetParam(allocator, 0);
  LLVMValueRef most = LLVMConstInt(LLVMTypeOf(size), INT32_MAX, false);
  LLVMBuildCondBr(builder, LLVMBuildICmp(builder, LLVMIntUGT, size, most, ""),
                  blocks[FAIL], blocks[ALLOCATE]);
  LLVMPositionBuilderAtEnd(builder, blocks[ALLOCATE]);
  size = LLVMBuildTrunc(builder, size, word, "");
  LLVMValueRef memory = LLVMBuildCall2(builder, type, real, &size, 1, "");
  LLVMBuildCondBr(builder, LLVMBuildIsNull(builder, memory, ""), blocks[FAIL],
                  blocks[SUCCEED]);
  LLVMPositionBuilderAtEnd(builder, blocks[SUCCEED]);
  LLVMBuildRet(builder, memory);
  LLVMPositionBuilderAtEnd(builder, blocks[FAIL]);
  buildFailure(builder, module, allocator);
  LLVMDisposeBuilder(builder);
}

static void setName(LLVMValueRef function, const char *name) {
  if (function)
    LLVMSetValueName2(function, name, strlen(name));
}

void checkAllocations(Repairer *repairer, LLVMModuleRef module) {
  (void)repairer;
  LLVMValueRef allocator = LLVMGetNamedFunction(module, "malloc");
  LLVMValueRef real = LLVMGetNamedFunction(module, realMalloc);
  setName(allocator, "firabi.allocate");
  setName(real, "malloc");
  if (allocator)
    defineAllocator(module, allocator, real);
}
