#include "CHeader.h"

#include "SpellC.h"

#include <inttypes.h>
#include <string.h>

static const struct {
  unsigned needs;
  const char *condition; ///< On which C has the type; or NULL.
  const char *text;
} preambles[] = {
    {NEED_DESCRIPTOR, NULL,
     "struct CFI_cdesc_t; /* See ISO_Fortran_binding.h. */\n"},
    {NEED_STRING_RESULT, NULL,
     "#ifndef FIRABI_STRING_RESULT\n#define FIRABI_STRING_RESULT\n"
     "/* A character function also returns its first two arguments. */\n"
     "#ifdef __wasm__\n"
     "typedef struct { char *text; size_t length; } firabi_string_result;\n"
     "#else\ntypedef void firabi_string_result;\n#endif\n#endif\n"},
    {NEED_CONVENTIONS, NULL,
     "#ifdef __i386__\n#define FIRABI_STDCALL __attribute__((stdcall))\n"
     "#define FIRABI_FASTCALL __attribute__((fastcall))\n"
     "#else\n#define FIRABI_STDCALL\n#define FIRABI_FASTCALL\n#endif\n"},
    {NEED_COMPLEX, NULL,
     "__extension__ typedef float _Complex firabi_float_complex;\n"
     "__extension__ typedef double _Complex firabi_double_complex;\n"
     "__extension__ typedef long double _Complex "
     "firabi_long_double_complex;\n"},
    {NEED_INT128, "defined(__SIZEOF_INT128__)",
     "__extension__ typedef __int128 firabi_int128;\n"
     "__extension__ typedef unsigned __int128 firabi_uint128;\n"},
    {NEED_QUAD, "(__LDBL_MANT_DIG__ == 113 || defined(__SIZEOF_FLOAT128__))",
     "#if __LDBL_MANT_DIG__ == 113\ntypedef long double firabi_real16;\n"
     "__extension__ typedef long double _Complex firabi_real16_complex;\n"
     "#else\n__extension__ typedef __float128 firabi_real16;\n"
     "#ifdef __clang__\n"
     "__extension__ typedef __float128 _Complex firabi_real16_complex;\n"
     "#else\n__extension__ typedef _Complex float __attribute__((mode(TC)))\n"
     "    firabi_real16_complex;\n#endif\n#endif\n"},
    {NEED_X87, "__LDBL_MANT_DIG__ == 64", ""},
    {NEED_HALF, "defined(__FLT16_MAX__)", ""},
    {NEED_HALF | NEED_COMPLEX, NULL,
     "__extension__ typedef _Float16 _Complex firabi_real2_complex;\n"},
    {NEED_BFLOAT, "(defined(__BFLT16_MAX__) || defined(__clang__))", ""}};

/// Adds `text`, for the compilers that have the types which it needs.
static void addGuarded(Task *task, Words *parts, unsigned needs,
                       const char *text) {
  Words conditions = {0};
  for (size_t i = 0; i < COUNT_OF(preambles); ++i)
    if (preambles[i].condition && (needs & preambles[i].needs))
      addWord(task, &conditions, preambles[i].condition);
  if (conditions.count)
    addWords(task, parts, "#if ", joinWords(task, &conditions, " && "), "\n",
             text, "#endif\n", NULL);
  else
    addWord(task, parts, text);
}

typedef struct Draft {
  Speller speller;
  Words declarations;
  Map symbols; ///< Those that have been declared.
  unsigned needs;
  bool tellsFaults;
} Draft;

static void declare(Draft *draft, const Binding *binding) {
  Speller *speller = &draft->speller;
  Task *task = speller->task;
  const Views *views = speller->views;
  const SourceType **types =
      (const SourceType **)allocateIn(task, views->count, sizeof(SourceType *));
  for (size_t i = 0; i < views->count; ++i) {
    const Binding *own = findInView(&views->items[i], binding);
    types[i] = own ? own->declaration.type : NULL;
  }
  bool isRecord = binding->kind == BINDING_RECORD;
  speller->needs = 0;
  speller->fault = isRecord || isFreeName(binding->symbol)
                       ? NULL
                       : "its symbol cannot be a name in C and C++";
  const char *text = spellC(speller, types, isRecord ? "" : binding->symbol);
  if (speller->fault && draft->tellsFaults)
    tellAt(task, SEVERITY_WARNING, binding->declaration.place,
           "%s is left out: %s", binding->declaration.name, speller->fault);
  if (speller->fault || isRecord)
    return;
  remember(task, &draft->symbols, binding->symbol, 0, binding);
  draft->needs |= speller->needs;
  addGuarded(task, &draft->declarations, speller->needs,
             formatIn(task, "%s%s;\n",
                      binding->kind == BINDING_VARIABLE ? "extern " : "",
                      text));
}

static bool isFirstOfItsName(const Views *views, size_t index,
                             const Binding *binding) {
  for (size_t i = 0; i < index; ++i)
    if (findInView(&views->items[i], binding))
      return false;
  return findInView(&views->items[index], binding) == binding;
}

