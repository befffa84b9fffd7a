#include "Locations.h"

#include "Files.h"
#include "Inspect.h"

#include <stdlib.h>

Place placeOfLocation(Task *task, MlirLocation location) {
  while (mlirLocationIsAName(location) || mlirLocationIsACallSite(location))
    location = mlirLocationIsAName(location)
                   ? mlirLocationNameGetChildLoc(location)
                   : mlirLocationCallSiteGetCallee(location);
  if (mlirLocationIsAFused(location) &&
      mlirLocationFusedGetNumLocations(location)) {
    MlirLocation *parts = allocateIn(
        task, mlirLocationFusedGetNumLocations(location), sizeof *parts);
    mlirLocationFusedGetLocations(location, parts);
    return placeOfLocation(task, parts[0]);
  }
  if (!mlirLocationIsAFileLineColRange(location))
    return (Place){0};
  MlirStringRef file =
      mlirIdentifierStr(mlirLocationFileLineColRangeGetFilename(location));
  return (Place){
      formatIn(task, "%.*s", SPELLED(file)),
      (unsigned)mlirLocationFileLineColRangeGetStartLine(location),
      (unsigned)mlirLocationFileLineColRangeGetStartColumn(location)};
}

static void collect(MlirStringRef text, void *stream) {
  fwrite(text.data, 1, text.length, stream);
}

MlirLogicalResult tellDiagnostic(MlirDiagnostic diagnostic, void *task) {
  static const Severity severities[] = {SEVERITY_ERROR, SEVERITY_WARNING,
                                        SEVERITY_NOTE, SEVERITY_NOTE};
  Text text = {0};
  FILE *stream = checkIn(task, open_memstream(&text.data, &text.length));
  mlirDiagnosticPrint(diagnostic, collect, stream);
  fclose(stream);
  tellAt(task, severities[mlirDiagnosticGetSeverity(diagnostic)],
         placeOfLocation(task, mlirDiagnosticGetLocation(diagnostic)), "%s",
         (char *)checkIn(task, text.data));
  free(text.data);
  for (intptr_t i = 0; i < mlirDiagnosticGetNumNotes(diagnostic); ++i)
    tellDiagnostic(mlirDiagnosticGetNote(diagnostic, i), task);
  return mlirLogicalResultSuccess();
}
