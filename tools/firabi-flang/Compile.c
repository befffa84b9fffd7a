#include "Compile.h"

#include "Arguments.h"
#include "Diagnostics.h"
#include "FrontEnd.h"
#include "firabi/Rewrite.h"

static MlirLogicalResult ignore(MlirDiagnostic diagnostic, void *unused) {
  (void)diagnostic, (void)unused;
  return mlirLogicalResultSuccess();
}

static bool rewrite(MlirModule module, void *options) {
  MlirContext context = mlirModuleGetContext(module);
  MlirDiagnosticHandlerID printer =
      mlirContextAttachDiagnosticHandler(context, printDiagnostic, NULL, NULL);
  bool rewritten =
      mlirLogicalResultIsSuccess(firabiRewriteModule(module, options));
  mlirContextDetachDiagnosticHandler(context, printer);
  // flang goes on to translate what is left, and would complain of all of it.
  if (!rewritten)
    mlirContextAttachDiagnosticHandler(context, ignore, NULL, NULL);
  return rewritten;
}

int compile(FlangCommand job, void *given) {
  Arguments words = {0};
  for (size_t i = 0; i < job.count; ++i)
    addArgument(&words, job.words[i]);
  FirabiRewriteOptions options = {.triple = valueAfter(&words, "-triple")};
  // The pass records the ABI in the module, so flang must not do so too. The
  // driver passes it on for RV64, but not for RV32.
  bool isRISCV = startsWith(options.triple, "riscv");
  if (isRISCV) {
    options.abi = joinedValue(&words, "-mabi=");
    options.abi = *options.abi ? options.abi : joinedValue(given, "-mabi=");
  }
  Arguments rest = {0};
  for (size_t i = 0; i < words.count; ++i)
    if (!isRISCV || !startsWith(words.items[i], "-mabi="))
      addArgument(&rest, words.items[i]);
  int status = flangRunFrontEnd(commandOf(&rest), rewrite, &options);
  destroyArguments(&rest);
  destroyArguments(&words);
  return status;
}
