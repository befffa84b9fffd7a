#include "Job.h"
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

static unsigned stepsOf(const Fortran::frontend::FrontendOptions &options) {
  using namespace Fortran::frontend;
  unsigned steps = 0;
  for (const FrontendInputFile &input : options.inputs) {
    Language language = input.getKind().getLanguage();
    bool makesCode =
        llvm::is_contained({EmitLLVM, EmitLLVMBitcode, EmitAssembly, EmitObj},
                           options.programAction);
    bool makesFIR = makesCode || llvm::is_contained({EmitFIR, EmitHLFIR},
                                                    options.programAction);
    if (makesFIR && language == Language::Fortran)
      steps |= sourceSteps;
    if (makesCode && language != Language::LLVM_IR)
      steps |= FLANG_STEP_BEGIN | FLANG_STEP_PREPARE | FLANG_STEP_REWRITE |
               FLANG_STEP_CONVERSION | FLANG_STEP_TRANSLATION;
  }
  return options.showHelp || options.showVersion ? 0 : steps;
}

bool flangRunJob(FlangCommand job, FlangHooks *hooks) {
  HookedInstance instance(job, hooks);
  if (instance.getFrontendOpts().printSupportedCPUs)
    return listProcessors(
        llvm::Triple(instance.getInvocation().getTargetOpts().triple));
  hooks->stepsDue = stepsOf(instance.getFrontendOpts());
  bool succeeded = instance.hasValidOptions &&
                   Fortran::frontend::executeCompilerInvocation(&instance);
  instance.clearOutputFiles(/*eraseFiles=*/false);
  return succeeded;
}
