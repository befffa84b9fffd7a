// flang has intrinsic modules only for its host. A target's are made from those
// as flang reads them. Users' module files hold the checksums of the results,
// so what an edit writes must never change.
#include "Files.h"
#include "ModuleText.h"
#include "Repairs.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/// Fortran 2018 18.2.2 gives these values to a kind that cannot be had.
enum {
  NO_SUCH_KIND = -1,
  NO_SUCH_C_INTEGER = -2,
  NO_SUCH_PRECISION_OR_RANGE = -3
};

typedef struct Copier {
  Task *task;
  const FirabiTarget *target;
  FirabiTypeContext *types;
  FILE *out;
  Words matched; ///< The constants that were given a value, and the words that
                 ///< were replaced.
  bool isOpenMP; ///< There, every 8-byte integer is as wide as a pointer.
} Copier;

static int realKindOfC(const Copier *copier, const char *name) {
  switch (firabiTypeGetScalar(firabiTypeGetC(copier->types, name, NULL))) {
  case FIRABI_SCALAR_DOUBLE:
    return 8;
  case FIRABI_SCALAR_X86_FP80:
    return 10;
  case FIRABI_SCALAR_FP128:
    return 16;
  default:
    return NO_SUCH_PRECISION_OR_RANGE;
  }
}

/// The value of the constant c_NAME of iso_c_binding; 0 if it is the host's.
static int kindOfC(const Copier *copier, const char *name) {
  if (startsWith(name, "long_double"))
    return realKindOfC(copier, "long double");
  if (startsWith(name, "float128"))
    return hasRealKind(copier->target, 16) ? 16 : NO_SUCH_PRECISION_OR_RANGE;
  if (strstr(name, "128_t"))
    return copier->target->types.layout.hasInt128 ? 16 : NO_SUCH_C_INTEGER;
  if (!strcmp(name, "unsigned_long"))
    name = "long";
  if (strcmp(name, "long") != 0 &&
      strcmp(name + strlen(name) - minOf(strlen(name), 2), "_t") != 0)
    return 0;
  const FirabiType *type = firabiTypeGetC(copier->types, name, NULL);
  return type ? (int)firabiTypeGetSize(type) : NO_SUCH_KIND;
}

/// The value of an integer constant of any intrinsic module; 0 if it stays.
static int valueOfConstant(const Copier *copier, const char *name) {
  bool hasQuad = hasRealKind(copier->target, 16);
  // 16.10.2.25: -2 where there is only a larger kind, -1 where there is none.
  int larger = hasQuad ? -2 : -1;
  if (!strcmp(name, "real80"))
    return hasRealKind(copier->target, 10) ? 10 : larger;
  if (!strcmp(name, "real64x2"))
    return larger;
  if (!strcmp(name, "real128"))
    return hasQuad ? 16 : larger;
  return startsWith(name, "c_") ? kindOfC(copier, name + 2) : 0;
}

/// Writes `text` with each of `count` words replaced by its partner.
static void writeReplacing(Copier *copier, const char *text,
                           const char *const (*words)[2], size_t count) {
  while (*text) {
    size_t i = 0;
    while (i < count && !startsWith(text, words[i][0]))
      ++i;
    if (i < count) {
      fputs(words[i][1], copier->out);
      addWord(copier->task, &copier->matched, words[i][0]);
    } else {
      fputc(*text, copier->out);
    }
    text += i < count ? strlen(words[i][0]) : 1;
  }
}

static bool editConstant(Copier *copier, const char *statement) {
  static const char start[] = INTEGER_CONSTANT;
  if (!startsWith(statement, start))
    return false;
  const char *rest = statement + sizeof start - 1;
  const char *name =
      formatIn(copier->task, "%.*s", (int)strcspn(rest, "=("), rest);
  bool isList = !strcmp(name, "__builtin_real_kinds");
  int value = valueOfConstant(copier, name);
  if (isList)
    fprintf(copier->out, "%s%s(1_8:*)=[INTEGER(4)::2_4,3_4,4_4,8_4%s%s]\n",
            start, name, hasRealKind(copier->target, 10) ? ",10_4" : "",
            hasRealKind(copier->target, 16) ? ",16_4" : "");
  else if (value)
    fprintf(copier->out, "%s%s=%d_4\n", start, name, value);
  if (isList || value)
    addWord(copier->task, &copier->matched, name);
  return isList || value;
}

