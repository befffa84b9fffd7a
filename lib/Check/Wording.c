#include "Wording.h"

#include "Words.h"

#include <string.h>

const char *nounFor(const Matcher *matcher, const FirabiType *type) {
  if (isPointer(type) || type->standsForPointer)
    return "a pointer";
  if (!isScalar(type) && !isComplex(type))
    return isArray(type)    ? "an array"
           : isVector(type) ? "a vector"
           : type->isUnion  ? "a union"
                            : "a record";
  const char *sort = isComplex(type)                               ? "complex"
                     : type->llvm.scalar == FIRABI_SCALAR_X86_FP80 ? "x87 real"
                     : type->llvm.scalar == FIRABI_SCALAR_PPC_FP128
                         ? "pair of doubles"
                     : type->llvm.scalar == FIRABI_SCALAR_BFLOAT ? "bfloat"
                     : isReal(type)                              ? "real"
                     : type->kind == FIRABI_TYPE_LOGICAL         ? "logical"
                     : type->kind == FIRABI_TYPE_CHARACTER       ? "character"
                                                                 : "integer";
  return formatIn(matcher->task, "%s %u-byte %s", type->size == 8 ? "an" : "a",
                  (unsigned)type->size, sort);
}

/// The kind of iso_c_binding for an arithmetic type, without its "c_".
static const char *kindFor(const Matcher *matcher, const char *name) {
  if (startsWith(name, "unsigned "))
    name = strcmp(name, "unsigned char") ? name + strlen("unsigned ")
                                         : "signed char";
  else if (startsWith(name, "uint"))
    ++name;
  char *kind = formatIn(matcher->task, "%s",
                        strcmp(name, "__int128") ? name : "int128_t");
  for (char *blank = kind; (blank = strchr(blank, ' '));)
    *blank = '_';
  return kind;
}

const char *adviseType(const Matcher *matcher, const SourceType *type) {
  if (type->form == FORM_POINTER)
    return type->inner->form == FORM_FUNCTION ? "use type(c_funptr)"
                                              : "use type(c_ptr)";
  if (type->form != FORM_VALUE)
    return NULL;
  if (isArray(type->layout))
    return adviseType(matcher, type->inner);
  const char *name =
      (isComplex(type->layout) ? type->inner : type)->standardName;
  if (!name || startsWith(name, "wchar") || startsWith(name, "char1") ||
      startsWith(name, "char3"))
    return NULL;
  if (type->layout->kind == FIRABI_TYPE_LOGICAL)
    return "use logical(c_bool)";
  if (type->layout->kind == FIRABI_TYPE_CHARACTER)
    return "use character(kind=c_char)";
  const char *kind = kindFor(matcher, name);
  return isComplex(type->layout)
             ? formatIn(matcher->task, "use complex(c_%s_complex)", kind)
             : formatIn(matcher->task, "use %s(c_%s)",
                        isReal(type->layout) ? "real" : "integer", kind);
}
