// The functions that take and release the entries of a pool; see Closures.h.
// An entry is two words: a host link, then a procedure.
#ifndef FIRABI_CLOSURETABLE_H
#define FIRABI_CLOSURETABLE_H

#include "Editor.h"

/// (table, link, procedure) -> number, and (table, link) -> (), all in words.
#define TAKE_ENTRY "firabi.takeEntry"
#define RELEASE_ENTRIES "firabi.releaseEntries"

/// Assembly makes a stub in microseconds, and a function takes a millisecond.
static inline unsigned numEntriesOf(const Editor *editor) {
  return editor->target->spec.toolchain.stubs ? 8192 : 1024;
}

void defineTableFunctions(Editor *editor);

typedef enum EntryField { ENTRY_LINK, ENTRY_PROCEDURE } EntryField;

MlirValue loadField(Editor *editor, MlirValue table, MlirValue number,
                    EntryField field);

#endif
