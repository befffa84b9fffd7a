#include "Bindings.h"

#include "Files.h"
#include "ImportEntities.h"
#include "Inspect.h"
#include "ModuleOrder.h"
#include "Source.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct Collection {
  Setting *setting;
  const Compilers *compilers;
  Bindings *bindings;
  const char *here;
  size_t numIncluded; ///< The include files that have been read.
  EntityImporter importer;
} Collection;

const char *internName(const Compilers *compilers, const char *name) {
  return mlirIdentifierStr(mlirIdentifierGet(compilers->context, str(name)))
      .data;
}

static BindingKind kindOf(unsigned flags) {
  if (flags & FLANG_CALL)
    return flags & FLANG_HAS_INTERFACE ? BINDING_FUNLOCS : BINDING_CALL;
  return flags & FLANG_PROCEDURE      ? BINDING_PROCEDURE
         : flags & FLANG_DERIVED_TYPE ? BINDING_RECORD
         : flags & FLANG_CONSTANT     ? BINDING_CONSTANT
                                      : BINDING_VARIABLE;
}

/// NULL if it has none that C could name. With NAME='', flang's own stands in.
static const char *symbolOf(const EntityImporter *importer,
                            const FlangEntity *entity) {
  Task *task = importer->task;
  const char *name = formatIn(task, "%.*s", SPELLED(entity->name));
  if (kindOf(entity->flags) >= BINDING_RECORD)
    return name;
  if (!(entity->flags & FLANG_BIND_C))
    return entity->flags & (FLANG_EXTERNAL | FLANG_COMMON)
               ? spellSymbol(task, importer->choice, name)
               : NULL;
  return entity->symbol.length ? formatIn(task, "%.*s", SPELLED(entity->symbol))
                               : NULL;
}

static void collectEntity(const FlangEntity *entity, void *userData) {
  Collection *collection = userData;
  Task *task = collection->importer.task;
  const char *symbol = symbolOf(&collection->importer, entity);
  if (!symbol || ((entity->flags & FLANG_CONSTANT) && !entity->value.length))
    return;
  APPEND(task, collection->bindings,
         (Binding){
             kindOf(entity->flags), importEntity(&collection->importer, entity),
             internName(collection->compilers, symbol),
             formatIn(task, "%.*s", SPELLED(entity->value)),
             entity->flags & FLANG_BIND_C, entity->flags & FLANG_DEFINED});
}

static void ignoreEntity(const FlangEntity *entity, void *userData) {
  (void)entity, (void)userData;
}

/// Makes a module of a file that has only declarations, and gives its path.
/// Each is a submodule of the one before, whose names it may use or hide.
static const char *wrapIncluded(Collection *collection, const Unit *unit) {
  Task *task = &collection->setting->task;
  size_t number = collection->numIncluded;
  const char *path = formatIn(task, "%s/included.%s",
                              collection->compilers->folder, unit->ending);
  const char *link = formatIn(task, "%s/included%zu.inc",
                              collection->compilers->folder, number);
  unlink(link);
  FILE *file = symlink(unit->path, link) ? NULL : fopen(path, "w");
  if (!file)
    return NULL;
  if (number)
    fprintf(file, "      submodule (firabi0%s) firabi%zu\n",
            number > 1 ? formatIn(task, ":firabi%zu", number - 1) : "", number);
  else
    fputs("      module firabi0\n      use, intrinsic :: iso_c_binding\n",
          file);
  fprintf(file, "      include '%s'\n      end\n", basename(link));
  return fclose(file) ? NULL : path;
}

static bool readUnit(Collection *collection, const FortranFile *file,
                     const Unit *unit) {
  Setting *setting = collection->setting;
  Task *task = &setting->task;
  collection->importer = (EntityImporter){
      task,
      setting->importer.target,
      setting->importer.context,
      file->choice,
      findOption(&unit->compilers.options.flang, "-fdefault-real-8"),
      file->path,
      absolutePath(task, unit->path),
      .here = collection->here};
  const char *path = unit->ending ? wrapIncluded(collection, unit) : unit->path;
  bool isRead =
      path && compileSource(
                  task, &unit->compilers, path,
                  firabiTargetGetTriple(setting->importer.target),
                  (FlangReading){file->isWanted ? collectEntity : ignoreEntity,
                                 .userData = collection});
  collection->numIncluded += isRead && unit->ending;
  mapDestroy(&collection->importer.known);
  return isRead;
}

/// For use from any folder. The file's own and the user's are searched last.
static Unit prepareUnit(const Collection *collection, const FortranFile *file) {
  Task *task = &collection->setting->task;
  const char *name = basename(file->path);
  const char *folder = absolutePath(
      task, formatIn(task, "%.*s.", (int)(name - file->path), file->path));
  Unit unit = {pathFrom(task, folder, name), *collection->compilers,
               .isWanted = file->isWanted};
  const Words *given = &file->options;
  Words *moved = &unit.compilers.options.flang;
  *moved = (Words){0};
  addWords(task, moved, "-I", collection->compilers->folder, NULL);
  for (size_t i = 0; i < given->count; ++i)
    addWord(task, moved,
            i && !strcmp(given->items[i - 1], "-I")
                ? absolutePath(task, given->items[i])
                : given->items[i]);
  addWords(task, moved, "-I", folder, "-I", collection->here, NULL);
  return unit;
}

static void readInOrder(Collection *collection, const FortranFiles *files,
                        Unit *units, Reading reading) {
  Task *task = &collection->setting->task;
  Bindings *bindings = collection->bindings;
  const char *triple =
      firabiTargetGetTriple(collection->setting->importer.target);
  for (size_t i = 0; i < files->count; ++i) {
    struct FileState *state = &bindings->files[i];
    units[i].compilers.isQuiet =
        reading == READ_DIFFERENCES || state->isRejected;
    if (reading == READ_DIFFERENCES && state->isPortable)
      units[i].isWanted = false;
    else
      scanUnit(task, triple, &units[i]);
  }
  Order order = orderByModules(task, units, files->count);
  for (size_t i = 0; i < order.count; ++i) {
    const Unit *unit = &units[order.items[i]];
    const FortranFile *file = &files->items[order.items[i]];
    struct FileState *state = &bindings->files[order.items[i]];
    bool isRead = unit->isScanned && readUnit(collection, file, unit);
    state->isRead |= isRead;
    state->isRejected |= !isRead;
    state->isPortable |= isRead && unit->isPortable;
    if (!isRead)
      addWord(task, &bindings->rejected, file->path);
  }
}

/// flang looks for a module in the current folder first, where a build may have
/// left one that is stale, or for another target. So this runs in our own.
bool readBindings(Setting *setting, const Compilers *compilers,
                  const FortranFiles *files, Reading reading,
                  Bindings *bindings) {
  Task *task = &setting->task;
  *bindings = (Bindings){.files = bindings->files};
  Collection collection = {setting, compilers, bindings,
                           .here = absolutePath(task, ".")};
  Unit *units = allocateIn(task, files->count, sizeof *units);
  for (size_t i = 0; i < files->count; ++i)
    units[i] = prepareUnit(&collection, &files->items[i]);
  emptyFolder(compilers->folder);
  if (chdir(compilers->folder))
    return failIn(task, "cannot enter '%s'", compilers->folder);
  readInOrder(&collection, files, units, reading);
  return !chdir(collection.here) ||
         failIn(task, "cannot return to '%s'", collection.here);
}
