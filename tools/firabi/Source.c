#include "Source.h"

#include "Arithmetic.h"
#include "FrontEndFacts.h"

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

/// flang needs a back end even to read source, and LLVM is built without ARC's.
static const char *tripleForFlang(const FirabiTarget *target) {
  const char *canonical = firabiTargetGetTriple(target);
  return startsWith(canonical, "arc") ? "riscv32-linux-gnu" : canonical;
}

bool compileSource(const Request *request, const char *file, const char *triple,
                   FlangReading reading) {
  if (!checkLineEnds(file))
    return false;
  FirabiTarget *target =
      triple ? firabiTargetCreate(triple, NULL, NULL, NULL) : NULL;
  Arguments job = {0};
  addArguments(&job, request->flang, "-fc1", "-w", "-module-dir",
               request->folder, NULL);
  if (target)
    addArguments(&job, "-triple", tripleForFlang(target), NULL);
  for (size_t i = 0; i < request->flangOptions.count; ++i)
    addArgument(&job, request->flangOptions.items[i]);
  char *source = format("%s%s", *file == '-' ? "./" : "", file);
  addArgument(&job, source);
  free(source);
  bool isRead = flangReadSource(commandOf(&job), &(FlangHooks){0}, reading);
  destroyArguments(&job);
  firabiTargetDestroy(target);
  return isRead || fail("flang cannot compile '%s'%s%s", file,
                        triple ? " for " : "", triple ? triple : "");
}
