#include "Check.h"

#include "MatchNames.h"
#include "MatchNamesakes.h"
#include "MatchTwins.h"

#include <string.h>

typedef struct Checker {
  Task *task;
  const CheckJob *job;
  CheckResult *result;
  Bindings bindings;
  Words tried;
  const char *triple; ///< The one in hand.
  bool isSpare;
} Checker;

static void addGap(Checker *checker, const char *file, const char *reason,
                   bool isFailure) {
  APPEND(checker->task, &checker->result->gaps,
         (Gap){checker->triple, formatIn(checker->task, "%s", reason), file,
               isFailure});
}

static void indexSymbols(Search *search) {
  Task *task = search->matcher.task;
  const Bindings *bindings = search->bindings;
  search->outcomes = allocateIn(task, bindings->count, sizeof(Outcome));
  for (size_t i = 0; i < bindings->count; ++i) {
    const Binding *binding = &bindings->items[i];
    search->outcomes[i].pending.task = task;
    if (binding->kind >= BINDING_RECORD)
      continue;
    Symbol *symbol = mapGet(&search->symbols, binding->symbol, 0);
    if (!symbol) {
      symbol = allocateIn(task, 1, sizeof *symbol);
      remember(task, &search->symbols, binding->symbol, 0, symbol);
    }
    if (!symbol->first && binding->isBindC &&
        binding->kind == BINDING_PROCEDURE)
      symbol->first = binding;
    symbol->isDefined |= binding->isDefined;
    search->outcomes[i].symbol = symbol;
  }
}

static HeaderStatus searchUnit(Checker *checker, const Setting *setting,
                               const CUnit *unit, Search *search) {
  Task task = subtaskOf(checker->task);
  Headers headers;
  HeaderStatus status =
      readHeaders(&task, setting, checker->job->compilers, unit, &headers);
  if (status == HEADERS_READ) {
    Map known = {0};
    Matcher matcher = search->matcher;
    matcher.task = &task;
    matcher.known = &known;
    matchSymbols(search, &matcher, &headers);
    matchNamesakes(search, &matcher, &headers);
    mapDestroy(&known);
  } else if (status == HEADERS_MISSING) {
    addGap(
        checker, NULL,
        formatIn(&task, "its system headers are missing (%s)", headers.missing),
        !checker->isSpare);
  } else {
    addGap(checker, unit->isSource ? *unit->files.items : NULL,
           unit->isSource ? "clang rejects it" : "clang rejects the headers",
           true);
  }
  closeHeaders(&headers);
  endTask(&task);
  return status;
}

/// A build may compile a file twice, and many files may include one interface.
static void count(const Search *search, CheckResult *result) {
  size_t counts[BINDING_CONSTANT + 1] = {0};
  Map seen = {0};
  for (size_t i = 0; i < search->bindings->count; ++i) {
    const Binding *binding = &search->bindings->items[i];
    const Outcome *outcome = &search->outcomes[i];
    bool hasOwnPlace = binding->isBindC || binding->kind == BINDING_CALL;
    uintptr_t tag =
        (uintptr_t)hasOwnPlace * binding->declaration.place.line * 8 +
        binding->kind;
    result->hasCompared |= outcome->isCompared || outcome->pending.count;
    if (mapGet(&seen, binding->symbol, tag) ||
        !(outcome->isCompared || (binding->isBindC && outcome->symbol)))
      continue;
    remember(search->matcher.task, &seen, binding->symbol, tag, binding);
    ++counts[binding->kind];
  }
  mapDestroy(&seen);
  Counts *most = &result->counts;
  *most = (Counts){maxOf(most->procedures, counts[BINDING_PROCEDURE]),
                   maxOf(most->variables, counts[BINDING_VARIABLE]),
                   maxOf(most->calls, counts[BINDING_CALL]),
                   maxOf(most->records, counts[BINDING_RECORD]),
                   maxOf(most->constants, counts[BINDING_CONSTANT])};
}

