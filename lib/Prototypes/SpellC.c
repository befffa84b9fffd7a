#include "SpellC.h"

#include "ClangAST.h"

#include <string.h>

bool isFreeName(const char *name) {
  // Compilers or C's own headers make macros of these.
  static const char macros[] =
      " complex errno far i386 imaginary linux mips near "
      "noreturn sparc stderr stdin stdout sun unix ";
  size_t length = strlen(name);
  for (const char *at = macros; length && (at = strstr(at, name)); ++at)
    if (at[-1] == ' ' && at[length] == ' ')
      return false;
  return !clangIsKeyword(name) && !strpbrk(name, "$@./");
}

/// A parameter or a field must not hide a type that a later one uses.
static const char *freeName(Speller *speller, const char *name) {
  size_t length = strlen(name);
  bool isType = length > 2 && !strcmp(name + length - 2, "_t") &&
                firabiTypeGetC(speller->views->items->setting.importer.context,
                               name, NULL);
  char *own = formatIn(speller->task, "%s%s", name,
                       isFreeName(name) && !isType ? "" : "_");
  for (char *odd = own; (odd = strpbrk(odd, "$@./"));)
    *odd = '_';
  return own;
}

static const char *refuse(Speller *speller, const char *fault) {
  speller->fault = speller->fault ? speller->fault : fault;
  return "";
}

static const SourceType *firstOf(const Speller *speller, Column types) {
  for (size_t i = 0; i < speller->views->count; ++i)
    if (types[i])
      return types[i];
  return NULL;
}

enum { INNER = -1 };

static Column partOf(Speller *speller, Column types, ptrdiff_t member) {
  size_t count = speller->views->count;
  const SourceType **parts = (const SourceType **)allocateIn(
      speller->task, count, sizeof(SourceType *));
  for (size_t i = 0; i < count; ++i)
    if (types[i])
      parts[i] =
          member == INNER ? types[i]->inner : types[i]->members[member].type;
  return parts;
}

static bool hasSameShape(const SourceType *a, const SourceType *b) {
  return a->form == b->form && a->numMembers == b->numMembers &&
         !a->inner == !b->inner && !a->fault == !b->fault &&
         (!a->layout || (a->layout->kind == b->layout->kind &&
                         a->layout->numMembers == b->layout->numMembers));
}

typedef struct Candidate {
  const char *name;
  const char
      *kind;     ///< How its kind ends in iso_c_binding; NULL if as its name.
  unsigned size; ///< Unless the target says; then 0.
  FirabiScalar format;
  unsigned need;
} Candidate;

/// Of those that fit on every target, the first is the plainest.
static const Candidate integers[] = {
    {.name = "int"},
    {.name = "int8_t"},
    {.name = "int16_t"},
    {.name = "int64_t"},
    {.name = "long"},
    {.name = "intptr_t"},
    {.name = "int_fast8_t"},
    {.name = "int_fast16_t"},
    {.name = "int_fast32_t"},
    {.name = "int_fast64_t"},
    {.name = "int32_t"},
    {.name = "short"},
    {.name = "size_t"},
    {.name = "ptrdiff_t"},
    {.name = "intmax_t"},
    {.name = "int_least8_t"},
    {.name = "int_least16_t"},
    {.name = "int_least32_t"},
    {.name = "int_least64_t"},
    {"long long", .kind = "long_long"},
    {"signed char", .kind = "signed_char"},
    {"firabi_int128", .size = 16, .need = NEED_INT128},
    {0}};
static const Candidate naturals[] = {
    {.name = "unsigned"},
    {.name = "uint8_t"},
    {.name = "uint16_t"},
    {.name = "uint64_t"},
    {"unsigned long", .kind = "unsigned_long"},
    {.name = "uintptr_t"},
    {.name = "uint_fast8_t"},
    {.name = "uint_fast16_t"},
    {.name = "uint_fast32_t"},
    {.name = "uint32_t"},
    {"firabi_uint128", .size = 16, .need = NEED_INT128},
    {0}};