/// `unit` is a statement, or a whole interface block of one procedure.
static void editUnit(Copier *copier, const char *unit) {
  static const char *const toQuad[][2] = {{"_a10", "_a16"},
                                          {"real(10)", "real(16)"}};
  static const char *const toNarrow[][2] = {
      {"integer(8),private::__address", "integer(4),private::__address"},
      {"__address=0_8", "__address=0_4"}};
  static const char *const toNarrowHandles[][2] = {{"integer(8)", "integer(4)"},
                                                   {"_kind=8_4", "_kind=4_4"}};
  bool isNarrow = firabiTargetGetPointerSize(copier->target) == 4;
  if (startsWith(unit, "!need$")) {
    // It has the checksum of a module that this one uses, which may change.
    if (!isNarrow && strstr(unit, " __fortran_"))
      fputs(unit, copier->out);
  } else if (strstr(unit, "ieee_") && strstr(unit, "_a10")) {
    addWord(copier->task, &copier->matched, "_a10");
    if (hasRealKind(copier->target, 10))
      fputs(unit, copier->out);
    if (hasRealKind(copier->target, 16))
      writeReplacing(copier, unit, toQuad, COUNT_OF(toQuad));
  } else if (copier->isOpenMP && isNarrow) {
    writeReplacing(copier, unit, toNarrowHandles, COUNT_OF(toNarrowHandles));
  } else if (!editConstant(copier, unit)) {
    writeReplacing(copier, unit, toNarrow, isNarrow ? COUNT_OF(toNarrow) : 0);
  }
}

static size_t lengthOfUnit(const char *text) {
  static const char last[] = "\nend interface\n";
  const char *end = startsWith(text, "interface\n") ? strstr(text, last) : NULL;
  if (end)
    return (size_t)(end - text) + sizeof last - 1;
  size_t length = strcspn(text, "\n");
  return length + (text[length] == '\n');
}

/// 64-bit FNV-1a.
static uint64_t checksumOf(const char *text) {
  uint64_t hash = UINT64_C(0xcbf29ce484222325);
  for (; *text; ++text)
    hash = (hash ^ (unsigned char)*text) * UINT64_C(0x100000001b3);
  return hash;
}

/// The first of the edits that a module needs and did not get; or NULL.
static const char *findMissing(const Copier *copier, const char *path) {
  static const struct {
    const char *module, *words[20];
    bool isForNarrow; ///< Only where a pointer has 32 bits.
  } needs[] = {
      {"iso_c_binding",
       {"c_long", "c_unsigned_long", "c_size_t", "c_intptr_t", "c_ptrdiff_t",
        "c_intmax_t", "c_uintmax_t", "c_int128_t", "c_int_fast8_t",
        "c_int_fast16_t", "c_int_fast32_t", "c_uint_fast8_t", "c_uint_fast16_t",
        "c_uint_fast32_t", "c_long_double", "c_long_double_complex",
        "c_float128", "c_float128_complex"},
       false},
      {"iso_fortran_env_impl",
       {"real80", "real64x2", "real128", "__builtin_real_kinds"},
       false},
      {"ieee_arithmetic", {"_a10"}, false},
      {"__fortran_builtins",
       {"integer(8),private::__address", "__address=0_8"},
       true},
      {"omp_lib_kinds", {"_kind=8_4"}, true},
      {"omp_lib", {"integer(8)"}, true}};
  bool isNarrow = firabiTargetGetPointerSize(copier->target) == 4;
  for (size_t i = 0; i < COUNT_OF(needs); ++i)
    if (isFileOf(path, needs[i].module) && (isNarrow || !needs[i].isForNarrow))
      for (const char *const *word = needs[i].words; *word; ++word)
        if (!findOption(&copier->matched, *word))
          return *word;
  return NULL;
}

static const char *editModule(const char *path, const char *text,
                              void *userData) {
  Repairer *repairer = userData;
  Task *task = repairer->task;
  if (!startsWith(text, MODULE_HEADING))
    return failToFind(repairer, path, "its first line");
  Text body = {0};
  Copier copier = {task, repairer->target, repairer->types,
                   checkIn(task, open_memstream(&body.data, &body.length)),
                   .isOpenMP = strstr(text, "\nmodule omp_lib")};
  addWord(task, &copier.matched,
          path); // findOption passes over the first word.
  for (text += lengthOfUnit(text); *text; text += lengthOfUnit(text))
    editUnit(&copier, formatIn(task, "%.*s", (int)lengthOfUnit(text), text));
  fclose(copier.out);
  const char *edited =
      formatIn(task, MODULE_HEADING "%016" PRIx64 "\n%s",
               checksumOf(checkIn(task, body.data)), body.data);
  free(body.data);
  const char *missing = findMissing(&copier, path);
  return missing ? failToFind(repairer, path, formatIn(task, "'%s'", missing))
                 : edited;
}

void editIntrinsicModules(Repairer *repairer) {
  repairer->hooks.editModule = editModule;
}
