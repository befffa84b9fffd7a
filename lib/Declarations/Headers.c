#include "Headers.h"

#include "RepairTable.h"
#include "TargetSpec.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool isCHeader(const char *input) {
  const char *ending = strrchr(input, '.');
  return ending && !strcasecmp(ending, ".h");
}

/// stddef.h lies beside flang.
static void addHeaderFolders(Task *task, const Compilers *compilers,
                             Words *command) {
  const char *flang = compilers->flang;
  int length = (int)(strrchr(flang, '/') - flang);
  const char *resources =
      formatIn(task, "%.*s/../lib/clang/" FIRABI_LLVM_MAJOR, length, flang);
  addWords(task, command, "-resource-dir", resources, "-idirafter",
           formatIn(task, "%s/include", resources), "-isystem",
           compilers->includeFolder, NULL);
}

static Words commandFor(Task *task, const Compilers *compilers,
                        const FirabiTarget *target) {
  Words command = {0};
  addWords(task, &command, "clang", "-xc", "-w", "-fno-spell-checking",
           "-nogpulib", "-nogpuinc", "-target", firabiTargetGetTriple(target),
           NULL);
  // Types such as _Float16 need the features that the ABI does.
  char *rest = formatIn(task, "%s", target->features);
  for (const char *feature = NULL; (feature = strtok_r(rest, ",", &rest));)
    addWords(task, &command, "-Xclang", "-target-feature", "-Xclang", feature,
             NULL);
  addAllWords(task, &command, &compilers->clangOptions);
  addHeaderFolders(task, compilers, &command);
  return command;
}

static bool hasCLibrary(const Words *command) {
  ClangUnit *unit =
      clangParse(command->items, command->count, "#include <stdlib.h>\n");
  bool isThere = !clangGetError(unit, 0);
  clangDisposeUnit(unit);
  return isThere;
}

/// NULL after a message.
static const char *includeAll(Task *task, const Words *files) {
  const char *text = "";
  for (size_t i = 0; i < files->count; ++i) {
    const char *name = files->items[i];
    bool isPath = !access(name, F_OK);
    if (strpbrk(name, isPath ? "\"\r\n" : ">\r\n")) {
      failIn(task, "C cannot include a header with a name such as '%s'", name);
      return NULL;
    }
    text = formatIn(task, isPath ? "%s#include \"%s\"\n" : "%s#include <%s>\n",
                    text, name);
  }
  return text;
}

static void addName(const ClangName *name, void *userData) {
  Headers *headers = userData;
  NameKind kind = name->kind == CLANG_MACRO_NAME        ? NAME_MACRO
                  : name->kind == CLANG_ENUMERATOR_NAME ? NAME_CONSTANT
                  : !name->isExternal                   ? NAME_STATIC
                  : name->isThreadLocal                 ? NAME_THREAD_LOCAL
                                                        : NAME_EXTERNAL;
  APPEND(headers->importer.task, &headers->names, (CName){kind, *name});
}

/// A later declaration has all that the earlier ones said.
static int compareNames(const void *left, const void *right) {
  const CName *a = *(const CName *const *)left;
  const CName *b = *(const CName *const *)right;
  int order = strcmp(a->declared.name, b->declared.name);
  return order                ? order
         : a->kind != b->kind ? (int)a->kind - (int)b->kind
                              : (a < b) - (a > b);
}

static void indexNames(Headers *headers) {
  clangVisitNames(headers->importer.unit, addName, headers);
  size_t count = headers->names.count;
  headers->sorted = (const CName **)allocateIn(headers->importer.task, count,
                                               sizeof(CName *));
  for (size_t i = 0; i < count; ++i)
    headers->sorted[i] = &headers->names.items[i];
  qsort((void *)headers->sorted, count, sizeof(CName *), compareNames);
}

HeaderStatus readHeaders(Setting *setting, const Compilers *compilers,
                         const Words *files, Headers *headers) {
  Task *task = &setting->task;
  const FirabiTarget *target = setting->importer.target;
  *headers = (Headers){.importer = {task, .types = setting->importer.context}};
  const char *text = includeAll(task, files);
  if (!text)
    return HEADERS_WRONG;
  Words command = commandFor(task, compilers, target);
  bool hasSysroot = findOption(&command, "--sysroot");
  bool isBare = !hasSysroot && !isHost(target) && !hasCLibrary(&command);
  // clang's own stdint.h and its like then serve, and libraries' headers that
  // need no more.
  if (isBare)
    addWords(task, &command, "-ffreestanding", "-nostdlibinc", NULL);
  if (!hasSysroot)
    addWords(task, &command, "-idirafter", "/usr/include", NULL);
  ClangUnit *unit = headers->importer.unit =
      clangParse(command.items, command.count, text);
  const ClangError *error = clangGetError(unit, 0);
  if (!error) {
    indexNames(headers);
    return HEADERS_READ;
  }
  if (isBare && (error->isFatal || error->isInSystemHeader)) {
    headers->missing = error->message;
    return HEADERS_MISSING;
  }
  for (size_t i = 0; (error = clangGetError(unit, i)); ++i)
    tellAt(task, SEVERITY_ERROR, placeInHeader(error->place), "%s",
           error->message);
  failIn(task, "clang cannot read the headers for %s",
         firabiTargetGetTriple(target));
  return HEADERS_WRONG;
}

void closeHeaders(Headers *headers) {
  mapDestroy(&headers->importer.known);
  clangDisposeUnit(headers->importer.unit);
  *headers = (Headers){0};
}

const CName *findCName(const Headers *headers, const char *name) {
  size_t begin = 0;
  for (size_t end = headers->names.count; begin < end;) {
    size_t middle = begin + (end - begin) / 2;
    if (strcmp(headers->sorted[middle]->declared.name, name) < 0)
      begin = middle + 1;
    else
      end = middle;
  }
  return begin < headers->names.count &&
                 !strcmp(headers->sorted[begin]->declared.name, name)
             ? headers->sorted[begin]
             : NULL;
}

const char *labelOf(const CName *name) {
  const char *label = name->declared.label;
  const char *own = name->declared.name;
  // Some systems put an underscore before every C name.
  return label && strcmp(label + (*label == '_' && *own != '_'), own) != 0
             ? label
             : NULL;
}

const char *spellDeclaration(Headers *headers, const CName *name) {
  Task *task = headers->importer.task;
  if (name->kind == NAME_MACRO)
    return formatIn(task, "#define %s", name->declared.name);
  const char *text =
      clangSpellDecl(headers->importer.unit, name->declared.decl);
  return formatIn(task, "%.*s", (int)strcspn(text, "\n"), text);
}
