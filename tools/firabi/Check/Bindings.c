#include "Bindings.h"

#include "ImportFortran.h"
#include "Inspect.h"
#include "ModuleOrder.h"
#include "Source.h"

#include <stdlib.h>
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
  Bindings *bindings = collection->bindings;
  bindings->items = checkMemory(
      realloc(bindings->items, (bindings->count + 1) * sizeof(Binding)));
  Binding *binding = &bindings->items[bindings->count++];
  *binding = (Binding){
      importEntity(&collection->importer, entity),
      formatIn(collection->importer.arena, "%.*s", SPELLED(entity->symbol)),
      entity->flags & FLANG_DEFINED};
  restoreName(collection, &binding->declaration.place);
  for (size_t i = 0; i < entity->numDummies; ++i)
    restoreName(collection,
                (Place *)&binding->declaration.type->members[i].place);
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

/// flang looks for a module in the current folder first, where a build may have
/// left one that is stale, or for another target. So this runs in our own.
static Request fromOwnFolder(const Request *request) {
  Request moved = *request;
  moved.sources = moved.flangOptions = (Arguments){0};
  for (size_t i = 0; i < request->sources.count + request->flangOptions.count;
       ++i) {
    size_t option = i - request->sources.count;
    bool isSource = i < request->sources.count;
    const char *word = isSource ? request->sources.items[i]
                                : request->flangOptions.items[option];
    bool isPath =
        isSource ||
        (option && !strcmp(request->flangOptions.items[option - 1], "-I"));
    char *kept = isPath ? absolutePath(word) : format("%s", word);
    addArgument(isSource ? &moved.sources : &moved.flangOptions, kept);
    free(kept);
  }
  char *here = absolutePath(".");
  addArguments(&moved.flangOptions, "-I", here, NULL);
  free(here);
  return moved;
}

static bool readInOrder(const Request *given, const Request *moved,
                        const char *triple, Collection *collection) {
  size_t *order = allocateIn(collection->importer.arena, moved->sources.count,
                             sizeof *order);
  bool isRead = orderByModules(moved, triple, order);
  for (size_t i = 0; isRead && i < moved->sources.count; ++i) {
    collection->given = given->sources.items[order[i]];
    collection->absolute = moved->sources.items[order[i]];
    isRead = compileSource(
        moved, collection->absolute, triple,
        (FlangReading){.visit = collectEntity, .userData = collection});
    forgetTypes(collection);
  }
  return isRead;
}

bool readBindings(const Request *request, const char *triple, Setting *setting,
                  Bindings *bindings) {
  Collection collection = {{&setting->arena, .importer = &setting->importer},
                           .bindings = bindings};
  Request moved = fromOwnFolder(request);
  const char *here = moved.flangOptions.items[moved.flangOptions.count - 1];
  bool isRead =
      (!chdir(request->folder) || fail("cannot enter '%s'", request->folder)) &&
      readInOrder(request, &moved, triple, &collection);
  if (chdir(here))
    isRead = fail("cannot return to '%s'", here);
  destroyArguments(&moved.sources);
  destroyArguments(&moved.flangOptions);
  return isRead;
}
