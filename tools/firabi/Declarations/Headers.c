#include "Headers.h"

#include "FrontEndFacts.h"
#include "TargetSpec.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool isCHeader(const char *input) {
  const char *ending = strrchr(input, '.');
  return ending && !strcasecmp(ending, ".h");
}

void addHeaderFolders(const char *flang, Arguments *options) {
  int length = (int)(strrchr(flang, '/') - flang);
  char *own = format("%.*s/../lib/clang/22/include", length, flang);
  char *resources = format("%.*s/../lib/clang/22", length, flang);
  char *fortran = format("%.*s/../include/flang", length, flang);
  addArguments(options, "-resource-dir", resources, "-idirafter", own,
               "-isystem", fortran, NULL);
  free(fortran);
  free(resources);
  free(own);
}

static CXTranslationUnit parse(CXIndex index, const Arguments *options,
                               const char *text, unsigned flags) {
  struct CXUnsavedFile file = {"firabi-headers.c", text, strlen(text)};
  CXTranslationUnit unit = NULL;
  clang_parseTranslationUnit2(
      index, file.Filename, (const char *const *)options->items,
      (int)options->count, &file, 1,
      flags | CXTranslationUnit_SkipFunctionBodies, &unit);
  return unit;
}

/// NULL if there is none of that severity or worse.
static CXDiagnostic firstDiagnostic(CXTranslationUnit unit,
                                    enum CXDiagnosticSeverity severity) {
  for (unsigned i = 0; i < clang_getNumDiagnostics(unit); ++i)
    if (clang_getDiagnosticSeverity(clang_getDiagnostic(unit, i)) >= severity)
      return clang_getDiagnostic(unit, i);
  return NULL;
}

static bool hasCLibrary(CXIndex index, const Arguments *options) {
  CXTranslationUnit unit = parse(index, options, "#include <stdlib.h>\n", 0);
  bool isThere = unit && !firstDiagnostic(unit, CXDiagnostic_Error);
  clang_disposeTranslationUnit(unit);
  return isThere;
}

static Arguments optionsFor(const HeaderRequest *request) {
  Arguments options = {0};
  addArguments(&options, "-xc", "-w", "-nogpulib", "-nogpuinc", "-target",
               firabiTargetGetTriple(request->target), NULL);
  // Types such as _Float16 need the features that the ABI does.
  char *features = format("%s", request->target->features);
  char *rest = features;
  for (const char *feature = NULL; (feature = strtok_r(rest, ",", &rest));)
    addArguments(&options, "-Xclang", "-target-feature", "-Xclang", feature,
                 NULL);
  free(features);
  for (size_t i = 0; i < request->options->count; ++i)
    addArgument(&options, request->options->items[i]);
  return options;
}

/// NULL after a message.
static char *includeAll(const Arguments *headers) {
  char *text = NULL;
  for (size_t i = 0; i < headers->count; ++i) {
    const char *name = headers->items[i];
    bool isPath = !access(name, F_OK);
    if (strpbrk(name, isPath ? "\"\r\n" : ">\r\n")) {
      fail("C cannot include a header with a name such as '%s'", name);
      free(text);
      return NULL;
    }
    char *line = format(isPath ? "#include \"%s\"\n" : "#include <%s>\n", name);
    append(&text, "", line);
    free(line);
  }
  return text;
}

static bool isInRequest(CXSourceLocation location) {
  return clang_Location_isFromMainFile(location);
}

static void printErrors(const HeaderRequest *request, CXTranslationUnit unit) {
  for (unsigned i = 0; i < clang_getNumDiagnostics(unit); ++i) {
    CXDiagnostic diagnostic = clang_getDiagnostic(unit, i);
    CXSourceLocation location = clang_getDiagnosticLocation(diagnostic);
    CXFile file = NULL;
    clang_getExpansionLocation(location, &file, NULL, NULL, NULL);
    const char *text = keepString(
        request->arena,
        clang_formatDiagnostic(diagnostic, CXDiagnostic_DisplaySourceLocation |
                                               CXDiagnostic_DisplayColumn));
    if (!file || isInRequest(location))
      fail("%s",
           keepString(request->arena, clang_getDiagnosticSpelling(diagnostic)));
    else
      fprintf(stderr, "%s\n", text + (startsWith(text, "./") ? 2 : 0));
  }
  fail("clang cannot read the headers for %s",
       firabiTargetGetTriple(request->target));
}

