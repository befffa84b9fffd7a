#include "Headers.h"

#include "Files.h"
#include "Languages.h"
#include "RepairTable.h"
#include "TargetSpec.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

/// Whether the host's C library has headers there, which no other target can
/// read. pkg-config names such folders for the other headers in them.
static bool isHostsOwn(Task *task, const char *folder) {
  const char *path = absolutePath(task, folder);
  return !strcmp(path, "/usr/include") ||
         (startsWith(path, "/usr/include/") &&
          !access(formatIn(task, "%s/bits/wordsize.h", path), F_OK));
}

/// How to read a unit on one target.
typedef struct Attempt {
  const FirabiTarget *target;
  bool isBare;        ///< The target has no C library here.
  bool lacksMachines; ///< The -m options are for another target.
  bool isC23;
} Attempt;

static void addOptions(Task *task, const CUnit *unit, Attempt attempt,
                       bool isCXX, Words *command) {
  const Words *given = &unit->options;
  bool isForHost = isHost(attempt.target);
  for (size_t i = 0; i < given->count; ++i) {
    const char *word = given->items[i];
    // -m32 and its like would change the target behind its back.
    if (startsWith(word, "-m") &&
        (attempt.lacksMachines || isdigit((unsigned char)word[2])))
      continue;
    if (startsWith(word, "-std=") && (strstr(word, "++") != NULL) != isCXX)
      continue;
    if (isForHost || i + 1 == given->count ||
        (strcmp(word, "-I") != 0 && strcmp(word, "-isystem") != 0) ||
        !isHostsOwn(task, given->items[i + 1]))
      addWord(task, command, word);
    else if (attempt.isBare)
      ++i;
    else
      addWord(task, command, "-idirafter");
  }
}

static Words commandFor(Task *task, const Compilers *compilers,
                        const CUnit *unit, Attempt attempt) {
  bool isCXX = unit->isSource && languageOf(*unit->files.items) == LANGUAGE_CXX;
  Words command = {0};
  addWords(task, &command, isCXX ? "clang++" : "clang", isCXX ? "-xc++" : "-xc",
           "-w", "-Wno-everything", "-fno-spell-checking", "-nogpulib",
           "-nogpuinc", "-target", firabiTargetGetTriple(attempt.target), NULL);
  const char *vectors = attempt.target->spec.vectorFeatures;
  // Types such as _Float16 need the features that the ABI does.
  char *rest =
      formatIn(task, "%s,%s", vectors ? vectors : "", attempt.target->features);
  for (const char *feature = NULL; (feature = strtok_r(rest, ",", &rest));)
    addWords(task, &command, "-Xclang", "-target-feature", "-Xclang", feature,
             NULL);
  if (attempt.isC23 && !isCXX)
    addWord(task, &command, "-std=gnu23");
  addOptions(task, unit, attempt, isCXX, &command);
  addHeaderFolders(task, compilers, &command);
  // clang's own stdint.h and its like then serve, and libraries' headers that
  // need no more.
  if (attempt.isBare)
    addWords(task, &command, "-ffreestanding", "-nostdlibinc", "-isystem",
             compilers->folder, NULL);
  return command;
}

/// clang's own stdint.h makes each fast type the smallest that it can be. This
/// one goes before it, with the sizes of the target's C library.
static bool writeFastTypes(Task *task, const Compilers *compilers,
                           const FirabiTarget *target) {
  FILE *file = fopen(pathFrom(task, compilers->folder, "stdint.h"), "w");
  if (!file)
    return failIn(task, "cannot write in '%s'", compilers->folder);
  const uint8_t *sizes = target->types.layout.fastSizes;
  fputs("#pragma once\n", file);
  for (unsigned i = 0; i < 6; ++i)
    if (sizes[i / 2])
      fprintf(file, "#define %1$sint_fast%2$u_t __small_%1$sint%2$u_t\n",
              i % 2 ? "u" : "", 8U << i / 2);
  fputs("#include_next <stdint.h>\n", file);
  for (unsigned i = 0; i < 6; ++i)
    if (sizes[i / 2])
      fprintf(file,
              "#undef %1$sint_fast%2$u_t\ntypedef %1$sint%3$u_t "
              "%1$sint_fast%2$u_t;\n",
              i % 2 ? "u" : "", 8U << i / 2, 8U * sizes[i / 2]);
  return !fclose(file) ||
         failIn(task, "cannot write in '%s'", compilers->folder);
}

