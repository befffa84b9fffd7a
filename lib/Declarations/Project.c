#include "Project.h"

#include "Arithmetic.h"
#include "ClangCommands.h"
#include "Files.h"
#include "Languages.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct Builder {
  Task *task;
  const Options *given;
  Project *project;
  Words forHeaders; ///< The first C command's options, and every folder.
  bool hasFailed;
} Builder;

static Words joined(Task *task, const Words *first, const Words *second) {
  Words all = {0};
  addAllWords(task, &all, first);
  addAllWords(task, &all, second);
  return all;
}

static void addFortran(Builder *builder, const char *path, const Options *own,
                       const char *convention) {
  Task *task = builder->task;
  FortranFile file = {path, joined(task, &own->flang, &builder->given->flang),
                      .isWanted = false};
  Words words = {0};
  addWords(task, &words, "", convention, NULL);
  addAllWords(task, &words, &own->convention);
  addAllWords(task, &words, &builder->given->convention);
  builder->hasFailed =
      builder->hasFailed || !readChoice(task, &words, NULL, &file.choice);
  APPEND(task, &builder->project->fortran, file);
}

static void addC(Builder *builder, Words files, const Words *options) {
  Task *task = builder->task;
  APPEND(task, &builder->project->c,
         (CUnit){files, joined(task, options, &builder->given->clang),
                 languageOf(*files.items) >= LANGUAGE_C});
}

static Words only(Task *task, const char *word) {
  Words words = {0};
  addWord(task, &words, word);
  return words;
}

static bool isTriple(const char *text) {
  FirabiTarget *target = firabiTargetCreate(text, NULL, NULL, NULL);
  firabiTargetDestroy(target);
  return target;
}

/// From --target, or from a name such as aarch64-linux-gnu-gcc; or NULL.
static const char *tripleOf(Task *task, const Words *command) {
  const char *given = *valueAfter(command, "-target")
                          ? valueAfter(command, "-target")
                          : joinedValue(command, "--target=");
  if (*given)
    return formatIn(task, "%s", given);
  if (findOption(command, "-m32") && startsWith(FIRABI_HOST_TRIPLE, "x86_64"))
    return formatIn(task, "i686%s", strchr(FIRABI_HOST_TRIPLE, '-'));
  char *name = formatIn(task, "%s", basename(*command->items));
  char *end = strstr(name, "-gcc");
  end = end ? end : strstr(name, "-gfortran");
  if (end)
    *end = '\0';
  return end && isTriple(name) ? name : NULL;
}

static void noteFolders(Builder *builder, const Words *options) {
  for (size_t i = 0; i + 1 < options->count; ++i)
    if ((!strcmp(options->items[i], "-I") ||
         !strcmp(options->items[i], "-isystem")) &&
        !findOption(&builder->forHeaders, options->items[i + 1]))
      addWords(builder->task, &builder->forHeaders, options->items[i],
               options->items[i + 1], NULL);
}

static void addCommand(const ClangCommand *command, void *userData) {
  Builder *builder = userData;
  Task *task = builder->task;
  Project *project = builder->project;
  Language language = languageOf(command->file);
  if (!command->count ||
      (language != LANGUAGE_FORTRAN && language < LANGUAGE_C))
    return;
  Options own = {0};
  for (size_t i = 1; i < command->count;)
    i += maxOf(takeOption(task, command->words + i, command->count - i,
                          command->folder, &own),
               1);
  const char *path =
      shortPath(task, pathFrom(task, command->folder, command->file));
  if (!project->triple)
    project->triple =
        tripleOf(task, &(Words){(const char **)command->words, command->count});
  if (language == LANGUAGE_FORTRAN) {
    // The name may be a link, such as f95.
    const char *compiler = basename(absolutePath(task, *command->words));
    addFortran(builder, path, &own,
               strstr(compiler, "gfortran") ? CONVENTION_OPTION "gfortran"
                                            : NULL);
  } else {
    if (!project->c.count && language == LANGUAGE_C)
      builder->forHeaders = joined(task, &own.clang, &builder->forHeaders);
    addC(builder, only(task, path), &own.clang);
  }
  noteFolders(builder, &own.clang);
}

static bool readBuild(Builder *builder, const char *build) {
  Task *task = builder->task;
  const char *path = access(formatIn(task, "%s/.", build), F_OK)
                         ? build
                         : formatIn(task, "%s/compile_commands.json", build);
  if (access(path, R_OK))
    return failIn(task,
                  "cannot read '%s'; CMake writes it with "
                  "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON, and bear for make",
                  path);
  char *error = clangVisitCommands(path, addCommand, builder);
  if (error)
    failIn(task, "'%s' is not a list of compile commands: %s", path, error);
  bool isRead = !error;
  free(error);
  return isRead;
}

static bool wantBuilt(Task *task, const FortranFiles *built,
                      const char *source) {
  const char *path = shortPath(task, source);
  bool isBuilt = false;
  for (size_t i = 0; i < built->count; ++i)
    if (!strcmp(built->items[i].path, path))
      isBuilt = built->items[i].isWanted = true;
  return isBuilt;
}

bool describeProject(Task *task, const Options *options, const Words *sources,
                     const Words *headers, const char *build,
                     Project *project) {
  *project = (Project){0};
  Builder builder = {task, options, .project = project};
  if (build && !readBuild(&builder, build))
    return false;
  FortranFiles *files = &project->fortran;
  size_t numBuilt = files->count;
  for (size_t i = 0; i < sources->count; ++i) {
    const char *path = sources->items[i];
    if (access(path, R_OK))
      return readFile(task, path, &(Text){0});
    if (!wantBuilt(task, &(FortranFiles){files->items, numBuilt}, path))
      addFortran(&builder, path, &(Options){0}, NULL);
  }
  for (size_t i = sources->count ? numBuilt : 0; i < files->count; ++i)
    files->items[i].isWanted = true;
  Words together = {0};
  for (size_t i = 0; i < headers->count; ++i)
    if (languageOf(headers->items[i]) >= LANGUAGE_C)
      addC(&builder, only(task, headers->items[i]), &builder.forHeaders);
    else
      addWord(task, &together, headers->items[i]);
  if (together.count)
    addC(&builder, together, &builder.forHeaders);
  return !builder.hasFailed &&
         (files->count || failIn(task, "'%s' compiles no Fortran", build));
}
