// What the user says is to become of each kind of finding.
#ifndef FIRABI_CONTROLS_H
#define FIRABI_CONTROLS_H

#include "Findings.h"

typedef struct Control {
  enum { CONTROL_ON, CONTROL_OFF, CONTROL_ERROR, CONTROL_WARNING } action;
  const char *code, *names; ///< Patterns as the shell has them.
} Control;

/// Of those that apply, the last counts.
typedef struct Controls {
  Control *items;
  size_t count;
  bool makesErrors; ///< Of all the warnings that no control speaks of.
} Controls;

/// `text` is what follows -W. Returns false if it names no code.
bool addControl(Task *task, const char *text, Controls *controls);

void dropUnwanted(const Controls *controls, Findings *findings);
void setSeverities(const Controls *controls, Findings *findings);

#endif
