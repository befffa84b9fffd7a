#include "Instance.h"
#include "Hooks.h"

#include "flang/Frontend/TextDiagnosticBuffer.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TargetSelect.h"

/// Those of the instance that was set up last.
static const FlangTargetFacts *currentFacts;
static const Fortran::parser::Options *currentOptions;

/// The front end finds its intrinsic modules beside the running executable, for
/// which this gives flang's path.
std::string executablePath(const char *, void *)
    FLANG_HOOK(FLANG_EXECUTABLE_PATH);
std::string executablePath(const char *argv0, void * /*address*/) {
  return argv0;
}

using File = llvm::ErrorOr<std::unique_ptr<llvm::WritableMemoryBuffer>>;
using ReadFile = File(const llvm::Twine &, bool, std::optional<llvm::Align>);
ReadFile readOwnFile FLANG_ORIGINAL(FLANG_READ_FILE);
ReadFile readEditedFile FLANG_HOOK(FLANG_READ_FILE);

static bool isIntrinsicModule(const std::string &path) {
  return llvm::sys::path::extension(path) == ".mod" &&
         llvm::any_of(currentOptions->intrinsicModuleDirectories,
                      [&](const std::string &folder) {
                        return llvm::sys::fs::equivalent(
                            folder, llvm::sys::path::parent_path(path));
                      });
}

/// The text to put back once an edited module has been scanned.
static std::string ownText;
static char *editedText;

File readEditedFile(const llvm::Twine &path, bool isVolatile,
                    std::optional<llvm::Align> alignment) {
  File file = readOwnFile(path, isVolatile, alignment);
  if (!file || !currentFacts || !currentFacts->editModule ||
      !isIntrinsicModule(path.str()))
    return file;
  std::string own((*file)->getBufferStart(), (*file)->getBufferSize());
  if (char *text =
          currentFacts->editModule(own.c_str(), currentFacts->userData)) {
    file =
        llvm::WritableMemoryBuffer::getNewUninitMemBuffer(strlen(text), path);
    llvm::copy(llvm::StringRef(text), (*file)->getBufferStart());
    free(text);
    if (currentFacts->keepsChecksums) {
      ownText = std::move(own);
      editedText = (*file)->getBufferStart();
    }
  }
  return file;
}

using Prescan = const Fortran::parser::SourceFile *(Fortran::parser::Parsing &,
                                                    const std::string &,
                                                    Fortran::parser::Options);
Prescan prescanAsIs FLANG_ORIGINAL(FLANG_PRESCAN);
Prescan prescanAndRestore FLANG_HOOK(FLANG_PRESCAN);

/// flang parses the scanner's copy of a module, but sums the file's own text.
const Fortran::parser::SourceFile *
prescanAndRestore(Fortran::parser::Parsing &parsing, const std::string &path,
                  Fortran::parser::Options options) {
  editedText = nullptr;
  const auto *source = prescanAsIs(parsing, path, std::move(options));
  if (source && editedText)
    llvm::copy(ownText, editedText);
  return source;
}

using Semantics = std::unique_ptr<Fortran::semantics::SemanticsContext>;
using MakeSemantics = Semantics(Fortran::frontend::CompilerInvocation &,
                                Fortran::parser::AllCookedSources &,
                                const llvm::TargetMachine &);
MakeSemantics makeOwnSemantics FLANG_ORIGINAL(FLANG_MAKE_SEMANTICS);
MakeSemantics makeTargetSemantics FLANG_HOOK(FLANG_MAKE_SEMANTICS);

static void enableKind(Fortran::evaluate::TargetCharacteristics &target,
                       FlangKind kind) {
  using Category = Fortran::common::TypeCategory;
  if (kind.isReal) {
    target.EnableType(Category::Real, kind.kind, kind.size, kind.alignment);
    target.EnableType(Category::Complex, kind.kind, size_t{2} * kind.size,
                      kind.alignment);
    return;
  }
  for (Category each :
       {Category::Integer, Category::Logical, Category::Unsigned})
    target.EnableType(each, kind.kind, kind.size, kind.alignment);
}

Semantics makeTargetSemantics(Fortran::frontend::CompilerInvocation &invocation,
                              Fortran::parser::AllCookedSources &sources,
                              const llvm::TargetMachine &machine) {
  Semantics context = makeOwnSemantics(invocation, sources, machine);
  if (!currentFacts)
    return context;
  const Fortran::frontend::TargetOptions &options = invocation.getTargetOpts();
  context->targetCharacteristics().set_isBigEndian(currentFacts->isBigEndian);
  for (FlangKind kind :
       llvm::ArrayRef(currentFacts->kinds, currentFacts->numKinds))
    if (!llvm::is_contained(kind.isReal ? options.disabledRealKinds
                                        : options.disabledIntegerKinds,
                            kind.kind))
      enableKind(context->targetCharacteristics(), kind);
  return context;
}

bool flangSetUpInstance(Fortran::frontend::CompilerInstance &instance,
                        FlangCommand job, const FlangTargetFacts *facts) {
  currentFacts = facts;
  currentOptions = &instance.getInvocation().getFortranOpts();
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