/// A type that an argument or a variable has paired with a C one needs no
/// comparison by name.
static void filePending(const Search *search) {
  const char *triple = firabiTargetGetTriple(search->matcher.target);
  for (size_t i = 0; i < search->bindings->count; ++i) {
    const Binding *binding = &search->bindings->items[i];
    const Findings *pending = &search->outcomes[i].pending;
    bool isPaired = binding->kind == BINDING_RECORD &&
                    mapGet(search->matcher.paired, binding->symbol, 0);
    for (size_t j = 0; !isPaired && j < pending->count; ++j)
      addFinding(search->findings, &pending->items[j], triple);
  }
}

static void searchUnits(Checker *checker, Setting *setting, Search *search) {
  const Project *project = checker->job->project;
  CheckResult *result = checker->result;
  size_t numFound = result->findings.count;
  size_t numRead = 0;
  HeaderStatus status = HEADERS_READ;
  for (size_t i = 0; status != HEADERS_MISSING && i < project->c.count; ++i) {
    status = searchUnit(checker, setting, &project->c.items[i], search);
    numRead += status == HEADERS_READ;
  }
  if (status == HEADERS_MISSING || !numRead) {
    result->findings.count = numFound;
    return;
  }
  // A name may be in the unit that was not read.
  if (numRead == project->c.count)
    reportUndeclared(search);
  matchTwins(search);
  filePending(search);
  count(search, result);
  addWord(checker->task, &result->targets, checker->triple);
  const Words *rejected = &checker->bindings.rejected;
  for (size_t i = 0; i < rejected->count; ++i)
    addGap(checker, rejected->items[i], "flang rejects it", true);
}

static bool checkInSetting(Checker *checker, Setting *setting) {
  const CheckJob *job = checker->job;
  const FirabiTarget *target = setting->importer.target;
  checker->triple =
      formatIn(checker->task, "%s", firabiTargetGetTriple(target));
  if (hasWord(&checker->tried, checker->triple))
    return true;
  addWord(checker->task, &checker->tried, checker->triple);
  if (!readBindings(setting, job->compilers, &job->project->fortran, READ_ALL,
                    &checker->bindings))
    return false;
  Map paired = {0};
  Search search = {{&setting->task, target, setting->importer.context,
                    job->compilers, .paired = &paired},
                   &checker->bindings,
                   &checker->result->findings,
                   .declared = {.task = &setting->task}};
  indexSymbols(&search);
  searchUnits(checker, setting, &search);
  mapDestroy(&search.declared.seen);
  mapDestroy(&search.symbols);
  mapDestroy(&paired);
  return true;
}

static bool checkTarget(Checker *checker, const char *triple) {
  Setting setting;
  if (!openSetting(checker->task, checker->job->compilers, triple,
                   (MlirModule){0}, &setting))
    return false;
  bool isSound = checkInSetting(checker, &setting);
  closeSetting(&setting);
  return isSound;
}

bool checkBindings(Task *task, const CheckJob *job, CheckResult *result) {
  *result = (CheckResult){.findings = {.task = task}};
  Checker checker = {task, job, .result = result};
  checker.bindings.files =
      allocateIn(task, job->project->fortran.count, sizeof(struct FileState));
  Words all = {0};
  addAllWords(task, &all, &job->triples);
  addAllWords(task, &all, &job->spareTriples);
  bool isSound = all.count || checkTarget(&checker, job->project->triple);
  for (size_t i = 0; isSound && i < all.count; ++i) {
    checker.isSpare = i >= job->triples.count;
    isSound = checkTarget(&checker, all.items[i]);
  }
  mergeFindings(&result->findings);
  return isSound;
}

const char *findShortfall(Task *task, const CheckResult *result) {
  if (!result->targets.count)
    return "no target could be checked";
  for (size_t i = 0; i < result->gaps.count; ++i) {
    const Gap *gap = &result->gaps.items[i];
    if (gap->isFailure)
      return gap->file ? formatIn(task, "'%s' could not be checked", gap->file)
                       : formatIn(task, "%s could not be checked", gap->triple);
  }
  return result->hasCompared
             ? NULL
             : "nothing was checked, as C declares none of Fortran's names";
}
