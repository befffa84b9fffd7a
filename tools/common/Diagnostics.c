#include "Diagnostics.h"

#include "Tool.h"

#include <stdlib.h>

void printToFile(MlirStringRef text, void *file) {
  fwrite_unlocked(text.data, 1, text.length, file);
}

void printPlace(MlirLocation location) {
  while (mlirLocationIsAName(location) || mlirLocationIsACallSite(location))
    location = mlirLocationIsAName(location)
                   ? mlirLocationNameGetChildLoc(location)
                   : mlirLocationCallSiteGetCallee(location);
  if (mlirLocationIsAFused(location) &&
      mlirLocationFusedGetNumLocations(location)) {
    MlirLocation *parts = checkMemory(
        calloc(mlirLocationFusedGetNumLocations(location), sizeof *parts));
    mlirLocationFusedGetLocations(location, parts);
    printPlace(parts[0]);
    free(parts);
  } else if (mlirLocationIsAFileLineColRange(location)) {
    printToFile(
        mlirIdentifierStr(mlirLocationFileLineColRangeGetFilename(location)),
        stderr);
    int line = mlirLocationFileLineColRangeGetStartLine(location);
    if (line)
      fprintf(stderr, ":%d:%d", line,
              mlirLocationFileLineColRangeGetStartColumn(location));
    fputs(": ", stderr);
  } else {
    fprintf(stderr, "%s: ", toolName);
  }
}

MlirLogicalResult printDiagnostic(MlirDiagnostic diagnostic, void *userData) {
  static const char *const severities[] = {"error", "warning", "note",
                                           "remark"};
  printPlace(mlirDiagnosticGetLocation(diagnostic));
  fprintf(stderr, "%s: ", severities[mlirDiagnosticGetSeverity(diagnostic)]);
  mlirDiagnosticPrint(diagnostic, printToFile, stderr);
  fputc('\n', stderr);
  for (intptr_t i = 0; i < mlirDiagnosticGetNumNotes(diagnostic); ++i)
    printDiagnostic(mlirDiagnosticGetNote(diagnostic, i), userData);
  return mlirLogicalResultSuccess();
}