/// Whether one C type would serve for both, down to some depth.
static bool isAlike(const SourceType *a, const SourceType *b, unsigned depth) {
  if (!a || !b || !depth || a->form == FORM_ANY || b->form == FORM_ANY)
    return !a == !b;
  bool same = a->form == b->form && a->numMembers == b->numMembers &&
              (!a->layout || !b->layout ||
               (a->layout->kind == b->layout->kind &&
                a->layout->size == b->layout->size)) &&
              isAlike(a->inner, b->inner, depth - 1);
  for (size_t i = 0; same && i < a->numMembers; ++i)
    same = isAlike(a->members[i].type, b->members[i].type, depth - 1);
  return same;
}

/// Several programs may each have their own, and a COMMON block may be seen in
/// several ways.
static void warnOfRivals(Task *task, const View *view) {
  for (size_t i = 0; i < view->bindings.count; ++i) {
    const Binding *own = &view->bindings.items[i];
    const Binding *chosen =
        own->kind <= BINDING_VARIABLE ? findInView(view, own) : own;
    if (chosen != own && *own->declaration.name &&
        chosen->declaration.place.file &&
        !isAlike(own->declaration.type, chosen->declaration.type, 3))
      tellAt(task, SEVERITY_WARNING, own->declaration.place,
             "the header has %s as %s:%u declares it, which differs from this",
             own->declaration.name, chosen->declaration.place.file,
             chosen->declaration.place.line);
  }
}

static void declareAll(Draft *draft) {
  const Views *views = draft->speller.views;
  for (size_t i = 0; i < views->count; ++i) {
    const Bindings *bindings = &views->items[i].bindings;
    for (size_t j = 0; j < bindings->count; ++j)
      if (isFirstOfItsName(views, i, &bindings->items[j]))
        declare(draft, &bindings->items[j]);
  }
}

/// A typedef cannot share the name of a function, as a tag can.
static Words defineStructs(Draft *draft) {
  const Speller *speller = &draft->speller;
  Task *task = speller->task;
  Words parts = {0};
  for (size_t i = 0; i < speller->structs.count; ++i) {
    const Struct *each = &speller->structs.items[i];
    draft->needs |= each->needs;
    addGuarded(
        task, &parts, each->needs,
        mapGet(&draft->symbols, internName(speller->compilers, each->tag), 0)
            ? formatIn(task, "struct %s %s;\n", each->tag, each->body)
            : formatIn(task, "typedef struct %s %s %s;\n", each->tag,
                       each->body, each->tag));
    addWord(task, &parts, "\n");
  }
  return parts;
}

/// The guard is named after the text (by FNV-1a), so that no two headers share
/// it.
static const char *assemble(Draft *draft) {
  Task *task = draft->speller.task;
  Words structs = defineStructs(draft);
  Words parts = {0};
  for (size_t i = 0; i < COUNT_OF(preambles); ++i)
    if (*preambles[i].text &&
        (draft->needs & preambles[i].needs) == preambles[i].needs) {
      addGuarded(task, &parts, preambles[i].needs, preambles[i].text);
      addWord(task, &parts, "\n");
    }
  addAllWords(task, &parts, &structs);
  addAllWords(task, &parts, &draft->declarations);
  const char *body = joinWords(task, &parts, "");
  uint64_t hash = 0xCBF29CE484222325;
  for (const char *next = body; *next; ++next)
    hash = (hash ^ (unsigned char)*next) * 0x100000001B3;
  return formatIn(
      task,
      "/* Written by `firabi header` from Fortran source. */\n"
      "#ifndef FIRABI_HEADER_%016" PRIX64 "\n"
      "#define FIRABI_HEADER_%016" PRIX64 "\n\n"
      "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n\n"
      "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n%s\n"
      "#ifdef __cplusplus\n}\n#endif\n#endif\n",
      hash, hash, body);
}

/// The first draft finds which types share a name.
static const char *draftHeader(Task *task, const Compilers *compilers,
                               const Views *views) {
  warnOfRivals(task, views->items);
  Map clashing = {0};
  const char *text = NULL;
  for (int round = 0; round < 2 && (!round || clashing.count); ++round) {
    Draft draft = {{task, compilers, views, .clashing = clashing},
                   .tellsFaults = !round};
    declareAll(&draft);
    clashing = draft.speller.clashing;
    if (draft.declarations.count || draft.speller.structs.count)
      text = assemble(&draft);
    mapDestroy(&draft.speller.spelled);
    mapDestroy(&draft.speller.namesakes);
    mapDestroy(&draft.symbols);
  }
  mapDestroy(&clashing);
  if (!text)
    failIn(task, "the source has nothing that C could call or read");
  return text;
}

const char *makeHeader(Task *task, const Compilers *compilers,
                       const Project *project, const Words *triples) {
  Views views;
  const char *text = openViews(task, compilers, project, triples, &views)
                         ? draftHeader(task, compilers, &views)
                         : NULL;
  closeViews(&views);
  return text;
}
