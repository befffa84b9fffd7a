#include "Source.h"

#include "Arithmetic.h"

#include <stdlib.h>
#include <string.h>

bool isFortranSource(const char *input) {
  static const char *const endings[] = {".f",   ".for", ".ftn", ".fpp", ".f77",
                                        ".f90", ".f95", ".f03", ".f08", ".f18"};
  const char *ending = strrchr(input, '.');
  for (size_t i = 0; ending && i < COUNT_OF(endings); ++i)
    if (!strcasecmp(ending, endings[i]))
      return true;
  return false;
}

/// flang would read such a file as one line, and a leading comment as all.
static bool checkLineEnds(const char *path) {
  Text source;
  if (!readFile(path, &source))
    return false;
  bool endsLinesInCR = strchr(source.data, '\r') && !strchr(source.data, '\n');
  free(source.data);
  return !endsLinesInCR ||
         fail("the lines of '%s' end in CR alone; flang needs LF or CRLF",
              path);
}

/// NULL for the host.
static const char *tripleForFlang(const char *triple) {
  FirabiTarget *target =
      triple ? firabiTargetCreate(triple, NULL, NULL, NULL) : NULL;
  const char *canonical = target ? firabiTargetGetTriple(target) : NULL;
  firabiTargetDestroy(target);
  // flang needs a back end even to read source, and LLVM is built without
  // ARC's.
  return canonical && !strcmp(canonical, "arc") ? "riscv32-linux-gnu"
                                                : canonical;
}

MlirModule compileSource(const Request *request, const char *triple,
                         FlangProcedureVisitor visit, void *userData) {
  const char *file = request->input;
  if (!checkLineEnds(file))
    return (MlirModule){0};
  Arguments job = {0};
  addArguments(&job, request->flang, "-fc1", "-w", "-module-dir",
               request->folder, NULL);
  if (triple)
    addArguments(&job, "-triple", tripleForFlang(triple), NULL);
  for (size_t i = 0; i < request->flangOptions.count; ++i)
    addArgument(&job, request->flangOptions.items[i]);
  char *source = format("%s%s", *file == '-' ? "./" : "", file);
  addArgument(&job, source);
  free(source);
  MlirModule module = flangReadSource(commandOf(&job), visit, userData);
  destroyArguments(&job);
  if (!module.ptr)
    fail("flang cannot compile '%s'%s%s", file, triple ? " for " : "",
         triple ? triple : "");
  return module;
}
