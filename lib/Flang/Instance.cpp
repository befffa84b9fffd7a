#include "Instance.h"
#include "Directives.h"
#include "Wrap.h"

#include "flang/Frontend/TextDiagnosticBuffer.h"
#include "flang/Parser/parsing.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TargetSelect.h"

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

/// A user may name another copy of flang's folder, with -I or its like.
static bool isIntrinsicModule(const std::string &path) {
  llvm::SmallString<256> sibling = llvm::sys::path::parent_path(path);
  llvm::sys::path::append(sibling, "__fortran_builtins.mod");
  return llvm::sys::fs::exists(sibling);
}

static void editSource(llvm::MemoryBuffer &source) {
  if (currentHooks && currentHooks->editSource)
    currentHooks->editSource(const_cast<char *>(source.getBufferStart()),
                             source.getBufferSize(), currentHooks->userData);
}

using ReadInput = llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>();
ReadInput readOwnInput FLANG_ORIGINAL(FLANG_READ_INPUT);
ReadInput readEditedInput FLANG_HOOK(FLANG_READ_INPUT);

llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> readEditedInput() {
  auto input = readOwnInput();
  if (input)
    editSource(**input);
  return input;
}

/// The text to put back once an edited module has been scanned.
static std::string ownText;
static char *editedText;

File readEditedFile(const llvm::Twine &path, bool isVolatile,
                    std::optional<llvm::Align> alignment) {
  File file = readOwnFile(path, isVolatile, alignment);
  if (!file || !currentHooks)
    return file;
  if (llvm::sys::path::extension(path.str()) != ".mod") {
    editSource(**file);
    return file;
  }
  if (currentHooks->acceptsModule &&
      !currentHooks->acceptsModule(
          path.str().c_str(), (*file)->getBufferStart(),
          (*file)->getBufferSize(), currentHooks->userData))
    return std::make_error_code(std::errc::not_supported);
  if (!isIntrinsicModule(path.str()) || !hooksAt(FLANG_STEP_MODULES).editModule)
    return file;
  std::string own((*file)->getBufferStart(), (*file)->getBufferSize());
  const char *text = currentHooks->editModule(path.str().c_str(), own.c_str(),
                                              currentHooks->userData);
  if (!text)
    return std::make_error_code(std::errc::not_supported);
  if (text == own.c_str())
    return file;
  file = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(strlen(text), path);
  llvm::copy(llvm::StringRef(text), (*file)->getBufferStart());
  if (currentHooks->keepsChecksums) {
    ownText = std::move(own);
    editedText = (*file)->getBufferStart();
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
  bool isParsed = !options.isModuleFile && !options.prescanAndReformat;
  const auto *source = prescanAsIs(parsing, path, std::move(options));
  if (source && isParsed)
    takeDirectives(parsing.cooked().AsCharBlock());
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
  if (kind.category == FLANG_REAL) {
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
  const FlangHooks &hooks = hooksAt(FLANG_STEP_SEMANTICS);
  const Fortran::frontend::TargetOptions &options = invocation.getTargetOpts();
  auto &target = context->targetCharacteristics();
  for (FlangKind kind : llvm::ArrayRef(hooks.kinds, hooks.numKinds))
    if (!llvm::is_contained(kind.category == FLANG_REAL
                                ? options.disabledRealKinds
                                : options.disabledIntegerKinds,
                            kind.kind))
      enableKind(target, kind);
  if (hooks.lacksHalting) {
    target.set_ieeeFeature(Fortran::evaluate::IeeeFeature::Halting, false);
    target.set_ieeeFeature(Fortran::evaluate::IeeeFeature::Standard, false);
  }
  return context;
}

using MakeFeatures = void(Fortran::common::LanguageFeatureControl *);
MakeFeatures makeOwnFeatures FLANG_ORIGINAL(FLANG_MAKE_FEATURES);
MakeFeatures copyFeatures FLANG_HOOK(FLANG_MAKE_FEATURES);

/// flang spells the name of each warning anew for each file that it reads.
void copyFeatures(Fortran::common::LanguageFeatureControl *features) {
  using Features = Fortran::common::LanguageFeatureControl;
  static const Features *first = [] {
    auto *made = static_cast<Features *>(operator new(sizeof(Features)));
    makeOwnFeatures(made);
    return made;
  }();
  new (features) Features(*first);
}

HookedInstance::HookedInstance(FlangCommand job, FlangHooks *hooks) {
  currentHooks = hooks;
  currentInstance = this;
  // How to print a complaint about an option depends on the options.
  Fortran::frontend::TextDiagnosticBuffer complaints;
  clang::DiagnosticOptions defaults;
  clang::DiagnosticsEngine early(clang::DiagnosticIDs::create(), defaults,
                                 &complaints, /*ShouldOwnClient=*/false);
  createDiagnostics();
  hasValidOptions = Fortran::frontend::CompilerInvocation::createFromArgs(
      getInvocation(), llvm::ArrayRef(job.words + 2, job.count - 2), early,
      job.words[0]);
  complaints.flushDiagnostics(getDiagnostics());
  llvm::InitializeAllTargets();
  llvm::InitializeAllTargetMCs();
  llvm::InitializeAllAsmPrinters();
}

HookedInstance::~HookedInstance() {
  currentHooks = nullptr;
  currentInstance = nullptr;
}
