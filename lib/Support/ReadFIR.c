#include "ReadFIR.h"

#include "FIROperations.h"
#include "Inspect.h"
#include "Locations.h"
#include "Words.h"
#include "firabi/Rewrite.h"
#include "firabi/Type.h"

MlirContext createContext(Task *task) {
  // Builds run one compiler a core already.
  MlirContext context = mlirContextCreateWithThreading(false);
  firContextOmitOperationsFromDiagnostics(context);
  firabiLoadDialects(context);
  mlirContextAttachDiagnosticHandler(context, tellDiagnostic, task, NULL);
  return context;
}

bool isBytecode(Text text) { return startsWith(text.data, "ML\xefR"); }

/// A level of a type takes up to three brackets, and regions take some too.
enum { MAX_BRACKETS = 4 * FIRABI_MAX_NESTING };

/// Refuses text that would overflow the stack of MLIR's parser.
static bool checkNesting(Task *task, const char *text, const char *name) {
  int depth = 0;
  for (const char *next = text; *(next += strcspn(next, "<{([>})]\"/"));
       ++next) {
    if (*next == '"') {
      while (next[1] && next[1] != '"')
        next += next[1] == '\\' && next[2] ? 2 : 1;
      next += next[1] == '"';
    } else if (*next == '/') {
      next += next[1] == '/' ? strcspn(next, "\n") - 1 : 0;
    } else if (strchr(">})]", *next)) {
      depth -= depth && next[-1] != '-';
    } else if (++depth > MAX_BRACKETS) {
      Place place = {name, 1, 0};
      for (const char *c = text; c < next; ++c)
        place.line += *c == '\n';
      tellAt(task, SEVERITY_ERROR, place,
             "nested too deeply: types may nest %d levels, and brackets %d",
             FIRABI_MAX_NESTING, MAX_BRACKETS);
      return false;
    }
  }
  return true;
}

MlirModule parseModule(Task *task, MlirContext context, Text text,
                       const char *name) {
  if (startsWith(text.data, "\xef\xbb\xbf"))
    text = (Text){text.data + 3, text.length - 3};
  if (!isBytecode(text) && strlen(text.data) != text.length) {
    failIn(task,
           "'%s' has NUL bytes: it is neither UTF-8 text nor MLIR bytecode",
           name);
    return (MlirModule){0};
  }
  if (!isBytecode(text) && !checkNesting(task, text.data, name))
    return (MlirModule){0};
  return firModuleParse(context, mlirStringRefCreate(text.data, text.length),
                        str(name));
}

/// Each part is parsed behind as many newlines as came before it, so that
/// diagnostics give lines of the whole file.
bool parseParts(Task *task, MlirContext context, Text text, const char *name,
                Modules *modules) {
  bool parsed = true;
  size_t linesBefore = 0;
  for (char *part = text.data; part;) {
    char *marker = strstr(part, "// -----");
    char *end = marker ? marker : text.data + text.length;
    char *rest = marker ? marker + strcspn(marker, "\n") : NULL;
    *end = '\0';
    char *start = memset(part - linesBefore, '\n', linesBefore);
    MlirModule module =
        parseModule(task, context, (Text){start, (size_t)(end - start)}, name);
    if (module.ptr)
      APPEND(task, modules, module);
    parsed &= module.ptr != NULL;
    for (; part < end; ++part)
      linesBefore += *part == '\n';
    part = rest;
  }
  return parsed;
}

MlirType parseType(Task *task, MlirContext context, const char *text) {
  return checkNesting(task, text, "<function type>")
             ? mlirTypeParseGet(context, str(text))
             : (MlirType){0};
}
