// A project's Fortran declarations, as each of several targets has them.
#ifndef FIRABI_VIEWS_H
#define FIRABI_VIEWS_H

#include "Bindings.h"

typedef struct View {
  Setting setting;
  Bindings bindings;
  Map bySymbol; ///< The binding that stands for each symbol or type.
} View;

typedef struct Views {
  View *items;
  size_t count;
} Views;

/// With no `triples`, there is a view for the project's own target and for one
/// of each other group of targets whose kinds are alike. Says why if flang
/// rejects a file on one of `triples`, or on all. Call closeViews in any case.
bool openViews(Task *task, const Compilers *compilers, const Project *project,
               const Words *triples, Views *views);
void closeViews(Views *views);

/// The binding that stands for the same thing in `view`; or NULL.
const Binding *findInView(const View *view, const Binding *binding);

#endif
