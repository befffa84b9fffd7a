#include "Compare.h"

#include "Arithmetic.h"
#include "Text.h"
#include "Tool.h"

#include <stdlib.h>
#include <string.h>

static const char *classOf(const json_t *slot) {
  return hasText(slot, "kind", "register")         ? "GPR"
         : hasText(slot, "kind", "float-register") ? "FPR"
         : hasText(slot, "kind", "frame")          ? "stack"
                                                   : textOf(slot, "name");
}

typedef struct Run {
  const char *class;
  bool holdsAddress;
  unsigned length;
} Run;

static void endRun(char **summary, const Run *run) {
  if (!run->length)
    return;
  bool isStack = !strcmp(run->class, "stack");
  char *text = run->holdsAddress
                   ? format("pointer %s %s", isStack ? "on" : "in", run->class)
               : run->length > 1 && !isStack
                   ? format("%u %ss", run->length, run->class)
                   : format("%s", run->class);
  append(summary, " + ", text);
  free(text);
}

/// How a value travels, in words that do not depend on registers' names.
static json_t *summarize(const json_t *value) {
  char *how = NULL;
  char *places = NULL;
  Run run = {"", false, 0};
  const char *extension = "";
  FOR_EACH(piece, value, "pieces") {
    if (strstr(textOf(piece, "attributes"), "signext"))
      extension = ", signext";
    else if (strstr(textOf(piece, "attributes"), "zeroext"))
      extension = ", zeroext";
    FOR_EACH(slot, piece, "slots") {
      if (!numberOf(slot, "size"))
        continue;
      Run next = {classOf(slot),
                  json_is_true(json_object_get(slot, "holdsAddress")), 0};
      if (strcmp(next.class, run.class) != 0 ||
          next.holdsAddress != run.holdsAddress) {
        endRun(&how, &run);
        run = next;
      }
      if ((run.length++ && hasText(slot, "kind", "frame")) ||
          hasText(slot, "kind", "position"))
        continue;
      char *place = spellSlot(slot);
      append(&places, " ", place);
      free(place);
    }
  }
  endRun(&how, &run);
  append(&how, "", how ? extension : "not passed");
  json_t *offsets = json_array();
  FOR_EACH(field, value, "fields") {
    json_array_append(offsets, json_object_get(field, "offset"));
  }
  // An address has a size too, but that is no news about the call.
  json_t *summary = checkMemory(json_pack(
      "{ss ss so so ss}", "name", textOf(value, "name"), "how", how, "size",
      json_array_size(offsets) ? json_integer(numberOf(value, "size"))
                               : json_null(),
      "offsets", offsets, "places", places ? places : ""));
  free(how);
  free(places);
  return summary;
}

static json_t *summarizeFunction(const json_t *function) {
  json_t *values = checkMemory(json_array());
  FOR_EACH(argument, function, "arguments") {
    json_array_append_new(values, summarize(argument));
  }
  if (json_is_object(json_object_get(function, "result")))
    json_array_append_new(values,
                          summarize(json_object_get(function, "result")));
  return values;
}

static bool agrees(const json_t *group, const json_t *values,
                   const char *error) {
  static const char *const keys[] = {"how", "size", "offsets"};
  bool same = hasText(group, "error", error) &&
              json_array_size(json_object_get(group, "values")) ==
                  json_array_size(values);
  FOR_EACH(value, group, "values") {
    for (size_t i = 0; same && i < COUNT_OF(keys); ++i)
      same = json_equal(
          json_object_get(value, keys[i]),
          json_object_get(json_array_get(values, valueIndex), keys[i]));
  }
  return same;
}

/// Refusals that differ only in the target's name belong together.
static char *anonymousError(const json_t *function, const char *triple) {
  const char *error = textOf(function, "error");
  const char *name = strstr(error, triple);
  return name ? format("%.*sthe target%s", (int)(name - error), error,
                       name + strlen(triple))
              : format("%s", error);
}

static void addToGroup(json_t *entry, const json_t *function,
                       const char *triple) {
  json_t *values = summarizeFunction(function);
  char *error = anonymousError(function, triple);
  json_t *found = NULL;
  FOR_EACH(group, entry, "groups") {
    if (!found && agrees(group, values, error))
      found = group;
  }
  if (!found) {
    found = checkMemory(json_pack("{s[] sO ss*}", "targets", "values", values,
                                  "error", *error ? error : NULL));
    json_array_append_new(json_object_get(entry, "groups"), found);
  }
  json_array_append_new(json_object_get(found, "targets"), json_string(triple));
  FOR_EACH(value, found, "values") {
    if (!hasText(value, "places",
                 textOf(json_array_get(values, valueIndex), "places")))
      json_object_set_new(value, "places", json_string(""));
  }
  json_decref(values);
  free(error);
}

json_t *compareReports(const json_t *reports) {
  // Source may define other procedures for other targets, so they go by symbol.
  json_t *bySymbol = checkMemory(json_object());
  json_t *functions = checkMemory(json_array());
  for (size_t i = 0; i < json_array_size(reports); ++i) {
    const json_t *report = json_array_get(reports, i);
    FOR_EACH(function, report, "functions") {
      const char *symbol = textOf(function, "symbol");
      json_t *entry = json_object_get(bySymbol, symbol);
      if (!entry) {
        entry = checkMemory(json_pack("{ss ss s[]}", "name",
                                      textOf(function, "name"), "symbol",
                                      symbol, "groups"));
        json_object_set(bySymbol, symbol, entry);
        json_array_append_new(functions, entry);
      }
      addToGroup(entry, function, textOf(report, "target"));
    }
  }
  json_decref(bySymbol);
  return checkMemory(
      json_pack("{so sO}", "functions", functions, "reports", reports));
}
