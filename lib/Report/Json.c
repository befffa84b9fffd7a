#include "Json.h"

json_t *makeString(Task *task, const char *text) {
  json_t *string = json_string(text);
  if (string)
    return string;
  char *plain = formatIn(task, "%s", text);
  for (char *c = plain; *c; ++c)
    *c = (char)(*c & 0x80 ? '?' : *c);
  return checkIn(task, json_string(plain));
}

const char *spellSlot(Task *task, const json_t *slot) {
  const char *name = textOf(slot, "name");
  if (hasText(slot, "kind", "frame"))
    return formatIn(task, "%s+%lld", name, numberOf(slot, "position"));
  if (hasText(slot, "kind", "position"))
    return formatIn(task, "%s %lld", name, numberOf(slot, "position"));
  return name;
}

const char *spellGap(Task *task, const json_t *gap) {
  const char *file = textOf(gap, "file");
  return formatIn(task, "%s%s%s is not checked: %s", file, *file ? " on " : "",
                  textOf(gap, "target"), textOf(gap, "reason"));
}
