// Short ways to read a report, and to put text into one.
#ifndef FIRABI_JSON_H
#define FIRABI_JSON_H

#include "Task.h"

#include <jansson.h>
#include <stdbool.h>
#include <string.h>

/// JSON is UTF-8, which a name need not be.
json_t *makeString(Task *task, const char *text);

/// Such as "xmm0", "rsp+8" or "param 2".
const char *spellSlot(Task *task, const json_t *slot);

/// Says what an item of a check's "notChecked" or "notRead" means.
const char *spellGap(Task *task, const json_t *gap);

static inline const char *textOf(const json_t *object, const char *key) {
  const char *text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

static inline long long numberOf(const json_t *object, const char *key) {
  return json_integer_value(json_object_get(object, key));
}

static inline bool hasText(const json_t *object, const char *key,
                           const char *text) {
  return !strcmp(textOf(object, key), text);
}

static inline bool isRefused(const json_t *function) {
  return json_object_get(function, "error") != NULL;
}

/// Runs `item` over the array that is the member `key` of `object`.
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is being declared.
#define FOR_EACH(item, object, key)                                            \
  for (json_t *item##List = json_object_get(object, key),                      \
              *item = json_array_get(item##List, 0);                           \
       item; item = NULL)                                                      \
    for (size_t item##Index = 0;                                               \
         ((item) = json_array_get(item##List, item##Index)); ++item##Index)
// NOLINTEND(bugprone-macro-parentheses)

#endif
