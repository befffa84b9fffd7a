// Reads C headers for one target, through libclang.
#ifndef FIRABI_HEADERS_H
#define FIRABI_HEADERS_H

#include "Arguments.h"
#include "ImportC.h"

typedef enum NameKind {
  NAME_EXTERNAL,
  NAME_STATIC,
  NAME_THREAD_LOCAL,
  NAME_MACRO,
  NAME_CONSTANT
} NameKind;

/// What the headers say a name is.
typedef struct CName {
  const char *name;
  NameKind kind;
  CXCursor cursor;
  bool isOwn; ///< One of the named headers declares it, not one that they
              ///< include.
} CName;

typedef struct Headers {
  CXIndex index;
  CXTranslationUnit unit;
  CImporter importer;
  CName *names; ///< In the order of the text.
  size_t numNames;
  const CName **sorted; ///< By name; of equal ones, the most telling is first.
} Headers;

typedef enum HeaderStatus {
  HEADERS_READ,
  HEADERS_WRONG,  ///< clang's messages have been printed.
  HEADERS_MISSING ///< They need the target's C library, which is not installed.
} HeaderStatus;

typedef struct HeaderRequest {
  const Arguments *headers; ///< Each is a path, or else a name for #include <>.
  const Arguments *options; ///< For clang.
  const FirabiTarget *target;
  FirabiTypeContext *types;
  Arena *arena;
} HeaderRequest;

/// With HEADERS_MISSING, `missing` is clang's message. Call closeHeaders in any
/// case.
HeaderStatus readHeaders(const HeaderRequest *request, Headers *headers,
                         const char **missing);
void closeHeaders(Headers *headers);

const CName *findCName(const Headers *headers, const char *name);

/// The symbol that C's calls use, if an asm label makes it another; else NULL.
const char *labelOf(Headers *headers, const CName *name);

/// The declaration as one line of C.
const char *spellDeclaration(Headers *headers, const CName *name);

/// Adds the options that find stddef.h and ISO_Fortran_binding.h beside
/// `flang`.
void addHeaderFolders(const char *flang, Arguments *options);

bool isCHeader(const char *input);

#endif
