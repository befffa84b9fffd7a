#include "Diagnostics.h"

#include "Tool.h"

#include <stdlib.h>

void printToFile(MlirStringRef text, void *file) {
  fwrite_unlocked(text.data, 1, text.length, file);
}

MlirLocation sourceLocationOf(MlirLocation location) {
  while (mlirLocationIsAName(location) || mlirLocationIsACallSite(location))
    location = mlirLocationIsAName(location)
                   ? mlirLocationNameGetChildLoc(location)
                   : mlirLocationCallSiteGetCallee(location);
  if (!mlirLocationIsAFused(location) ||
      !mlirLocationFusedGetNumLocations(location))
    return mlirLocationIsAFileLineColRange(location) ? location
                                                     : (MlirLocation){0};
  MlirLocation *parts = checkMemory(
      calloc(mlirLocationFusedGetNumLocations(location), sizeof *parts));
  mlirLocationFusedGetLocations(location, parts);
  location = sourceLocationOf(parts[0]);
  free(parts);
  return location;
}

void printPlace(MlirLocation location) {
  location = sourceLocationOf(location);
  if (!location.ptr) {
    fprintf(stderr, "%s: ", toolName);
    return;
  }
  printToFile(
      mlirIdentifierStr(mlirLocationFileLineColRangeGetFilename(location)),
      stderr);
  int line = mlirLocationFileLineColRangeGetStartLine(location);
  if (line)
    fprintf(stderr, ":%d:%d", line,
            mlirLocationFileLineColRangeGetStartColumn(location));
  fputs(": ", stderr);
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
