// Makes each allocation of the core and of the emitter fail in turn. The linker
// routes them here.
#ifdef FIRABI_HAS_EMITTER
#include "Emitted.h"
#else
#include "Check.h"
#endif

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void __real_free(void *memory);

static unsigned numAllocations, failing;
static int numLive;

static bool mayAllocate(void) { return ++numAllocations != failing; }

static void *counted(void *memory) {
  numLive += memory != NULL;
  return memory;
}

void *__wrap_malloc(size_t size) {
  return mayAllocate() ? counted(__real_malloc(size)) : NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
  return mayAllocate() ? counted(__real_calloc(count, size)) : NULL;
}

void *__wrap_realloc(void *memory, size_t size) {
  if (!mayAllocate())
    return NULL;
  numLive += !memory;
  return __real_realloc(memory, size);
}

void __wrap_free(void *memory) {
  numLive -= memory != NULL;
  __real_free(memory);
}
// NOLINTEND(bugprone-reserved-identifier)

static bool useCRecord(const FirabiTarget *target, FirabiTypeContext *types,
                       FirabiError *error) {
  const FirabiType *word = firabiTypeGetC(types, "int", error);
  FirabiField fields[] = {
      {word, .flags = FIRABI_FIELD_BITS, .width = 20},
      {firabiTypeGetC(types, "char", error), .flags = FIRABI_FIELD_FLEXIBLE}};
  const FirabiType *record = firabiTypeGetCRecord(
      types, &(FirabiRecord){.fields = fields, .numFields = 2}, error);
  const FirabiType *pair = firabiTypeGetComplex(types, 8, error);
  FirabiSignature signature = SIGNATURE(pair, record, pair, word);
  signature.flags = FIRABI_SIGNATURE_VARIADIC;
  signature.numNamed = 2;
  FirabiPlan *plan =
      record ? firabiPlanCreate(target, &signature, NULL, 0, error) : NULL;
  bool succeeded = plan;
#ifdef FIRABI_HAS_EMITTER
  Scene scene = openScene(target);
  succeeded = plan && emitForwarding(scene, target, &signature, plan,
                                     &(Choices){0}, error);
  closeScene(scene);
#endif
  firabiPlanDestroy(plan);
  return succeeded;
}

/// Goes through everything that allocates; a long record makes the plan and the
/// placement outgrow their first blocks on some targets.
static bool useEverything(const char *triple, FirabiError *error) {
  FirabiTarget *target = firabiTargetCreate(triple, NULL, NULL, error);
  FirabiTypeContext *types =
      target ? firabiTypeContextCreate(target, error) : NULL;
  const FirabiType *real = types ? firabiTypeGetReal(types, 4, error) : NULL;
  const FirabiType *vector =
      real ? firabiTypeGetVector(types, real, 4, error) : NULL;
  const FirabiType *array =
      vector ? firabiTypeGetArray(types, real, 100, error) : NULL;
  const FirabiType *record =
      array ? firabiTypeGetRecord(types, &array, 1, false, error) : NULL;
  FirabiPlan *plan =
      record ? firabiPlanCreate(target, &SIGNATURE(real, record, real, record),
                                NULL, 0, error)
             : NULL;
  FirabiPlacement *placement = plan ? firabiPlacementCreate(plan, error) : NULL;
  bool succeeded = placement && useCRecord(target, types, error);
  firabiPlacementDestroy(placement);
  firabiPlanDestroy(plan);
  firabiTypeContextDestroy(types);
  firabiTargetDestroy(target);
  return succeeded;
}

static void testPlanningInStorage(const char *triple) {
  failing = 0;
  FirabiTarget *target = firabiTargetCreate(triple, NULL, NULL, NULL);
  FirabiTypeContext *types = firabiTypeContextCreate(target, NULL);
  const FirabiType *z = firabiTypeGetComplex(types, 8, NULL);
  const FirabiType *record = RECORD(types, z, firabiTypeGetIndex(types));
  char storage[512 + 3 * 256];
  numAllocations = 0;
  FirabiPlan *plan = firabiPlanCreate(
      target, &SIGNATURE(z, record, z, firabiTypeGetBoxChar(types)), storage,
      sizeof storage, NULL);
  CHECK(plan && numAllocations == 0);
  firabiPlanDestroy(plan);
  firabiTypeContextDestroy(types);
  firabiTargetDestroy(target);
}

int main(void) {
  for (size_t i = 0; firabiGetKnownTriple(i); ++i) {
    for (failing = 1;; ++failing) {
      FirabiError error = {0};
      numAllocations = 0;
      bool succeeded = useEverything(firabiGetKnownTriple(i), &error);
      CHECK(numLive == 0);
      if (numAllocations < failing) {
        CHECK(succeeded && failing > 8);
        break;
      }
      CHECK(!succeeded && error.status == FIRABI_OUT_OF_MEMORY);
    }
    testPlanningInStorage(firabiGetKnownTriple(i));
  }
  return finish();
}
