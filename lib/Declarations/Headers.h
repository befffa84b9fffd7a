// Reads C headers for one target, with clang.
#ifndef FIRABI_HEADERS_H
#define FIRABI_HEADERS_H

#include "ImportC.h"
#include "Project.h"
#include "Setting.h"

typedef enum NameKind {
  NAME_EXTERNAL,
  NAME_STATIC,
  NAME_THREAD_LOCAL,
  NAME_MACRO,
  NAME_CONSTANT,
  NAME_TYPE
} NameKind;

/// What the headers say a name is.
typedef struct CName {
  NameKind kind;
  /// What it is found by. An external with a label has a second CName, by that.
  const char *key;
  ClangName declared;
} CName;

/// All that comes from them lives until they are closed.
typedef struct Headers {
  CImporter importer;
  struct {
    CName *items;
    size_t count;
  } names;              ///< Declarations are in the order of the text.
  const CName **sorted; ///< By key; of equal ones, the most telling is first.
  const CUnit *unit;
  Words command;
  const char *text;
  const char *missing; ///< clang's message, with HEADERS_MISSING.
} Headers;

typedef enum HeaderStatus {
  HEADERS_READ,
  HEADERS_WRONG,  ///< The task has been told why.
  HEADERS_MISSING ///< They need the target's C library, which is not installed.
} HeaderStatus;

/// Call closeHeaders in any case, before `task` ends or the setting is closed.
HeaderStatus readHeaders(Task *task, const Setting *setting,
                         const Compilers *compilers, const CUnit *unit,
                         Headers *headers);
void closeHeaders(Headers *headers);

/// Whether a source file declares it in its own text, and so for itself.
static inline bool isPrivate(const Headers *headers, const CName *name) {
  return headers->unit->isSource && name->declared.isInNamedHeader;
}

/// The symbol that C's calls use, if it is not the key; else NULL.
const char *labelOf(const CName *name);

#endif
