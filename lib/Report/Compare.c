#include "Compare.h"

#include "Arithmetic.h"
#include "Describe.h"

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

static void endRun(Task *task, Words *summary, const Run *run) {
  if (!run->length)
    return;
  bool isStack = !strcmp(run->class, "stack");
  char *text = run->holdsAddress ? formatIn(task, "pointer %s %s",
                                            isStack ? "on" : "in", run->class)
               : run->length > 1 && !isStack
                   ? formatIn(task, "%u %ss", run->length, run->class)
                   : formatIn(task, "%s", run->class);
  addWord(task, summary, text);
}

/// How a value travels, in words that do not depend on registers' names.
static json_t *summarize(Task *task, const json_t *value) {
  Words runs = {0};
  Words places = {0};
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
        endRun(task, &runs, &run);
        run = next;
      }
      if ((run.length++ && hasText(slot, "kind", "frame")) ||
          hasText(slot, "kind", "position"))
        continue;
      addWord(task, &places, spellSlot(task, slot));
    }
  }
  endRun(task, &runs, &run);
  const char *how =
      runs.count
          ? formatIn(task, "%s%s", joinWords(task, &runs, " + "), extension)
          : "not passed";
  json_t *offsets = json_array();
  FOR_EACH(field, value, "fields") {
    json_array_append(offsets, json_object_get(field, "offset"));
  }
  // An address has a size too, but that is no news about the call.
  return checkIn(task, json_pack("{ss ss so so ss}", "name",
                                 textOf(value, "name"), "how", how, "size",
                                 json_array_size(offsets)
                                     ? json_integer(numberOf(value, "size"))
                                     : json_null(),
                                 "offsets", offsets, "places",
                                 joinWords(task, &places, " ")));
}

/// Conventions differ on whether a result has hidden arguments, so between them
/// those go with the result, and the dummies stay side by side.
static json_t *summarizeFunction(Task *task, const json_t *function,
                                 bool byConvention) {
  json_t *values = checkIn(task, json_array());
  json_t *hidden = checkIn(task, json_array());
  FOR_EACH(argument, function, "arguments") {
    json_t *value = summarize(task, argument);
    bool isAddress = byConvention && hasText(value, "name", RESULT_ADDRESS);
    if (isAddress)
      json_object_update_new(value,
                             json_pack("{ss ss+}", "name", "result", "how",
                                       "pointer in ", textOf(value, "how")));
    json_array_append_new(
        isAddress || (byConvention && hasText(value, "name", RESULT_LENGTH))
            ? hidden
            : values,
        value);
  }
  json_array_extend(values, hidden);
  json_decref(hidden);
  if (json_is_object(json_object_get(function, "result")))
    json_array_append_new(values,
                          summarize(task, json_object_get(function, "result")));
  // Conventions share the target's layout, and an address would seem to differ.
  for (size_t i = 0; byConvention && i < json_array_size(values); ++i)
    json_object_update_new(json_array_get(values, i),
                           json_pack("{sn s[]}", "size", "offsets"));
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
static char *anonymousError(Task *task, const json_t *function,
                            const char *triple) {
  const char *error = textOf(function, "error");
  const char *name = strstr(error, triple);
  return name ? formatIn(task, "%.*sthe target%s", (int)(name - error), error,
                         name + strlen(triple))
              : formatIn(task, "%s", error);
}

static void addToGroup(Task *task, json_t *entry, const json_t *function,
                       const json_t *report, bool byConvention) {
  const char *triple = textOf(report, "target");
  json_t *values = summarizeFunction(task, function, byConvention);
  char *error = anonymousError(task, function, triple);
  json_t *found = NULL;
  FOR_EACH(group, entry, "groups") {
    if (!found && agrees(group, values, error))
      found = group;
  }
  if (!found) {
    found = checkIn(task, json_pack("{s[] sO ss*}", "targets", "values", values,
                                    "error", *error ? error : NULL));
    json_array_append_new(json_object_get(entry, "groups"), found);
  }
  json_array_append_new(
      json_object_get(found, "targets"),
      byConvention
          ? json_sprintf("%s, %s", triple, textOf(report, "convention"))
          : json_string(triple));
  FOR_EACH(value, found, "values") {
    if (!hasText(value, "places",
                 textOf(json_array_get(values, valueIndex), "places")))
      json_object_set_new(value, "places", json_string(""));
  }
  json_decref(values);
}

json_t *compareReports(Task *task, const json_t *reports, bool byConvention) {
  // Source may define other procedures for other targets, so they go by symbol.
  json_t *bySymbol = checkIn(task, json_object());
  json_t *functions = checkIn(task, json_array());
  for (size_t i = 0; i < json_array_size(reports); ++i) {
    const json_t *report = json_array_get(reports, i);
    FOR_EACH(function, report, "functions") {
      const char *symbol = textOf(function, "symbol");
      // One convention adds a second underscore, and another does not.
      const char *key = byConvention && !startsWith(symbol, "_Q")
                            ? textOf(function, "name")
                            : symbol;
      json_t *entry = json_object_get(bySymbol, key);
      if (!entry) {
        entry = checkIn(task, json_pack("{ss ss s[]}", "name",
                                        textOf(function, "name"), "symbol",
                                        symbol, "groups"));
        json_object_set(bySymbol, key, entry);
        json_array_append_new(functions, entry);
      }
      addToGroup(task, entry, function, report, byConvention);
    }
  }
  json_decref(bySymbol);
  return checkIn(
      task, json_pack("{so sO}", "functions", functions, "reports", reports));
}
