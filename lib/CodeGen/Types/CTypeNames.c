// C's arithmetic types and its va_list, by name.
#include "BuiltinTypes.h"
#include "MakeRecord.h"
#include "TypeContext.h"

#include <string.h>

/// How often a name has each of C's keywords, which may come in any order.
typedef enum Keyword {
  SIGNED,
  UNSIGNED,
  CHAR,
  SHORT,
  INT,
  LONG,
  INT128,
  FLOAT,
  DOUBLE,
  HALF,
  BFLOAT,
  QUAD,
  FLOAT128,
  COMPLEX,
  NUM_KEYWORDS
} Keyword;

static const char blanks[] = " \t\r\n";

static bool isWord(const char *text, size_t length, const char *word) {
  return strlen(word) == length && !strncmp(text, word, length);
}

static bool countKeywords(const char *name, unsigned *counts) {
  static const char *const keywords[] = {
      "signed", "unsigned",   "char",      "short",    "int",
      "long",   "__int128",   "float",     "double",   "_Float16",
      "__bf16", "__float128", "_Float128", "_Complex", "complex"};
  while (*(name += strspn(name, blanks))) {
    size_t length = strcspn(name, blanks);
    size_t i = 0;
    while (i < COUNT_OF(keywords) && !isWord(name, length, keywords[i]))
      ++i;
    if (i == COUNT_OF(keywords) ||
        ++counts[minOf(i, COMPLEX)] > (i == LONG ? 2U : 1U))
      return false;
    name += length;
  }
  return true;
}

static const FirabiType *failUnknown(const char *name, FirabiError *error) {
  return abiFail(error, FIRABI_INVALID,
                 "'%.100s' is not one of C's arithmetic types", name);
}

static const FirabiType *integerOfSize(FirabiTypeContext *context,
                                       const char *name, unsigned size,
                                       bool isSigned, FirabiError *error) {
  const TypeSystem *system = abiGetTypeSystem(context);
  if (!size)
    return abiFail(error, FIRABI_UNSUPPORTED,
                   "the C library of %s decides the size of %.100s, and firabi "
                   "does not know it",
                   system->triple, name);
  if (size == 16 && !system->layout.hasInt128)
    return abiFail(error, FIRABI_UNSUPPORTED, "C on %s has no __int128",
                   system->triple);
  return firabiTypeGetInteger(context, 8 * size, isSigned, error);
}

static const FirabiType *fromKeywords(FirabiTypeContext *context,
                                      const char *name, const unsigned *n,
                                      FirabiError *error) {
  const Layout *layout = &abiGetTypeSystem(context)->layout;
  unsigned signs = n[SIGNED] + n[UNSIGNED];
  unsigned sizes = n[CHAR] + n[SHORT] + n[INT128] + (n[LONG] != 0);
  unsigned reals =
      n[FLOAT] + n[DOUBLE] + n[HALF] + n[BFLOAT] + n[QUAD] + n[FLOAT128];
  if (reals == 1 && !signs && !n[INT] && sizes == n[LONG] &&
      n[LONG] <= n[DOUBLE]) {
    FirabiScalar format = n[FLOAT]    ? FIRABI_SCALAR_FLOAT
                          : n[LONG]   ? (FirabiScalar)layout->longDouble
                          : n[DOUBLE] ? FIRABI_SCALAR_DOUBLE
                          : n[HALF]   ? FIRABI_SCALAR_HALF
                          : n[BFLOAT] ? FIRABI_SCALAR_BFLOAT
                                      : FIRABI_SCALAR_FP128;
    if (n[LONG] && !n[COMPLEX] && format == FIRABI_SCALAR_DOUBLE)
      return &abiGetTypeSystem(context)->builtins.shortLongDouble.type;
    return (n[COMPLEX] ? abiGetComplex : abiGetReal)(context, format, error);
  }
  if (reals || n[COMPLEX] || signs > 1 || sizes > 1 ||
      n[INT] + n[CHAR] + n[INT128] > 1 || !(signs + sizes + n[INT]))
    return failUnknown(name, error);
  if (n[CHAR] && !signs)
    return firabiTypeGetCharacter(context, 1, error);
  unsigned size = n[CHAR]        ? 1
                  : n[SHORT]     ? 2
                  : n[INT128]    ? 16
                  : n[LONG] == 2 ? 8
                  : n[LONG]      ? layout->longSize
                                 : 4;
  return integerOfSize(context, name, size, !n[UNSIGNED], error);
}

static const FirabiType *fromTypedef(FirabiTypeContext *context,
                                     const char *name, FirabiError *error) {
  const Layout *layout = &abiGetTypeSystem(context)->layout;
  const char *word = name + strspn(name, blanks);
  size_t length = strcspn(word, blanks);
  if (word[length + strspn(word + length, blanks)])
    return failUnknown(name, error);
  if (isWord(word, length, "_Bool") || isWord(word, length, "bool"))
    return firabiTypeGetLogical(context, 1, error);
  if (isWord(word, length, "va_list"))
    return abiGetVaList(context, error);
  // Those that start with "int" have an unsigned twin that starts with "uint".
  const struct {
    const char *name;
    unsigned size;
    bool isSigned;
  } known[] = {{"size_t", layout->pointerSize, false},
               {"ptrdiff_t", layout->pointerSize, true},
               {"wchar_t", layout->wcharSize, !layout->unsignedWChar},
               {"char16_t", 2, false},
               {"char32_t", 4, false},
               {"intptr_t", layout->pointerSize, true},
               {"intmax_t", 8, true},
               {"int8_t", 1, true},
               {"int16_t", 2, true},
               {"int32_t", 4, true},
               {"int64_t", 8, true},
               {"int_least8_t", 1, true},
               {"int_least16_t", 2, true},
               {"int_least32_t", 4, true},
               {"int_least64_t", 8, true},
               {"int_fast8_t", layout->fastSizes[0], true},
               {"int_fast16_t", layout->fastSizes[1], true},
               {"int_fast32_t", layout->fastSizes[2], true},
               {"int_fast64_t", 8, true}};
  bool isTwin = !strncmp(word, "uint", 4);
  for (size_t i = 0; i < COUNT_OF(known); ++i)
    if (isWord(word + isTwin, length - isTwin, known[i].name))
      return integerOfSize(context, name, known[i].size,
                           known[i].isSigned && !isTwin, error);
  return failUnknown(name, error);
}

const FirabiType *firabiTypeGetC(FirabiTypeContext *context, const char *name,
                                 FirabiError *error) {
  if (!hasContext(context, error))
    return NULL;
  if (!name)
    return abiFail(error, FIRABI_INVALID, "the name of the type is NULL");
  unsigned counts[NUM_KEYWORDS] = {0};
  return countKeywords(name, counts)
             ? fromKeywords(context, name, counts, error)
             : fromTypedef(context, name, error);
}
