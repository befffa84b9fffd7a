#include "Sarif.h"

#include "Findings.h"

#include <ctype.h>
#include <stdio.h>

/// RFC 3986, 2.3: all but the unreserved bytes are escaped.
static const char *uriOf(Task *task, const char *path) {
  char *uri = allocateIn(task, sizeof "file://" + 3 * strlen(path), 1);
  char *end = stpcpy(uri, *path == '/' ? "file://" : "");
  for (size_t i = 0, length = strlen(path); i < length; ++i) {
    unsigned char byte = (unsigned char)path[i];
    end += snprintf(end, sizeof "%00",
                    isalnum(byte) || strchr("/-._~", byte) ? "%c" : "%%%02X",
                    byte);
  }
  return uri;
}

/// Of a finding or a note; NULL if it has no place.
static json_t *locate(Task *task, const json_t *message) {
  const json_t *place = json_object_get(message, "place");
  if (!numberOf(place, "line"))
    return NULL;
  return json_pack(
      "{s{s{ss} s{sI sI}}}", "physicalLocation", "artifactLocation", "uri",
      uriOf(task, textOf(place, "file")), "region", "startLine",
      numberOf(place, "line"), "startColumn", numberOf(place, "column"));
}

static json_t *describeResult(Task *task, const json_t *finding) {
  Words targets = {0};
  FOR_EACH(target, finding, "targets") {
    addWord(task, &targets, json_string_value(target));
  }
  const char *text = formatIn(task, "%s, on %s.", textOf(finding, "message"),
                              joinWords(task, &targets, ", "));
  json_t *related = checkIn(task, json_array());
  FOR_EACH(note, finding, "notes") {
    json_t *location = locate(task, note);
    if (!location) {
      text = formatIn(task, "%s Note: %s.", text, textOf(note, "message"));
      continue;
    }
    json_object_set_new(location, "message",
                        json_pack("{ss}", "text", textOf(note, "message")));
    json_array_append_new(related, location);
  }
  return json_pack(
      "{ss ss s{ss} s[o*] so s{sO sO sO}}", "ruleId", textOf(finding, "code"),
      "level", textOf(finding, "severity"), "message", "text", text,
      "locations", locate(task, finding), "relatedLocations", related,
      "properties", "name", json_object_get(finding, "name"), "symbol",
      json_object_get(finding, "symbol"), "targets",
      json_object_get(finding, "targets"));
}

static json_t *notify(Task *task, const char *level, const char *text) {
  return json_pack("{ss s{so}}", "level", level, "message", "text",
                   makeString(task, text));
}

json_t *describeAsSarif(Task *task, const json_t *check,
                        const char *shortfall) {
  json_t *rules = checkIn(task, json_array());
  for (Code code = 0; code < NUM_CODES; ++code)
    json_array_append_new(rules, json_pack("{ss s{ss}}", "id", nameOfCode(code),
                                           "shortDescription", "text",
                                           describeCode(code)));
  json_t *results = checkIn(task, json_array());
  FOR_EACH(finding, check, "findings") {
    json_array_append_new(results, describeResult(task, finding));
  }
  json_t *notices = checkIn(task, json_array());
  FOR_EACH(gap, check, "notChecked") {
    json_array_append_new(notices, notify(task, "note", spellGap(task, gap)));
  }
  FOR_EACH(gap, check, "notRead") {
    json_array_append_new(notices, notify(task, "note", spellGap(task, gap)));
  }
  if (shortfall)
    json_array_append_new(notices, notify(task, "error", shortfall));
  return checkIn(
      task,
      json_pack("{ss ss s[{s{s{ss ss so}} s[{sb so}] so}]}", "$schema",
                "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/"
                "schemas/sarif-schema-2.1.0.json",
                "version", "2.1.0", "runs", "tool", "driver", "name", "firabi",
                "version", firabiGetVersion(), "rules", rules, "invocations",
                "executionSuccessful", !shortfall, "toolExecutionNotifications",
                notices, "results", results));
}
