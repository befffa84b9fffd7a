// Short ways to read a report.
#ifndef FIRABI_JSON_H
#define FIRABI_JSON_H

#include <jansson.h>
#include <stdbool.h>
#include <string.h>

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