typedef struct Indexer {
  Headers *headers;
  CXFile *ownFiles;
  size_t numOwnFiles, capacity;
} Indexer;

static void addName(Indexer *indexer, CXCursor cursor, NameKind kind) {
  Headers *headers = indexer->headers;
  if (headers->numNames == indexer->capacity) {
    indexer->capacity = 2 * indexer->capacity + 256;
    headers->names =
        checkMemory(realloc(headers->names, indexer->capacity * sizeof(CName)));
  }
  CName *name = &headers->names[headers->numNames++];
  *name = (CName){
      keepString(headers->importer.arena, clang_getCursorSpelling(cursor)),
      kind, cursor, false};
  CXFile file = NULL;
  if (kind == NAME_EXTERNAL || kind == NAME_STATIC)
    clang_getExpansionLocation(clang_getCursorLocation(cursor), &file, NULL,
                               NULL, NULL);
  for (size_t i = 0; file && i < indexer->numOwnFiles; ++i)
    name->isOwn |= clang_File_isEqual(file, indexer->ownFiles[i]);
}

/// libclang visits what the preprocessor did before any declaration.
static enum CXChildVisitResult indexCursor(CXCursor cursor, CXCursor parent,
                                           CXClientData userData) {
  (void)parent;
  Indexer *indexer = userData;
  enum CXCursorKind kind = clang_getCursorKind(cursor);
  if (kind == CXCursor_InclusionDirective &&
      isInRequest(clang_getCursorLocation(cursor)))
    indexer->ownFiles[indexer->numOwnFiles++] = clang_getIncludedFile(cursor);
  else if (kind == CXCursor_MacroDefinition)
    addName(indexer, cursor, NAME_MACRO);
  else if (kind == CXCursor_EnumConstantDecl)
    addName(indexer, cursor, NAME_CONSTANT);
  else if (kind == CXCursor_FunctionDecl || kind == CXCursor_VarDecl)
    addName(indexer, cursor,
            clang_getCursorLinkage(cursor) != CXLinkage_External ? NAME_STATIC
            : clang_getCursorTLSKind(cursor) ? NAME_THREAD_LOCAL
                                             : NAME_EXTERNAL);
  return kind == CXCursor_EnumDecl ? CXChildVisit_Recurse
                                   : CXChildVisit_Continue;
}

/// A later declaration has all that the earlier ones said.
static int compareNames(const void *left, const void *right) {
  const CName *a = *(const CName *const *)left;
  const CName *b = *(const CName *const *)right;
  int order = strcmp(a->name, b->name);
  return order                ? order
         : a->kind != b->kind ? (int)a->kind - (int)b->kind
                              : (a < b) - (a > b);
}

static void indexNames(const HeaderRequest *request, Headers *headers) {
  Indexer indexer = {
      headers, .ownFiles = (CXFile *)allocateIn(
                   request->arena, request->headers->count, sizeof(CXFile))};
  clang_visitChildren(clang_getTranslationUnitCursor(headers->unit),
                      indexCursor, &indexer);
  headers->sorted = (const CName **)allocateIn(
      request->arena, headers->numNames, sizeof(CName *));
  for (size_t i = 0; i < headers->numNames; ++i)
    headers->sorted[i] = &headers->names[i];
  qsort((void *)headers->sorted, headers->numNames, sizeof(CName *),
        compareNames);
}

