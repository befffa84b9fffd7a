#include "Views.h"

#include "TargetSpec.h"

/// All that Fortran's kinds and a procedure's convention depend on.
static const char *describeKinds(Task *task, const char *triple) {
  FirabiTarget *target =
      checkIn(task, firabiTargetCreate(triple, NULL, NULL, NULL));
  const Layout *layout = &target->types.layout;
  const char *kinds =
      formatIn(task, "%u %u %u %u %u %u %u %u %u", layout->pointerSize,
               layout->longSize, layout->longDouble, layout->x87Size != 0,
               layout->fastSizes[0], layout->fastSizes[1], layout->fastSizes[2],
               layout->gccArrays, target->spec.hasX86Conventions);
  firabiTargetDestroy(target);
  return kinds;
}

static Words chooseTriples(Task *task, const char *first) {
  Words triples = {0};
  Words seen = {0};
  for (size_t i = 0; !i || firabiGetKnownTriple(i - 1); ++i) {
    const char *triple = i ? firabiGetKnownTriple(i - 1) : first;
    const char *kinds = describeKinds(task, triple);
    if (!hasWord(&seen, kinds))
      addWord(task, &triples, triple);
    addWord(task, &seen, kinds);
  }
  return triples;
}

/// Types may share a name, and are told apart by their lines.
static uintptr_t tagOf(const Binding *binding) {
  return binding->kind == BINDING_RECORD ? binding->declaration.place.line : 0;
}

/// A body is better than an interface, and a COMMON block than a shorter one.
static bool isBetter(const Binding *binding, const Binding *other) {
  const FirabiType *own = binding->declaration.type->layout;
  const FirabiType *theirs = other->declaration.type->layout;
  return binding->isDefined > other->isDefined ||
         (own && (!theirs || own->size > theirs->size));
}

const Binding *findInView(const View *view, const Binding *binding) {
  return mapGet(&view->bySymbol, binding->symbol, tagOf(binding));
}

static void indexView(View *view) {
  for (size_t i = 0; i < view->bindings.count; ++i) {
    const Binding *binding = &view->bindings.items[i];
    const Binding *other = findInView(view, binding);
    if ((binding->kind <= BINDING_VARIABLE ||
         binding->kind == BINDING_RECORD) &&
        (!other || isBetter(binding, other)))
      remember(&view->setting.task, &view->bySymbol, binding->symbol,
               tagOf(binding), binding);
  }
}

bool openViews(Task *task, const Compilers *compilers, const Project *project,
               const Words *triples, Views *views) {
  Words chosen = triples->count ? *triples
                                : chooseTriples(task, project->triple
                                                          ? project->triple
                                                          : FIRABI_HOST_TRIPLE);
  *views = (Views){allocateIn(task, chosen.count, sizeof(View)), 0};
  struct FileState *files =
      allocateIn(task, project->fortran.count, sizeof *files);
  for (size_t i = 0; i < chosen.count; ++i) {
    View *view = &views->items[i];
    if (!openSetting(task, compilers, chosen.items[i], (MlirModule){0},
                     &view->setting))
      return false;
    ++views->count;
    view->bindings.files = files;
    if (!readBindings(&view->setting, compilers, &project->fortran,
                      triples->count ? READ_ALL : READ_DIFFERENCES,
                      &view->bindings) ||
        (triples->count && view->bindings.rejected.count))
      return false;
    indexView(view);
  }
  // A file needs no header on a target that lacks its kinds.
  bool isWhole = true;
  for (size_t i = 0; i < project->fortran.count; ++i) {
    isWhole &= files[i].isRead || !files[i].isRejected;
    files[i].isRejected &= files[i].isRead;
  }
  if (!isWhole)
    readBindings(&views->items->setting, compilers, &project->fortran, READ_ALL,
                 &views->items->bindings);
  return isWhole;
}

void closeViews(Views *views) {
  for (size_t i = 0; i < views->count; ++i) {
    mapDestroy(&views->items[i].bySymbol);
    closeSetting(&views->items[i].setting);
  }
}