static const Candidate reals[] = {
    {.name = "float"},
    {.name = "double"},
    {"long double", .kind = "long_double"},
    {"firabi_real16", .size = 16, FIRABI_SCALAR_FP128, NEED_QUAD},
    {"long double", .size = 10, FIRABI_SCALAR_X86_FP80, NEED_X87},
    {"_Float16", .size = 2, FIRABI_SCALAR_HALF, NEED_HALF},
    {"__bf16", .size = 2, FIRABI_SCALAR_BFLOAT, NEED_BFLOAT},
    {0}};

/// A target on which C has no such type, or none that Fortran knows, has no
/// say.
static bool fits(const Speller *speller, Column types,
                 const Candidate *candidate) {
  size_t numFitting = 0;
  for (size_t i = 0; i < speller->views->count; ++i) {
    const FirabiType *own = types[i] ? types[i]->layout : NULL;
    const FirabiType *c =
        own && !candidate->size
            ? firabiTypeGetC(speller->views->items[i].setting.importer.context,
                             candidate->name, NULL)
            : NULL;
    if (!own || (!c && !candidate->size))
      continue;
    if (isReal(own)
            ? own->llvm.scalar != (c ? c->llvm.scalar : candidate->format)
            : own->size != (c ? c->size : candidate->size))
      return false;
    ++numFitting;
  }
  return numFitting;
}

/// Whether the statement names a kind such as c_size_t, or a copy of one.
static bool isWritten(const char *statement, const Candidate *candidate) {
  const char *kind = candidate->kind ? candidate->kind : candidate->name;
  size_t length = strlen(kind);
  for (const char *at = statement; at && (at = strstr(at, kind)); ++at)
    if (at > statement && at[-1] == '_' && strchr(") ", at[length]))
      return true;
  return false;
}

/// Kinds are numbers by now, so the type is the one that has their sizes on all
/// targets. Of several, it is the one that the source hints at.
static const char *chooseScalar(Speller *speller, Column types,
                                const Candidate *candidates) {
  const SourceType *first = firstOf(speller, types);
  const char *hint = speller->ignoresHints ? NULL : first->statement;
  const Candidate *chosen = NULL;
  for (const Candidate *each = candidates; each->name; ++each)
    if ((!chosen || isWritten(hint, each)) && fits(speller, types, each))
      chosen = each;
  // A kind that is long double's wherever it compiles may still be the x87's.
  if (chosen && chosen->kind && isReal(first->layout) &&
      !isWritten(hint, chosen))
    for (const Candidate *each = chosen + 1; each->name; ++each)
      if (fits(speller, types, each))
        chosen = each;
  if (!chosen)
    return refuse(speller, "no one C type has its kind on all targets");
  speller->needs |= chosen->need;
  return chosen->name;
}

static const char *spellComplex(Speller *speller, Column types) {
  const char *part =
      chooseScalar(speller, partOf(speller, types, INNER), reals);
  speller->needs |= NEED_COMPLEX;
  return formatIn(speller->task, "firabi_%s_complex",
                  !strcmp(part, "long double") ? "long_double"
                  : !strcmp(part, "_Float16")  ? "real2"
                  : startsWith(part, "firabi") ? part + strlen("firabi_")
                  : *part == '_'
                      ? refuse(speller, "C has no complex of its kind")
                      : part);
}

static const char *spellScalar(Speller *speller, Column types) {
  const FirabiType *layout = firstOf(speller, types)->layout;
  if (isComplex(layout))
    return spellComplex(speller, types);
  if (layout->size == 1 && layout->kind != FIRABI_TYPE_INTEGER)
    return layout->kind == FIRABI_TYPE_LOGICAL ? "bool" : "char";
  if (layout->llvm.bits == 1)
    return "bool";
  bool isNatural = layout->kind != FIRABI_TYPE_LOGICAL && !layout->isSigned;
  return chooseScalar(speller, types,
                      isReal(layout) ? reals
                      : isNatural    ? naturals
                                     : integers);
}

