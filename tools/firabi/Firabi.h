// The parts of the firabi command. Input.c finds procedures, Report.c describes
// them in JSON, and every output format is drawn from that one description.
#ifndef FIRABI_TOOLS_FIRABI_H
#define FIRABI_TOOLS_FIRABI_H

#include "Arguments.h"
#include "ModuleTarget.h"
#include "Reader.h"
#include "Types.h"

#include <jansson.h>

typedef enum Format {
  FORMAT_TEXT,
  FORMAT_JSON,
  FORMAT_LLVM,
  FORMAT_MARKDOWN
} Format;

typedef struct Request {
  const char *input, *function;
  Arguments triples, flangOptions;
  FirabiRewriteOptions target;
  FirabiSignature signature; ///< The convention, regparm and named arguments.
  Format format;
  /// For Fortran source: flang's path, and a folder for its module files.
  const char *flang, *folder;
} Request;

enum { LINE_WIDTH = 100, JSON_VERSION = 1 };

//===-- Source.c ----------------------------------------------------------===//

/// Fortran source is compiled anew for each target; all else is read once.
bool isFortranSource(const char *input);

/// A null module after a message. The caller owns it and its context.
MlirModule compileSource(const Request *request, const char *triple,
                         FlangProcedureVisitor visit, void *userData);

//===-- Input.c -----------------------------------------------------------===//

typedef struct Function {
  Procedure procedure;
  MlirLocation location;
  char *symbol, *name;
  bool isGenerated;        ///< By flang, rather than written by the user.
  Arguments argumentNames; ///< "" where one is unknown.
} Function;

typedef struct Input {
  MlirModule module;
  bool ownsContext;
  Function *functions;
  size_t count;
} Input;

/// `triple` may be NULL. Fails, having said why, if no procedure is selected.
bool loadInput(const Request *request, const char *triple, Input *input);
void destroyInput(Input *input);

//===-- Names.c -----------------------------------------------------------===//

/// Fills in the names that a func.func or a gpu.func reveals.
void nameFunction(MlirOperation op, Function *function);

/// Whether `wanted` is the procedure's Fortran name or its C name.
bool isCalled(const Function *function, const char *wanted);

/// A short description, close to Fortran's own.
char *spellType(MlirType type);

//===-- Report.c ----------------------------------------------------------===//

/// The report on one target, or NULL after a message. With `keepGoing`, a
/// function that cannot be lowered gets an "error" member instead.
json_t *reportTarget(const Request *request, const char *triple,
                     const Input *input, bool keepGoing);

static inline const char *textOf(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

static inline long long numberOf(const json_t *object, const char *key) {
  return json_integer_value(json_object_get(object, key));
}

static inline bool hasText(const json_t *object, const char *key,
                           const char *text) {
  return !strcmp(textOf(object, key), text);
}

/// Runs `item` over the array that is the member `key` of `object`.
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is being declared.
#define FOR_EACH(item, object, key)                                            \
  for (json_t *item##List = json_object_get(object, key),                      \
              *item = json_array_get(item##List, 0);                           \
       item; item = NULL)                                                      \
    for (size_t item##Index = 0;                                               \
         ((item) = json_array_get(item##List, item##Index)); ++item##Index)
// NOLINTEND(bugprone-macro-parentheses)

//===-- Text.c ------------------------------------------------------------===//

typedef enum Style {
  STYLE_NAME,
  STYLE_PLACE,
  STYLE_QUIET,
  STYLE_DIFFERENT,
  STYLE_PLAIN
} Style;

/// Prints `text` in colour where that is wanted, padded to `width`.
void printStyled(Style style, const char *text, size_t width);

/// Such as "xmm0", "rsp+8" or "param 2".
char *spellSlot(const json_t *slot);

/// The procedure's name, and its symbol if that is another.
void printHeading(const json_t *function);

//===-- Explain.c, ByteMap.c, Compare.c and Table.c -----------------------===//

void printExplanation(const json_t *report);
void printByteMap(const json_t *value);

/// Groups the targets that agree, function by function.
json_t *compareReports(const json_t *reports);
void printComparison(const json_t *comparison, Format format);

#endif
