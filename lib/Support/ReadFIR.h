// Parses FIR.
#ifndef FIRABI_READFIR_H
#define FIRABI_READFIR_H

#include "Files.h"

#include "mlir-c/IR.h"

/// A context with flang's dialects, whose diagnostics go to `task`.
MlirContext createContext(Task *task);

bool isBytecode(Text text);

/// A null module after a message. `text` is not kept.
MlirModule parseModule(Task *task, MlirContext context, Text text,
                       const char *name);

typedef struct Modules {
  MlirModule *items;
  size_t count;
} Modules;

/// Adds each valid part between "// -----" lines, and overwrites `text`.
/// Returns whether all were valid.
bool parseParts(Task *task, MlirContext context, Text text, const char *name,
                Modules *modules);

/// A null type after a message.
MlirType parseType(Task *task, MlirContext context, const char *text);

#endif
