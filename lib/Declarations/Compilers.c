#include "Compilers.h"

#include "Arithmetic.h"
#include "Choice.h"
#include "Files.h"

#include <string.h>

/// What follows an option's name. A value or a path may be the next word.
typedef enum Rest { REST_NONE, REST_JOINED, REST_VALUE, REST_PATH } Rest;

typedef struct Rule {
  const char *name;
  Rest rest;
  const char *forFlang,
      *forClang; ///< Its name there: "" for the same, or NULL.
} Rule;

/// The options that bear on declarations, and those that pkg-config prints. The
/// first that fits applies.
static const Rule rules[] = {
    {"-I", REST_PATH, "", ""},
    {"-D", REST_VALUE, "", ""},
    {"-U", REST_VALUE, "", ""},
    {"-isystem", REST_PATH, "-I", ""},
    {"-iquote", REST_PATH, NULL, ""},
    {"-idirafter", REST_PATH, NULL, ""},
    {"-isysroot", REST_PATH, NULL, "--sysroot"},
    {"--sysroot=", REST_PATH, NULL, "--sysroot"},
    {"--sysroot", REST_PATH, NULL, ""},
    {"-include", REST_PATH, NULL, ""},
    {"-imacros", REST_PATH, NULL, ""},
    // Modules are only read from these.
    {"-J", REST_PATH, "-I", NULL},
    {"-module-dir", REST_PATH, "-I", NULL},
    {"-module", REST_PATH, "-I", NULL},
    {"-cpp", REST_NONE, "", NULL},
    {"-fpp", REST_NONE, "-cpp", NULL},
    {"-nocpp", REST_NONE, "", NULL},
    {"-ffixed-form", REST_NONE, "", NULL},
    {"-ffree-form", REST_NONE, "", NULL},
    {"-ffixed-line-length-", REST_JOINED, "-ffixed-line-length=", NULL},
    {"-ffixed-line-length=", REST_JOINED, "", NULL},
    {"-ffree-line-length-", REST_JOINED, NULL, NULL},
    {"-fallow-", REST_JOINED, NULL, NULL},
    {"-fbackslash", REST_NONE, "", NULL},
    {"-funsigned", REST_NONE, "", NULL},
    {"-funderscoring", REST_NONE, "", NULL},
    {"-fno-underscoring", REST_NONE, "", NULL},
    {"-fopenmp", REST_NONE, "", NULL},
    {"-i8", REST_NONE, "-fdefault-integer-8", NULL},
    {"-r8", REST_NONE, "-fdefault-real-8", NULL},
    {"-fdefault-", REST_JOINED, "", NULL},
    // These change types in ways that flang lacks, so it refuses them.
    {"-finteger-", REST_JOINED, "", NULL},
    {"-freal-", REST_JOINED, "", NULL},
    {"-fpack-derived", REST_NONE, "", NULL},
    {"-fno-align-commons", REST_NONE, "", NULL},
    // flang reads all of Fortran's standards in one way.
    {"-std=f", REST_JOINED, NULL, NULL},
    {"-std=legacy", REST_NONE, NULL, NULL},
    {"-std=gnu", REST_NONE, NULL, NULL},
    {"-std=", REST_JOINED, NULL, ""},
    {"-ansi", REST_NONE, NULL, "-std=c89"},
    {"-pthread", REST_NONE, NULL, "-D_REENTRANT"},
    {"-mllvm", REST_VALUE, NULL, NULL},
    {"-mmlir", REST_VALUE, NULL, NULL},
    {"-m", REST_JOINED, NULL, ""},
    {"-fshort-", REST_JOINED, NULL, ""},
    {"-fpack-struct", REST_JOINED, NULL, ""},
    {"-fsigned-char", REST_NONE, NULL, ""},
    {"-funsigned-char", REST_NONE, NULL, ""},
    {"-fms-", REST_JOINED, NULL, ""},
    {"-fPIC", REST_NONE, NULL, NULL},
    {"-fpic", REST_NONE, NULL, NULL},
    {"-fexceptions", REST_NONE, NULL, NULL},
    {"-fwrapv", REST_NONE, NULL, NULL},
    {"-fno-strict-", REST_JOINED, NULL, NULL},
    {"-fvisibility=", REST_JOINED, NULL, NULL},
    {"-Wl,", REST_JOINED, NULL, NULL},
    {"-L", REST_VALUE, NULL, NULL},
    {"-l", REST_JOINED, NULL, NULL},
    {"-O", REST_JOINED, NULL, NULL},
    {"-g", REST_JOINED, NULL, NULL},
};

static void give(Task *task, const Rule *rule, const char *name,
                 const char *value, Words *words) {
  if (!name)
    return;
  name = *name ? name : rule->name;
  if (rule->rest >= REST_VALUE)
    addWords(task, words, name, value, NULL);
  else
    addWord(task, words, formatIn(task, "%s%s", name, value));
}

static const Rule *findRule(const char *word) {
  for (const Rule *rule = rules; rule < rules + COUNT_OF(rules); ++rule)
    if (startsWith(word, rule->name) &&
        (rule->rest || !word[strlen(rule->name)]))
      return rule;
  return NULL;
}

size_t takeOption(Task *task, const char *const *words, size_t count,
                  const char *folder, Options *options) {
  const char *word = formatIn(task, "%s", *words);
  if (isConventionOption(word) ||
      (startsWith(word, "-f") && strstr(word, "underscoring")))
    addWord(task, &options->convention, word);
  const Rule *rule = findRule(word);
  if (!rule)
    return isConventionOption(word);
  const char *value = word + strlen(rule->name);
  bool isApart = rule->rest >= REST_VALUE && !*value && value[-1] != '=';
  if (isApart && count < 2)
    return 0;
  value = isApart ? formatIn(task, "%s", words[1]) : value;
  if (rule->rest == REST_PATH && folder)
    value = pathFrom(task, folder, value);
  give(task, rule, rule->forFlang, value, &options->flang);
  give(task, rule, rule->forClang, value, &options->clang);
  return 1 + (size_t)isApart;
}
