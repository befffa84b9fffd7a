#include "FrontEnd.h"
#include "Instance.h"

#include "flang/FrontendTool/Utils.h"
#include "llvm/MC/TargetRegistry.h"

/// LLVM prints the list as it makes a target machine with this feature.
static bool listProcessors(const llvm::Triple &triple) {
  std::string cause;
  const auto *target = llvm::TargetRegistry::lookupTarget(triple, cause);
  if (target)
    delete target->createTargetMachine(triple, "", "+cpuhelp", {}, {});
  llvm::errs() << cause;
  return target;
}

int flangRunFrontEnd(FlangCommand job, const FlangTargetFacts *facts,
                     FlangPasses passes) {
  flangSetPasses(passes);
  Fortran::frontend::CompilerInstance instance;
  bool isValid = flangSetUpInstance(instance, job, facts);
  if (instance.getFrontendOpts().printSupportedCPUs)
    return !listProcessors(
        llvm::Triple(instance.getInvocation().getTargetOpts().triple));
  bool succeeded =
      isValid && Fortran::frontend::executeCompilerInvocation(&instance);
  instance.clearOutputFiles(/*eraseFiles=*/false);
  return !succeeded;
}
