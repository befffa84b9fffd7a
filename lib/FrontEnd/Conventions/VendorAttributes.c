// To flang, gfortran's !GCC$ ATTRIBUTES and Intel's !DEC$ ATTRIBUTES are
// comments. Here they become !DIR$ lines, so that its scanner applies #if,
// macros and continuation to them, and are taken out again before it parses.
#include "Follow.h"

#include "Marks.h"

#include <ctype.h>
#include <string.h>

/// Each is as long as the word ATTRIBUTES, with a space before it.
static const char gccWord[] = "gcc_attrs";
static const char decWord[] = "dec_attrs";

static bool hasWordAt(const char *at, const char *end, const char *word) {
  return (size_t)(end - at) >= strlen(word) &&
         !strncasecmp(at, word, strlen(word));
}

static char *skipBlanks(char *at, const char *end) {
  while (at < end && (*at == ' ' || *at == '\t'))
    ++at;
  return at;
}

static void overwrite(char *at, const char *text) {
  while (*text)
    *at++ = *text++;
}

static bool hasDLLs(const Repairer *repairer) {
  return repairer->target->system.format == FORMAT_COFF;
}

/// Returns whether it made a directive of the line. `last` is the line before,
/// if it did so with that.
static bool editLine(const Repairer *repairer, char *line, const char *end,
                     const char *last) {
  char *at = skipBlanks(line, end);
  if (at == end || !(*at == '!' || (at == line && *at && strchr("cC*", *at))))
    return false;
  char *sentinel = at + 1;
  bool isGCC = hasWordAt(sentinel, end, "gcc$");
  if (isGCC ? !hasDLLs(repairer) && !repairer->target->spec.hasX86Conventions
            : !hasWordAt(sentinel, end, "dec$") &&
                  !hasWordAt(sentinel, end, "dir$"))
    return false;
  char *word = skipBlanks(sentinel + 4, end);
  if (hasWordAt(word, end, "attributes")) {
    *word = ' ';
    overwrite(word + 1, isGCC ? gccWord : decWord);
  } else if (!last || !(memchr(last, '&', (size_t)(line - last)) ||
                        (word == line + 5 && word < end && !isalpha(*word)))) {
    return false;
  }
  overwrite(sentinel, "dir");
  return true;
}

static void editSource(char *bytes, size_t size, void *userData) {
  const char *last = NULL;
  char *stop = bytes + size;
  for (char *line = bytes, *end; line < stop; line = end + 1) {
    end = memchr(line, '\n', (size_t)(stop - line));
    end = end ? end : stop;
    last = editLine(userData, line, end, last) ? line : NULL;
  }
}

static bool takesDirective(const char *text) {
  text += strspn(text, " ");
  return startsWith(text, gccWord) || startsWith(text, decWord);
}

/// A copy with no spaces, and nothing that stands in quotes.
static char *squeeze(Task *task, const char *text) {
  char *copy = allocateIn(task, strlen(text) + 1, 1);
  char quote = 0;
  for (char *end = copy; *text; ++text)
    if (*text == quote || (!quote && (*text == '\'' || *text == '"')))
      quote = quote ? '\0' : *text;
    else if (!quote && *text != ' ')
      *end++ = (char)tolower(*text);
  return copy;
}

static int positionIn(const char *word, const char *const *words) {
  for (int i = 0; words[i]; ++i)
    if (!strcmp(word, words[i]))
      return i;
  return -1;
}

/// Returns its Tag, or -1 if there is nothing to do.
static int readAttribute(Repairer *repairer, Place place, bool isGCC,
                         char *attribute) {
  static const char *const tags[] = {"dllexport", "dllimport", "stdcall",
                                     "fastcall", NULL};
  // In Intel's Fortran these change a symbol, or how arguments travel.
  static const char *const changing[] = {"alias",
                                         "allow_null",
                                         "c",
                                         "cvf",
                                         "decorate",
                                         "extern",
                                         "reference",
                                         "value",
                                         "varying",
                                         "stdcall",
                                         "mixed_str_len_arg",
                                         NULL};
  attribute[strcspn(attribute, ":(=")] = '\0';
  int tag = positionIn(attribute, tags);
  if (tag == TAG_EXPORT || tag == TAG_IMPORT)
    return hasDLLs(repairer) ? tag : -1;
  if (isGCC)
    return repairer->target->spec.hasX86Conventions ? tag : -1;
  if (positionIn(attribute, changing) < 0)
    return -1;
  for (char *letter = attribute; *letter; ++letter)
    *letter = (char)toupper(*letter);
  warnAt(repairer, place,
         formatIn(repairer->task,
                  "Intel's attribute %s is ignored, though it would change "
                  "calls; use BIND(C), VALUE or !GCC$ ATTRIBUTES STDCALL",
                  attribute));
  return -1;
}

static void readDirective(const FlangDirective *directive, void *userData) {
  Repairer *repairer = userData;
  Place place = {directive->file, directive->line, directive->column};
  char *text = squeeze(repairer->task, directive->text);
  char *names = strstr(text, "::");
  if (!names) {
    warnAt(repairer, place, "this directive has no '::', so it is ignored");
    return;
  }
  names += strspn(names, ":");
  names[-2] = '\0';
  unsigned tags = 0;
  for (char *rest = text + strlen(gccWord); rest;) {
    int tag = readAttribute(repairer, place, startsWith(text, gccWord),
                            strsep(&rest, ","));
    tags |= tag < 0 ? 0 : 1U << tag;
  }
  while (names) {
    char *name = strsep(&names, ",");
    bool isCommon = *name == '/';
    name += isCommon;
    name[strcspn(name, "/")] = '\0';
    bool isFound = true;
    for (unsigned tag = 0; tag < FLANG_NUM_TAGS; ++tag)
      isFound &=
          !(tags >> tag & 1) || directive->tag(directive, name, isCommon, tag);
    if (!isFound)
      warnAt(repairer, place,
             formatIn(repairer->task,
                      "nothing here is named '%s', so it gets no attribute",
                      name));
  }
}

void readVendorAttributes(Repairer *repairer) {
  repairer->hooks.editSource = editSource;
  repairer->hooks.takesDirective = takesDirective;
  repairer->hooks.readDirective = readDirective;
}
