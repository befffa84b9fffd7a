// Reads C headers for one target, with clang.
#ifndef FIRABI_HEADERS_H
#define FIRABI_HEADERS_H

#include "ImportC.h"
#include "Setting.h"

typedef enum NameKind {
  NAME_EXTERNAL,
  NAME_STATIC,
  NAME_THREAD_LOCAL,
  NAME_MACRO,
  NAME_CONSTANT
} NameKind;

/// What the headers say a name is.
typedef struct CName {
  NameKind kind;
  ClangName declared;
} CName;

/// All that comes from them lives until they are closed.
typedef struct Headers {
  CImporter importer;
  struct {
    CName *items;
    size_t count;
  } names;              ///< Declarations are in the order of the text.
  const CName **sorted; ///< By name; of equal ones, the most telling is first.
  const char *missing;  ///< clang's message, with HEADERS_MISSING.
} Headers;

typedef enum HeaderStatus {
  HEADERS_READ,
  HEADERS_WRONG,  ///< The task has been told why.
  HEADERS_MISSING ///< They need the target's C library, which is not installed.
} HeaderStatus;

/// Each of `files` is a path, or else a name for #include <>. Call closeHeaders
/// in any case, before the setting is closed.
HeaderStatus readHeaders(Setting *setting, const Compilers *compilers,
                         const Words *files, Headers *headers);
void closeHeaders(Headers *headers);

const CName *findCName(const Headers *headers, const char *name);

/// The symbol that C's calls use, if an asm label makes it another; else NULL.
const char *labelOf(const CName *name);

/// The declaration as one line of C.
const char *spellDeclaration(Headers *headers, const CName *name);

bool isCHeader(const char *input);

#endif
