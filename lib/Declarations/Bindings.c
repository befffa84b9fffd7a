#include "Bindings.h"

#include "Files.h"
#include "ImportFortran.h"
#include "Inspect.h"
#include "ModuleOrder.h"
#include "Source.h"

#include <unistd.h>

typedef struct Collection {
  FortranImporter importer;
  Bindings *bindings;
  const char *given, *absolute; ///< The file, as the user and as flang name it.
} Collection;

static void restoreName(const Collection *collection, Place *place) {
  if (place->file && !strcmp(place->file, collection->absolute))
    place->file = collection->given;
}

static void collectEntity(const FlangEntity *entity, void *userData) {
  Collection *collection = userData;
  // With NAME='', it has no C name, and flang's own stands in.
  if (!(entity->flags & FLANG_BIND_C) || !entity->symbol.length ||
      hasPrefix(entity->symbol, "_Q"))
    return;
  Task *task = collection->importer.task;
  Binding binding = {importEntity(&collection->importer, entity),
                     formatIn(task, "%.*s", SPELLED(entity->symbol)),
                     entity->flags & FLANG_DEFINED};
  restoreName(collection, &binding.declaration.place);
  for (size_t i = 0; i < entity->numDummies; ++i)
    restoreName(collection,
                (Place *)&binding.declaration.type->members[i].place);
  APPEND(task, collection->bindings, binding);
}

/// Each file has an MLIR context of its own, whose types die with it.
static void forgetTypes(Collection *collection) {
  Map *maps[] = {&collection->importer.known,
                 &collection->importer.importer->known};
  for (size_t i = 0; i < COUNT_OF(maps); ++i) {
    mapDestroy(maps[i]);
    *maps[i] = (Map){0};
  }
}

/// The same options, for use from any folder. `here` is searched last.
static Words withAbsoluteFolders(Task *task, const Words *options,
                                 const char *here) {
  Words moved = {0};
  for (size_t i = 0; i < options->count; ++i)
    addWord(task, &moved,
            i && !strcmp(options->items[i - 1], "-I")
                ? absolutePath(task, options->items[i])
                : options->items[i]);
  addWords(task, &moved, "-I", here, NULL);
  return moved;
}

static bool readInOrder(Setting *setting, const Compilers *compilers,
                        const Words *given, const Words *absolute,
                        Bindings *bindings) {
  Task *task = &setting->task;
  const char *triple = firabiTargetGetTriple(setting->importer.target);
  Collection collection = {{task, .importer = &setting->importer},
                           .bindings = bindings};
  size_t *order = allocateIn(task, given->count, sizeof *order);
  bool isRead = orderByModules(task, compilers, absolute, triple, order);
  for (size_t i = 0; isRead && i < given->count; ++i) {
    collection.given = given->items[order[i]];
    collection.absolute = absolute->items[order[i]];
    isRead = compileSource(
        task, compilers, collection.absolute, triple,
        (FlangReading){.visit = collectEntity, .userData = &collection});
    forgetTypes(&collection);
  }
  return isRead;
}

/// flang looks for a module in the current folder first, where a build may have
/// left one that is stale, or for another target. So this runs in our own.
bool readBindings(Setting *setting, const Compilers *compilers,
                  const Words *sources, Bindings *bindings) {
  Task *task = &setting->task;
  const char *here = absolutePath(task, ".");
  Compilers moved = *compilers;
  moved.flangOptions =
      withAbsoluteFolders(task, &compilers->flangOptions, here);
  Words absolute = {0};
  for (size_t i = 0; i < sources->count; ++i)
    addWord(task, &absolute, absolutePath(task, sources->items[i]));
  if (chdir(compilers->folder))
    return failIn(task, "cannot enter '%s'", compilers->folder);
  bool isRead = readInOrder(setting, &moved, sources, &absolute, bindings);
  return chdir(here) ? failIn(task, "cannot return to '%s'", here) : isRead;
}