static const char *spellFields(Speller *speller, Column types) {
  const SourceType *first = firstOf(speller, types);
  Words lines = {0};
  for (size_t i = 0; i < first->numMembers; ++i)
    addWords(speller->task, &lines, "  ",
             spellC(speller, partOf(speller, types, (ptrdiff_t)i),
                    freeName(speller, first->members[i].name)),
             ";\n", NULL);
  return first->numMembers ? formatIn(speller->task, "{\n%s}",
                                      joinWords(speller->task, &lines, ""))
                           : refuse(speller, "C has no empty struct");
}

/// Each file that uses a type has a copy of it, so structs are told by their
/// text. A copy from a module file has lost the names of its kinds.
static size_t findStruct(Speller *speller, Column types) {
  Task *task = speller->task;
  Struct wanted = {
      .name = internName(speller->compilers,
                         freeName(speller, firstOf(speller, types)->name))};
  bool ignoredHints = speller->ignoresHints;
  unsigned needs = speller->needs;
  speller->ignoresHints = true;
  const char *key =
      internName(speller->compilers, formatIn(task, "%s%s", wanted.name,
                                              spellFields(speller, types)));
  speller->ignoresHints = false;
  speller->needs = 0;
  wanted.body = speller->fault ? "" : spellFields(speller, types);
  wanted.needs = speller->needs;
  speller->ignoresHints = ignoredHints;
  speller->needs = needs;
  if (speller->fault)
    return 0;
  size_t *number = mapGet(&speller->spelled, key, 0);
  if (number)
    return *number;
  size_t *count = mapGet(&speller->namesakes, wanted.name, 0);
  if (count)
    remember(task, &speller->clashing, wanted.name, 0, count);
  else
    remember(task, &speller->namesakes, wanted.name, 0,
             count = allocateIn(task, 1, sizeof *count));
  ++*count;
  wanted.tag = mapGet(&speller->clashing, wanted.name, 0)
                   ? formatIn(task, "%s_%zu", wanted.name, *count)
                   : wanted.name;
  number = allocateIn(task, 1, sizeof *number);
  *number = speller->structs.count;
  APPEND(task, &speller->structs, wanted);
  remember(task, &speller->spelled, key, 0, number);
  return *number;
}

static const char *spellRecord(Speller *speller, Column types) {
  Task *task = speller->task;
  const SourceType *first = firstOf(speller, types);
  if (!first->name)
    return formatIn(task, "struct %s", spellFields(speller, types));
  size_t *number = mapGet(&speller->spelled, first->members, 0);
  if (!number) {
    number = allocateIn(task, 1, sizeof *number);
    *number = findStruct(speller, types);
    if (speller->fault)
      return "";
    remember(task, &speller->spelled, first->members, 0, number);
  }
  speller->needs |= speller->structs.items[*number].needs;
  return formatIn(task, "struct %s", speller->structs.items[*number].tag);
}

static const char *nameOfParameter(Speller *speller, const SourceType *function,
                                   size_t index) {
  static const char *const forms[] = {[FIRABI_PURPOSE_ADDRESS] = "",
                                      [FIRABI_PURPOSE_VALUE] = "",
                                      [FIRABI_PURPOSE_LENGTH] = "_len",
                                      [FIRABI_PURPOSE_PRESENCE] = "_present",
                                      [FIRABI_PURPOSE_RESULT_ADDRESS] = "",
                                      [FIRABI_PURPOSE_RESULT_LENGTH] = "_len"};
  const Declaration *own = &function->members[index];
  const char *name =
      freeName(speller, formatIn(speller->task, "%s%s",
                                 own->number ? own->name : "result",
                                 forms[own->purpose]));
  // Fortran's own names are all different.
  for (size_t i = 0; strcmp(name, own->name) != 0 && i < function->numMembers;
       ++i)
    if (!strcmp(name, function->members[i].name))
      return formatIn(speller->task, "%s_%zu_", name, index + 1);
  return name;
}

