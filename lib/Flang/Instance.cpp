#include "Instance.h"

#include "flang/Frontend/TextDiagnosticBuffer.h"
#include "llvm/Support/TargetSelect.h"

/// The front end finds its intrinsic modules beside the running executable.
/// The linker sends the question here, and the answer is flang's path.
std::string executablePath(const char *argv0,
                           void *) asm("__wrap_" FIRABI_EXECUTABLE_HOOK);
std::string executablePath(const char *argv0, void * /*address*/) {
  return argv0;
}

bool flangSetUpInstance(Fortran::frontend::CompilerInstance &instance,
                        FlangCommand job) {
  // How to print a complaint about an option depends on the options.
  Fortran::frontend::TextDiagnosticBuffer complaints;
  clang::DiagnosticOptions defaults;
  clang::DiagnosticsEngine early(clang::DiagnosticIDs::create(), defaults,
                                 &complaints, /*ShouldOwnClient=*/false);
  instance.createDiagnostics();
  bool isValid = Fortran::frontend::CompilerInvocation::createFromArgs(
      instance.getInvocation(), llvm::ArrayRef(job.words + 2, job.count - 2),
      early, job.words[0]);
  complaints.flushDiagnostics(instance.getDiagnostics());
  llvm::InitializeAllTargets();
  llvm::InitializeAllTargetMCs();
  llvm::InitializeAllAsmPrinters();
  return isValid;
}
