#include "Controls.h"

#include <fnmatch.h>
#include <string.h>

static bool fits(const char *pattern, const char *text) {
  return !fnmatch(pattern, text, FNM_CASEFOLD);
}

bool addControl(Task *task, const char *text, Controls *controls) {
  static const char *const starts[] = {[CONTROL_ON] = "",
                                       [CONTROL_OFF] = "no-",
                                       [CONTROL_ERROR] = "error=",
                                       [CONTROL_WARNING] = "no-error="};
  if (!strcmp(text, "error") || !strcmp(text, "no-error")) {
    controls->makesErrors = *text == 'e';
    return true;
  }
  Control control = {.action = CONTROL_WARNING};
  while (!startsWith(text, starts[control.action]))
    --control.action;
  text += strlen(starts[control.action]);
  size_t length = strcspn(text, ":=");
  control.code = formatIn(task, "%.*s", (int)length, text);
  control.names = text[length] ? text + length + 1 : "*";
  for (Code code = 0; code < NUM_CODES; ++code)
    if (fits(control.code, nameOfCode(code))) {
      APPEND(task, controls, control);
      return true;
    }
  return false;
}

static bool applies(const Control *control, const Finding *finding) {
  return fits(control->code, nameOfCode(finding->verdict.code)) &&
         (fits(control->names, finding->name) ||
          fits(control->names, finding->symbol));
}

void dropUnwanted(const Controls *controls, Findings *findings) {
  size_t kept = 0;
  for (size_t i = 0; i < findings->count; ++i) {
    bool isWanted = true;
    for (size_t j = 0; j < controls->count; ++j)
      if (controls->items[j].action != CONTROL_WARNING &&
          applies(&controls->items[j], &findings->items[i]))
        isWanted = controls->items[j].action != CONTROL_OFF;
    if (isWanted)
      findings->items[kept++] = findings->items[i];
  }
  findings->count = kept;
}

void setSeverities(const Controls *controls, Findings *findings) {
  for (size_t i = 0; i < findings->count; ++i) {
    Severity *severity = &findings->items[i].verdict.severity;
    if (controls->makesErrors)
      *severity = SEVERITY_ERROR;
    for (size_t j = 0; j < controls->count; ++j)
      if (controls->items[j].action >= CONTROL_ERROR &&
          applies(&controls->items[j], &findings->items[i]))
        *severity = controls->items[j].action == CONTROL_ERROR
                        ? SEVERITY_ERROR
                        : SEVERITY_WARNING;
  }
}
