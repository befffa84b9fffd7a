#include "ClangCommands.h"

#include "clang/Tooling/JSONCompilationDatabase.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <cstring>

using namespace clang::tooling;

char *clangVisitCommands(const char *path,
                         void (*visit)(const ClangCommand *, void *),
                         void *userData) {
  std::string error;
  std::unique_ptr<CompilationDatabase> database =
      JSONCompilationDatabase::loadFromFile(path, error,
                                            JSONCommandLineSyntax::Gnu);
  if (!database)
    return strdup(error.c_str());
  database =
      expandResponseFiles(std::move(database), llvm::vfs::getRealFileSystem());
  for (const CompileCommand &given : database->getAllCompileCommands()) {
    std::vector<const char *> words;
    words.reserve(given.CommandLine.size());
    for (const std::string &word : given.CommandLine)
      words.push_back(word.c_str());
    ClangCommand command = {given.Directory.c_str(), given.Filename.c_str(),
                            words.data(), words.size()};
    visit(&command, userData);
  }
  return nullptr;
}