/// The user's folders may hold one, unless they are the host's.
static bool hasCLibrary(Task *task, const Compilers *compilers,
                        const CUnit *unit, const FirabiTarget *target) {
  CUnit probe = {0};
  const Words *given = &unit->options;
  for (size_t i = 0; i + 1 < given->count; ++i)
    if ((!strcmp(given->items[i], "-I") ||
         !strcmp(given->items[i], "-isystem")) &&
        !isHostsOwn(task, given->items[i + 1]))
      addWords(task, &probe.options, "-I", given->items[i + 1], NULL);
  Words command =
      commandFor(task, compilers, &probe, (Attempt){.target = target});
  ClangUnit *parsed =
      clangParse(command.items, command.count, "#include <stdlib.h>\n", true);
  bool isThere = !clangGetError(parsed, 0);
  clangDisposeUnit(parsed);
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
                  : name->kind == CLANG_TYPE_NAME       ? NAME_TYPE
                  : !name->isExternal                   ? NAME_STATIC
                  : name->isThreadLocal                 ? NAME_THREAD_LOCAL
                                                        : NAME_EXTERNAL;
  CName own = {kind, name->name, *name};
  APPEND(headers->importer.task, &headers->names, own);
  if (kind == NAME_EXTERNAL && labelOf(&own))
    APPEND(headers->importer.task, &headers->names,
           (CName){kind, name->label, *name});
}

/// One whose symbol is its key tells more. A later declaration has all that the
/// earlier ones said.
static int compareNames(const void *left, const void *right) {
  const CName *a = *(const CName *const *)left;
  const CName *b = *(const CName *const *)right;
  int order = strcasecmp(a->key, b->key);
  order = order ? order : (int)a->kind - (int)b->kind;
  order = order ? order : a->declared.isOverloaded - b->declared.isOverloaded;
  return order ? order : (a < b) - (a > b);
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

/// A source's functions may declare what they call, so their bodies are read.
static const ClangError *parse(Headers *headers, const Compilers *compilers,
                               Attempt attempt) {
  Task *task = headers->importer.task;
  Words *command = &headers->command;
  *command = commandFor(task, compilers, headers->unit, attempt);
  if (!findOption(command, "--sysroot"))
    addWords(task, command, "-idirafter", "/usr/include", NULL);
  clangDisposeUnit(headers->importer.unit);
  headers->importer.unit = clangParse(command->items, command->count,
                                      headers->text, !headers->unit->isSource);
  return clangGetError(headers->importer.unit, 0);
}

/// Options are given once for all targets, and a header does not say that it is
/// in C23. The errors are those of the standard that was asked for.
static const ClangError *
parseSomehow(Headers *headers, const Compilers *compilers, Attempt attempt) {
  const ClangError *error = parse(headers, compilers, attempt);
  if (error && !error->place.file && *joinedValue(&headers->command, "-m")) {
    attempt.lacksMachines = true;
    error = parse(headers, compilers, attempt);
  }
  if (!error || error->isFatal || *joinedValue(&headers->command, "-std="))
    return error;
  Attempt newer = attempt;
  newer.isC23 = true;
  return parse(headers, compilers, newer) ? parse(headers, compilers, attempt)
                                          : NULL;
}

HeaderStatus readHeaders(Task *task, const Setting *setting,
                         const Compilers *compilers, const CUnit *unit,
                         Headers *headers) {
  const FirabiTarget *target = setting->importer.target;
  *headers = (Headers){.importer = {task, .types = setting->importer.context,
                                    .hasRegparm = target->spec.maxRegparm},
                       .unit = unit,
                       .text = includeAll(task, &unit->files)};
  if (!headers->text)
    return HEADERS_WRONG;
  bool isBare = !hasWord(&unit->options, "--sysroot") && !isHost(target) &&
                !hasCLibrary(task, compilers, unit, target);
  if (isBare && !writeFastTypes(task, compilers, target))
    return HEADERS_WRONG;
  const ClangError *error = parseSomehow(
      headers, compilers, (Attempt){.target = target, .isBare = isBare});
  if (!error) {
    indexNames(headers);
    return HEADERS_READ;
  }
  if (isBare && (error->isFatal || error->isInSystemHeader)) {
    headers->missing = error->message;
    return HEADERS_MISSING;
  }
  for (size_t i = 0; (error = clangGetError(headers->importer.unit, i)); ++i)
    tellAt(task, SEVERITY_ERROR, placeInHeader(error->place), "%s",
           error->message);
  failIn(task, "clang cannot read %s for %s",
         unit->isSource ? formatIn(task, "'%s'", *unit->files.items)
                        : "the headers",
         firabiTargetGetTriple(target));
  return HEADERS_WRONG;
}

void closeHeaders(Headers *headers) {
  mapDestroy(&headers->importer.known);
  clangDisposeUnit(headers->importer.unit);
  *headers = (Headers){0};
}

const char *labelOf(const CName *name) {
  const char *label = name->declared.label;
  return label && strcmp(label, name->key) != 0 ? label : NULL;
}