HeaderStatus readHeaders(const HeaderRequest *request, Headers *headers,
                         const char **missing) {
  *headers =
      (Headers){clang_createIndex(0, 0),
                .importer = {.arena = request->arena, .types = request->types}};
  char *text = includeAll(request->headers);
  if (!text)
    return HEADERS_WRONG;
  Arguments options = optionsFor(request);
  bool hasSysroot = findOption(&options, "--sysroot");
  bool isBare = !hasSysroot && !isHost(request->target) &&
                !hasCLibrary(headers->index, &options);
  // clang's own stdint.h and its like then serve, and libraries' headers that
  // need no more.
  if (isBare)
    addArguments(&options, "-ffreestanding", "-nostdlibinc", NULL);
  if (!hasSysroot)
    addArguments(&options, "-idirafter", "/usr/include", NULL);
  headers->unit = parse(headers->index, &options, text,
                        CXTranslationUnit_DetailedPreprocessingRecord);
  destroyArguments(&options);
  free(text);
  if (!headers->unit) {
    fail("clang does not take the options for %s",
         firabiTargetGetTriple(request->target));
    return HEADERS_WRONG;
  }
  CXDiagnostic error = firstDiagnostic(headers->unit, CXDiagnostic_Error);
  if (!error) {
    indexNames(request, headers);
    return HEADERS_READ;
  }
  if (isBare &&
      (clang_getDiagnosticSeverity(error) == CXDiagnostic_Fatal ||
       clang_Location_isInSystemHeader(clang_getDiagnosticLocation(error)))) {
    *missing = keepString(request->arena, clang_getDiagnosticSpelling(error));
    return HEADERS_MISSING;
  }
  printErrors(request, headers->unit);
  return HEADERS_WRONG;
}

void closeHeaders(Headers *headers) {
  mapDestroy(&headers->importer.known);
  free(headers->names);
  if (headers->unit)
    clang_disposeTranslationUnit(headers->unit);
  if (headers->index)
    clang_disposeIndex(headers->index);
  *headers = (Headers){0};
}

const CName *findCName(const Headers *headers, const char *name) {
  size_t begin = 0;
  for (size_t end = headers->numNames; begin < end;) {
    size_t middle = begin + (end - begin) / 2;
    if (strcmp(headers->sorted[middle]->name, name) < 0)
      begin = middle + 1;
    else
      end = middle;
  }
  return begin < headers->numNames &&
                 !strcmp(headers->sorted[begin]->name, name)
             ? headers->sorted[begin]
             : NULL;
}

static enum CXChildVisitResult findLabel(CXCursor child, CXCursor parent,
                                         CXClientData label) {
  (void)parent;
  if (clang_getCursorKind(child) == CXCursor_AsmLabelAttr)
    *(CXCursor *)label = child;
  return CXChildVisit_Continue;
}

const char *labelOf(Headers *headers, const CName *name) {
  CXCursor label = clang_getNullCursor();
  if (clang_Cursor_hasAttrs(name->cursor))
    clang_visitChildren(name->cursor, findLabel, &label);
  if (clang_Cursor_isNull(label))
    return NULL;
  const char *symbol =
      keepString(headers->importer.arena, clang_getCursorSpelling(label));
  // Some systems put an underscore before every C name.
  return strcmp(symbol + (*symbol == '_' && *name->name != '_'), name->name)
             ? symbol
             : NULL;
}

const char *spellDeclaration(Headers *headers, const CName *name) {
  Arena *arena = headers->importer.arena;
  if (name->kind == NAME_MACRO)
    return formatIn(arena, "#define %s", name->name);
  CXPrintingPolicy policy = clang_getCursorPrintingPolicy(name->cursor);
  clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, true);
  clang_PrintingPolicy_setProperty(policy,
                                   CXPrintingPolicy_PolishForDeclaration, true);
  clang_PrintingPolicy_setProperty(policy,
                                   CXPrintingPolicy_SuppressInitializers, true);
  const char *text =
      keepString(arena, clang_getCursorPrettyPrinted(name->cursor, policy));
  clang_PrintingPolicy_dispose(policy);
  return formatIn(arena, "%.*s", (int)strcspn(text, "\n"), text);
}