static const char *conventionOf(Speller *speller, Column types) {
  for (size_t i = 0; i < speller->views->count; ++i)
    if (types[i] && types[i]->convention) {
      speller->needs |= NEED_CONVENTIONS;
      return types[i]->convention == FIRABI_CC_STDCALL ? "FIRABI_STDCALL "
                                                       : "FIRABI_FASTCALL ";
    }
  return "";
}

static const char *spellFunction(Speller *speller, Column types,
                                 const char *name) {
  Task *task = speller->task;
  const SourceType *first = firstOf(speller, types);
  Words parameters = {0};
  for (size_t i = 0; i < first->numMembers; ++i)
    if (first->members[i].type->layout &&
        isArray(first->members[i].type->layout))
      refuse(speller, "C cannot pass a string by value");
    else
      addWord(task, &parameters,
              spellC(speller, partOf(speller, types, (ptrdiff_t)i),
                     nameOfParameter(speller, first, i)));
  name =
      formatIn(task, *name == '*' ? "(%s%s)(%s)" : "%s%s(%s)",
               conventionOf(speller, types), name,
               parameters.count ? joinWords(task, &parameters, ", ") : "void");
  return first->inner ? spellC(speller, partOf(speller, types, INNER), name)
                      : formatIn(task, "void %s", name);
}

/// What C cannot describe it can still point to.
static const char *spellPointer(Speller *speller, Column types,
                                const char *name) {
  Task *task = speller->task;
  const SourceType *first = firstOf(speller, types);
  const SourceType *inner = first->inner;
  Column referents = partOf(speller, types, INNER);
  bool isOutermost = first->isConst && inner->form != FORM_POINTER;
  name = formatIn(task, first->isConst && !isOutermost ? "const *%s" : "*%s",
                  name);
  const char *text = NULL;
  if (inner->form == FORM_FUNCTION && (inner->fault || !inner->hasPrototype))
    text = formatIn(task, "void (%s)(void)", name);
  else if (inner->form == FORM_UNKNOWN ||
           (inner->layout && isRecord(inner->layout) && !inner->numMembers))
    text = formatIn(task, "void %s", name);
  else
    text = spellC(speller, referents, name);
  return isOutermost ? formatIn(task, "const %s", text) : text;
}

const char *spellC(Speller *speller, Column types, const char *name) {
  Task *task = speller->task;
  const SourceType *first = firstOf(speller, types);
  for (size_t i = 0; i < speller->views->count; ++i)
    if (types[i] && !hasSameShape(first, types[i]))
      return refuse(speller,
                    "it differs between targets; choose them with --target");
  if (first->fault)
    return refuse(
        speller, formatIn(task, "%s %s",
                          first->form == FORM_FUNCTION ? "it" : first->spelling,
                          first->fault));
  if (first->form == FORM_POINTER)
    return spellPointer(speller, types, name);
  if (first->form == FORM_FUNCTION)
    return first->hasPrototype ? spellFunction(speller, types, name)
                               : refuse(speller, "it has no interface");
  if (first->form == FORM_VALUE && isArray(first->layout))
    return first->layout->numMembers
               ? spellC(speller, partOf(speller, types, INNER),
                        formatIn(task, "%s[%llu]", name,
                                 (unsigned long long)first->layout->numMembers))
               : refuse(speller, "C has no empty array");
  speller->needs |= (first->form == FORM_DESCRIPTOR ? NEED_DESCRIPTOR : 0U) |
                    (first->isStringResult ? NEED_STRING_RESULT : 0U);
  return formatIn(task, "%s%s%s",
                  first->form == FORM_ANY          ? "void"
                  : first->form == FORM_DESCRIPTOR ? "struct CFI_cdesc_t"
                  : first->isStringResult          ? "firabi_string_result"
                  : isRecord(first->layout) ? spellRecord(speller, types)
                                            : spellScalar(speller, types),
                  *name ? " " : "", name);
}
