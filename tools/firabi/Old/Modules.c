#include "Modules.h"

#include "Diagnostics.h"
#include "FIROperations.h"
#include "FIRPasses.h"
#include "firabi/Rewrite.h"
#include "firabi/Type.h"

#include "mlir-c/BuiltinAttributes.h"

#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static uintptr_t stackTop, stackLimit;

static void onSegmentationFault(int number, siginfo_t *fault, void *unused) {
  static const char message[] = ": error: the input is nested too deeply\n";
  (void)unused;
  if (stackTop - (uintptr_t)fault->si_addr < stackLimit + (1 << 20) &&
      write(STDERR_FILENO, toolName, strlen(toolName)) >= 0 &&
      write(STDERR_FILENO, message, sizeof message - 1) >= 0)
    _exit(EXIT_FAILURE);
  raise(number);
}

/// Aliases and bytecode can nest types deeper than checkNesting sees, and MLIR
/// recurses over them.
static void catchStackOverflow(void) {
  static char reserve[1 << 16];
  struct rlimit limit;
  if (getrlimit(RLIMIT_STACK, &limit) || limit.rlim_cur == RLIM_INFINITY)
    return;
  stackTop = (uintptr_t)__builtin_frame_address(0);
  stackLimit = limit.rlim_cur;
  sigaltstack(&(stack_t){.ss_sp = reserve, .ss_size = sizeof reserve}, NULL);
  sigaction(
      SIGSEGV,
      &(struct sigaction){.sa_sigaction = onSegmentationFault,
                          .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND},
      NULL);
}

MlirContext getContext(void) {
  static MlirContext context;
  if (!context.ptr) {
    catchStackOverflow();
    // Builds run one compiler a core already.
    context = mlirContextCreateWithThreading(false);
    firContextOmitOperationsFromDiagnostics(context);
    firabiLoadDialects(context);
    mlirContextAttachDiagnosticHandler(context, printDiagnostic, NULL, NULL);
  }
  return context;
}

bool isBytecode(Text text) { return startsWith(text.data, "ML\xefR"); }

/// A level of a type takes up to three brackets, and regions take some too.
enum { MAX_BRACKETS = 4 * FIRABI_MAX_NESTING };

/// Refuses text that would overflow the stack of MLIR's parser.
static bool checkNesting(const char *text, const char *name) {
  int depth = 0;
  for (const char *next = text; *(next += strcspn(next, "<{([>})]\"/"));
       ++next) {
    if (*next == '"') {
      while (next[1] && next[1] != '"')
        next += next[1] == '\\' && next[2] ? 2 : 1;
      next += next[1] == '"';
    } else if (*next == '/') {
      next += next[1] == '/' ? strcspn(next, "\n") - 1 : 0;
    } else if (strchr(">})]", *next)) {
      depth -= depth && next[-1] != '-';
    } else if (++depth > MAX_BRACKETS) {
      size_t line = 1;
      for (const char *c = text; c < next; ++c)
        line += *c == '\n';
      fprintf(stderr,
              "%s:%zu: error: nested too deeply: types may nest %d levels, "
              "and brackets %d\n",
              name, line, FIRABI_MAX_NESTING, MAX_BRACKETS);
      return false;
    }
  }
  return true;
}

MlirModule parseModule(Text text, const char *name) {
  if (startsWith(text.data, "\xef\xbb\xbf"))
    text = (Text){text.data + 3, text.length - 3};
  if (!isBytecode(text) && strlen(text.data) != text.length) {
    fail("'%s' has NUL bytes: it is neither UTF-8 text nor MLIR bytecode",
         name);
    return (MlirModule){0};
  }
  if (!isBytecode(text) && !checkNesting(text.data, name))
    return (MlirModule){0};
  return firModuleParse(getContext(),
                        mlirStringRefCreate(text.data, text.length),
                        mlirStringRefCreateFromCString(name));
}

MlirType parseType(const char *text) {
  return checkNesting(text, "<function type>")
             ? mlirTypeParseGet(getContext(),
                                mlirStringRefCreateFromCString(text))
             : (MlirType){0};
}

/// flang turns a DO CONCURRENT with no REDUCE into a loop whose list of
/// reductions holds a null, which MLIR cannot write as bytecode.
static MlirWalkResult dropNullReductions(MlirOperation op, void *loopName) {
  MlirStringRef name = mlirStringRefCreateFromCString("reduceAttrs");
  MlirAttribute list =
      mlirIdentifierEqual(mlirOperationGetName(op), *(MlirIdentifier *)loopName)
          ? mlirOperationGetInherentAttributeByName(op, name)
          : (MlirAttribute){0};
  if (list.ptr && mlirArrayAttrGetNumElements(list) &&
      !mlirArrayAttrGetElement(list, 0).ptr)
    mlirOperationSetInherentAttributeByName(op, name, (MlirAttribute){0});
  return MlirWalkResultAdvance;
}

/// Runs `first`, which may be null, and then the passes in `pipeline`.
static bool runPasses(MlirModule module, MlirPass first, const char *pipeline) {
  MlirPassManager manager = mlirPassManagerCreate(mlirModuleGetContext(module));
  if (first.ptr)
    mlirPassManagerAddOwnedPass(manager, first);
  mlirPassManagerEnableVerifier(manager, false);
  bool succeeded =
      mlirLogicalResultIsSuccess(mlirOpPassManagerAddPipeline(
          mlirPassManagerGetAsOpPassManager(manager),
          mlirStringRefCreateFromCString(pipeline), printToFile, stderr)) &&
      mlirLogicalResultIsSuccess(
          mlirPassManagerRunOnOp(manager, mlirModuleGetOperation(module)));
  mlirPassManagerDestroy(manager);
  return succeeded;
}

bool prepareModule(MlirModule module, bool optimizing) {
  // When it optimises, flang simplifies powers and repacking before it turns
  // them into calls.
  char *pipeline = format(
      "fir-polymorphic-op,fir-assumed-rank-op,%slower-repack-arrays,"
      "simplify-fir-operations{prefer-inline-implementation=%d},"
      "convert-complex-pow,mif-convert",
      optimizing ? "func.func(optimize-array-repacking)," : "", optimizing);
  firRegisterPreparingPasses();
  bool prepared = runPasses(
      module, optimizing ? firCreateAlgebraicSimplification() : (MlirPass){0},
      pipeline);
  free(pipeline);
  firabiMarkBindCCalls(module);
  prepared = prepared && runPasses(module, (MlirPass){0},
                                   "boxed-procedure,any(abstract-result)");
  MlirContext context = mlirModuleGetContext(module);
  MlirIdentifier loopName =
      mlirIdentifierGet(context, mlirStringRefCreateFromCString("fir.do_loop"));
  mlirOperationWalk(mlirModuleGetOperation(module), dropNullReductions,
                    &loopName, MlirWalkPreOrder);
  return prepared;
}
