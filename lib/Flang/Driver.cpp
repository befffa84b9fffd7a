#include "Driver.h"

#include "flang/Frontend/CompilerInvocation.h"
#include "flang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/Job.h"
#include "clang/Driver/Tool.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/ManagedStatic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TargetParser/Host.h"

#include <cstring>
#include <unistd.h>

namespace driver = clang::driver;
using Words = llvm::SmallVector<const char *, 256>;

int flangStart(int argc, const char **argv, FlangMain main, void *userData) {
  llvm::InitLLVM started(argc, argv);
  Words words(argv, argv + argc);
  llvm::BumpPtrAllocator memory;
  llvm::cl::ExpansionContext expander(memory, llvm::cl::TokenizeGNUCommandLine);
  if (llvm::Error error = expander.expandResponseFiles(words))
    llvm::errs() << llvm::toString(std::move(error)) << '\n';
  return main({words.data(), words.size()}, userData);
}

static Words wordsOf(const driver::Command &job) {
  Words words{job.getExecutable()};
  llvm::append_range(words, job.getArguments());
  return words;
}

namespace {
/// A fork needs no second load of LLVM, and still confines a crash to its job.
class ForkedJob : public driver::Command {
public:
  ForkedJob(const driver::Command &job, FlangMain frontEnd, void *userData)
      : Command(job), frontEnd(frontEnd), userData(userData) {}

  int Execute(llvm::ArrayRef<std::optional<llvm::StringRef>> /*redirects*/,
              std::string *message, bool *couldNotStart) const override {
    llvm::outs().flush();
    fflush(nullptr);
    llvm::sys::ProcessInfo child;
    child.Process = child.Pid = fork();
    if (!child.Pid)
      runInChild();
    *couldNotStart = child.Pid < 0;
    if (!*couldNotStart)
      return llvm::sys::Wait(child, std::nullopt, message).ReturnCode;
    *message = strerror(errno);
    return -1;
  }

private:
  [[noreturn]] void runInChild() const {
    Words words = wordsOf(*this);
    // A crash report names the job, not the driver's command.
    llvm::RestorePrettyStackState(nullptr);
    llvm::PrettyStackTraceProgram report(static_cast<int>(words.size()),
                                         words.data());
    int status = frontEnd({words.data(), words.size()}, userData);
    llvm::llvm_shutdown();
    // The driver goes on with all that is static, so nothing needs destroying.
    llvm::outs().flush();
    fflush(nullptr);
    _exit(status);
  }

  FlangMain frontEnd;
  void *userData;
};
} // namespace

static bool adaptJobs(driver::JobList &list, FlangJobs jobs) {
  // The list offers no way to replace a job.
  for (auto &job : const_cast<driver::JobList::list_type &>(list.getJobs())) {
    Words words = wordsOf(*job);
    if (words.size() > 1 && !strcmp(words[1], "-fc1")) {
      job = std::make_unique<ForkedJob>(*job, jobs.runFrontEnd, jobs.userData);
    } else if (job->getCreator().isLinkJob()) {
      FlangCommand link = {words.data(), words.size()};
      std::string triple = job->getCreator().getToolChain().getTripleString();
      if (!jobs.editLink(triple.c_str(), &link, jobs.userData))
        return false;
      job->replaceExecutable(link.words[0]);
      job->replaceArguments({link.words + 1, link.words + link.count});
    }
  }
  return true;
}

static int runJobs(driver::Driver &flang, driver::Compilation &compilation) {
  llvm::SmallVector<std::pair<int, const driver::Command *>> failures;
  int status = flang.ExecuteCompilation(compilation, failures);
  if (!status && !failures.empty())
    status = failures.front().first;
  const auto *crash = llvm::find_if(
      failures, [](const auto &failure) { return failure.first < 0; });
  if (crash != failures.end())
    flang.generateCompilationDiagnostics(compilation, *crash->second);
  return status;
}

static clang::DiagnosticOptions readDiagnosticOptions(const Words &words) {
  unsigned position = 0;
  unsigned missing = 0;
  llvm::opt::InputArgList list = clang::getDriverOptTable().ParseArgs(
      llvm::ArrayRef(words).drop_front(), position, missing,
      llvm::opt::Visibility(clang::options::FlangOption));
  clang::DiagnosticOptions options;
  Fortran::frontend::parseDiagnosticArgs(options, list);
  return options;
}

int flangRunDriver(FlangCommand command, FlangJobs jobs) {
  Words words(command.words, command.words + command.count);
  llvm::StringSet<> editedWords;
  static const char editor[] = "FCC_OVERRIDE_OPTIONS";
  if (const char *edits = getenv(editor))
    driver::applyOverrideOptions(words, edits, editedWords, editor,
                                 &llvm::errs());

  llvm::StringRef path = command.words[0];
  clang::DiagnosticOptions options = readDiagnosticOptions(words);
  Fortran::frontend::TextDiagnosticPrinter printer(llvm::errs(), options);
  printer.setPrefix(llvm::sys::path::stem(path).str());
  clang::DiagnosticsEngine diagnostics(clang::DiagnosticIDs::create(), options,
                                       &printer, /*ShouldOwnClient=*/false);
  driver::Driver flang(path, llvm::sys::getDefaultTargetTriple(), diagnostics,
                       "flang LLVM compiler");
  flang.setTargetAndMode(
      driver::ToolChain::getTargetAndModeFromProgramName(path));
  flang.setFlangF128MathLibrary(FIRABI_FLANG_QUAD_LIBRARY);
  std::unique_ptr<driver::Compilation> compilation(
      flang.BuildCompilation(words));
  int status = adaptJobs(compilation->getJobs(), jobs)
                   ? runJobs(flang, *compilation)
                   : 1;
  printer.finish();
  llvm::outs().flush();
  return status;
}
