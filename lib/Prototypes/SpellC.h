// Spells in C a Fortran declaration that several targets each have in their
// way.
#ifndef FIRABI_SPELLC_H
#define FIRABI_SPELLC_H

#include "Views.h"

/// What a declaration needs the header to begin with.
typedef enum Need {
  NEED_DESCRIPTOR = 1 << 0,
  NEED_STRING_RESULT = 1 << 1,
  NEED_CONVENTIONS = 1 << 2,
  NEED_COMPLEX = 1 << 3,
  // Only some C compilers have these types.
  NEED_INT128 = 1 << 4,
  NEED_QUAD = 1 << 5,
  NEED_X87 = 1 << 6,
  NEED_HALF = 1 << 7,
  NEED_BFLOAT = 1 << 8
} Need;

typedef struct Struct {
  const char *name, *tag, *body;
  unsigned needs;
} Struct;

typedef struct Speller {
  Task *task;
  const Compilers *compilers;
  const Views *views;
  struct {
    Struct *items;
    size_t count;
  } structs;      ///< Each comes after those that it holds.
  Map spelled;    ///< The number of the struct for a record's fields, from 1.
  Map namesakes;  ///< How many different structs have an interned name.
  Map clashing;   ///< Names that several have, so that all get a number.
  unsigned needs; ///< Of the declaration in hand.
  bool ignoresHints;
  const char *fault; ///< Why that cannot be spelled; or NULL.
} Speller;

/// One type for each view. It is NULL where a view lacks the declaration.
typedef const SourceType *const *Column;

/// Declares `name`, which may be "", to have the type.
const char *spellC(Speller *speller, Column types, const char *name);

/// Whether it can be an identifier in C and C++, beside the usual headers.
bool isFreeName(const char *name);

#endif
