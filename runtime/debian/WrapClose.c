// When an OPEN fails, LLVM deletes the file, even one that was there before.
#include "Wrap.h"

#include <stdbool.h>

typedef enum CloseStatus { CLOSE_KEEP, CLOSE_DELETE } CloseStatus;
typedef void Close(void *unit, CloseStatus status, void *errorHandler);

// OpenFile::Close, and ExternalFileUnit::CloseUnit, which calls it.
#define PARAMETERS "NS1_11CloseStatusERNS1_14IoErrorHandlerE"
#define CLOSE_FILE "_ZN7Fortran7runtime2io8OpenFile5CloseE" PARAMETERS
#define CLOSE_UNIT                                                             \
  "_ZN7Fortran7runtime2io16ExternalFileUnit9CloseUnitE" PARAMETERS

Close closeFile WRAPPED(CLOSE_FILE);
Close closeUnit WRAPPED(CLOSE_UNIT);
Close wrapCloseFile WRAPPER(CLOSE_FILE);
Close wrapCloseUnit WRAPPER(CLOSE_UNIT);

/// Only a CLOSE statement may delete a file, and it goes through closeUnit.
static _Thread_local bool isClosingUnit;

void wrapCloseUnit(void *unit, CloseStatus status, void *errorHandler) {
  isClosingUnit = true;
  closeUnit(unit, status, errorHandler);
  isClosingUnit = false;
}

void wrapCloseFile(void *unit, CloseStatus status, void *errorHandler) {
  closeFile(unit, isClosingUnit ? status : CLOSE_KEEP, errorHandler);
}
