#include "IntrinsicModules.h"

#include "TargetSpec.h"
#include "Tool.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/// Fortran 2018 18.2.2 gives these values to a kind that cannot be had.
enum {
  NO_SUCH_KIND = -1,
  NO_SUCH_C_INTEGER = -2,
  NO_SUCH_PRECISION_OR_RANGE = -3
};

/// A runtime library has binary128 only where that is C's long double. flang
/// gives every x86-64 the x87's format.
bool hasRealKind(const FirabiTarget *target, unsigned kind) {
  const Layout *layout = &target->types.layout;
  if (kind == 16)
    return layout->longDouble == FIRABI_SCALAR_FP128;
  return layout->longDouble == FIRABI_SCALAR_X86_FP80 ||
         (layout->x87Size && layout->hasInt128);
}

typedef struct Editor {
  const FirabiTarget *target;
  FirabiTypeContext *types;
  FILE *out;
  bool isOpenMP; ///< There, every 8-byte integer is as wide as a pointer.
} Editor;

static int realKindOfC(const Editor *editor, const char *name) {
  switch (firabiTypeGetScalar(firabiTypeGetC(editor->types, name, NULL))) {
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
static int kindOfC(const Editor *editor, const char *name) {
  if (startsWith(name, "long_double"))
    return realKindOfC(editor, "long double");
  if (startsWith(name, "float128"))
    return hasRealKind(editor->target, 16) ? 16 : NO_SUCH_PRECISION_OR_RANGE;
  if (strstr(name, "128_t"))
    return editor->target->types.layout.hasInt128 ? 16 : NO_SUCH_C_INTEGER;
  if (!strcmp(name, "unsigned_long"))
    name = "long";
  if (strcmp(name, "long") != 0 &&
      strcmp(name + strlen(name) - minOf(strlen(name), 2), "_t") != 0)
    return 0;
  const FirabiType *type = firabiTypeGetC(editor->types, name, NULL);
  return type ? (int)firabiTypeGetSize(type) : NO_SUCH_KIND;
}

/// The value of an integer constant of any intrinsic module; 0 if it stays.
static int valueOfConstant(const Editor *editor, const char *name) {
  bool hasQuad = hasRealKind(editor->target, 16);
  // 16.10.2.25: -2 where there is only a larger kind, -1 where there is none.
  int larger = hasQuad ? -2 : -1;
  if (!strcmp(name, "real80"))
    return hasRealKind(editor->target, 10) ? 10 : larger;
  if (!strcmp(name, "real64x2"))
    return larger;
  if (!strcmp(name, "real128"))
    return hasQuad ? 16 : larger;
  return startsWith(name, "c_") ? kindOfC(editor, name + 2) : 0;
}

/// Writes `text` with each of `count` words replaced by its partner.
static void writeReplacing(FILE *out, const char *text,
                           const char *const (*words)[2], size_t count) {
  while (*text) {
    size_t i = 0;
    while (i < count && !startsWith(text, words[i][0]))
      ++i;
    if (i < count)
      fputs(words[i][1], out);
    else
      fputc(*text, out);
    text += i < count ? strlen(words[i][0]) : 1;
  }
}

static bool editConstant(const Editor *editor, const char *statement) {
  static const char start[] = "integer(4),parameter::";
  if (!startsWith(statement, start))
    return false;
  const char *rest = statement + sizeof start - 1;
  char *name = format("%.*s", (int)strcspn(rest, "=("), rest);
  bool isList = !strcmp(name, "__builtin_real_kinds");
  int value = valueOfConstant(editor, name);
  if (isList)
    fprintf(editor->out, "%s%s(1_8:*)=[INTEGER(4)::2_4,3_4,4_4,8_4%s%s]\n",
            start, name, hasRealKind(editor->target, 10) ? ",10_4" : "",
            hasRealKind(editor->target, 16) ? ",16_4" : "");
  else if (value)
    fprintf(editor->out, "%s%s=%d_4\n", start, name, value);
  free(name);
  return isList || value;
}

/// `unit` is a statement, or a whole interface block of one procedure.
static void editUnit(const Editor *editor, const char *unit) {
  static const char *const toQuad[][2] = {{"_a10", "_a16"},
                                          {"real(10)", "real(16)"}};
  static const char *const toNarrow[][2] = {
      {"integer(8),private::__address", "integer(4),private::__address"},
      {"__address=0_8", "__address=0_4"}};
  static const char *const toNarrowHandles[][2] = {{"integer(8)", "integer(4)"},
                                                   {"_kind=8_4", "_kind=4_4"}};
  bool isNarrow = firabiTargetGetPointerSize(editor->target) == 4;
  if (startsWith(unit, "!need$")) {
    // It has the checksum of a module that this one uses, which may change.
    if (!isNarrow && strstr(unit, " __fortran_"))
      fputs(unit, editor->out);
  } else if (strstr(unit, "ieee_") && strstr(unit, "_a10")) {
    if (hasRealKind(editor->target, 10))
      fputs(unit, editor->out);
    if (hasRealKind(editor->target, 16))
      writeReplacing(editor->out, unit, toQuad, COUNT_OF(toQuad));
  } else if (editor->isOpenMP && isNarrow) {
    writeReplacing(editor->out, unit, toNarrowHandles,
                   COUNT_OF(toNarrowHandles));
  } else if (!editConstant(editor, unit)) {
    writeReplacing(editor->out, unit, toNarrow,
                   isNarrow ? COUNT_OF(toNarrow) : 0);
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

char *editIntrinsicModule(const char *text, const void *target) {
  static const char heading[] = "\xef\xbb\xbf!mod$ v1 sum:";
  if (!startsWith(text, heading))
    return NULL;
  Text body = {0};
  Editor editor = {target, checkMemory(firabiTypeContextCreate(target, NULL)),
                   checkMemory(open_memstream(&body.data, &body.length)),
                   strstr(text, "\nmodule omp_lib")};
  for (text += lengthOfUnit(text); *text;) {
    char *unit = checkMemory(strndup(text, lengthOfUnit(text)));
    editUnit(&editor, unit);
    text += strlen(unit);
    free(unit);
  }
  fclose(editor.out);
  firabiTypeContextDestroy(editor.types);
  char *edited = format("%s%016" PRIx64 "\n%s", heading,
                        checksumOf(checkMemory(body.data)), body.data);
  free(body.data);
  return edited;
}

char *correctHostModule(const char *text, const void *target) {
  static const char *const names[] = {"int_fast16_t", "int_fast32_t",
                                      "uint_fast16_t", "uint_fast32_t"};
  if (!strstr(text, "\nmodule iso_c_binding\n"))
    return NULL;
  FirabiTypeContext *types = checkMemory(firabiTypeContextCreate(target, NULL));
  char *corrected = checkMemory(strdup(text));
  for (size_t i = 0; i < COUNT_OF(names); ++i) {
    const FirabiType *type = firabiTypeGetC(types, names[i], NULL);
    char *start = format("::c_%s=", names[i]);
    char *found = strstr(corrected, start);
    if (found && type)
      found[strlen(start)] = (char)('0' + firabiTypeGetSize(type));
    free(start);
  }
  firabiTypeContextDestroy(types);
  return corrected;
}
