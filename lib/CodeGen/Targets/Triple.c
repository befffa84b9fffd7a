#include "Triple.h"

#include <string.h>

/// A ? that ends a pattern matches a version: any digits and dots.
typedef struct Spelling {
  const char *patterns;
  const char *meaning;
} Spelling;

/// An architecture that is not listed stands for itself.
static const Spelling architectures[] = {
    {"amd64 x86_64h x64", "x86_64"},
    {"i386 i486 i586 x86", "i686"},
    {"arm64 arm64e", "aarch64"},
    {"arm armv7a armv7l armv7hl armv7ve armv8a armv8l thumbv7 thumbv7a",
     "armv7"},
    {"riscv64gc rv64", "riscv64"},
    {"riscv32gc rv32", "riscv32"},
    {"loong64", "loongarch64"},
    {"ppc64le ppc64el", "powerpc64le"},
    {"ppc64", "powerpc64"},
    {"ppc ppc32", "powerpc"},
    {"systemz", "s390x"},
    {"sparcv9", "sparc64"},
    {"sparcv8", "sparc"},
    {0}};

static const Spelling systems[] = {
    {"linux?", "linux"},
    {"darwin? macos? macosx?", "macos"},
    {"windows? win32 mingw32 mingw64", "windows"},
    {"aix?", "aix"},
    {"elfiamcu", "elfiamcu"},
    {"wasi wasip?", "wasi"},
    {"amdhsa", "amdhsa"},
    {"cuda", "cuda"},
    {0}};

static const Spelling environments[] = {
    {"gnu gnuabi64 mingw32 mingw64", "gnu"},
    {"musl muslabi64", "musl"},
    {"msvc?", "msvc"},
    {"gnueabihf musleabihf eabihf", "eabihf"},
    {"gnueabi musleabi eabi", "eabi"},
    {0}};

/// Words that name no system, wherever they stand.
static const char neutralWords[] =
    "unknown none elf pc w64 apple ibm amd nvidia";

typedef struct Triple {
  char architecture[16];
  const char *system, *environment; ///< NULL where it has none.
  bool isBare;                      ///< Nothing but the architecture.
} Triple;

static bool matchesPattern(const char *word, const char *pattern) {
  size_t length = strcspn(pattern, "? ");
  if (strncmp(word, pattern, length) != 0)
    return false;
  word += length;
  if (pattern[length] == '?')
    word += strspn(word, "0123456789.");
  return *word == '\0';
}

static bool matchesAny(const char *word, const char *patterns) {
  for (; *patterns; patterns += strspn(patterns, " ")) {
    if (matchesPattern(word, patterns))
      return true;
    patterns += strcspn(patterns, " ");
  }
  return false;
}

static const char *meaningOf(const char *word, const Spelling *spellings) {
  for (; spellings->patterns; ++spellings)
    if (matchesAny(word, spellings->patterns))
      return spellings->meaning;
  return NULL;
}

/// Copies the next word, in lower case, and steps over it.
static bool readWord(const char **text, char *word, size_t capacity) {
  size_t length = strcspn(*text, "- \t\r\n");
  if (length >= capacity)
    return false;
  for (size_t i = 0; i < length; ++i) {
    char c = (*text)[i];
    word[i] = (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
  }
  word[length] = '\0';
  *text += length;
  return true;
}

static bool parseTriple(const char *text, Triple *triple) {
  static const char blanks[] = " \t\r\n";
  *triple = (Triple){0};
  text += strspn(text, blanks);
  char *architecture = triple->architecture;
  if (!strncmp(text, "x86-64", 6)) {
    memcpy(architecture, "x86_64", 7);
    text += 6;
  } else if (!readWord(&text, architecture, sizeof triple->architecture)) {
    return false;
  }
  const char *usual = meaningOf(architecture, architectures);
  if (usual)
    memcpy(architecture, usual, strlen(usual) + 1);

  triple->isBare = *text != '-';
  for (unsigned position = 1; *text == '-'; ++position) {
    char word[40];
    ++text;
    if (!readWord(&text, word, sizeof word))
      return false;
    const char *system = meaningOf(word, systems);
    const char *environment = meaningOf(word, environments);
    if (system && triple->system)
      return false;
    triple->system = system ? system : triple->system;
    triple->environment = environment ? environment : triple->environment;
    // Any word may be the vendor; elsewhere a strange one ("gnux32",
    // "freebsd") may well mean another ABI.
    bool isVendor = position == 1 && *text == '-';
    if (!system && !environment && !isVendor && *word &&
        !matchesAny(word, neutralWords))
      return false;
  }
  return text[strspn(text, blanks)] == '\0';
}

static bool same(const char *a, const char *b) {
  return a && b ? !strcmp(a, b) : a == b;
}

/// How well a line of the table suits what was asked for; 0 is not at all.
static int suitability(const Triple *asked, const Triple *known) {
  if (!same(asked->architecture, known->architecture))
    return 0;
  // These keep their Linux conventions when there is no operating system.
  bool sameWhenFreestanding =
      asked->isBare ||
      matchesAny(asked->architecture,
                 "x86_64 aarch64 armv7 riscv? loongarch64 wasm32 nvptx64");
  if (!same(asked->system, known->system) &&
      (asked->system || !sameWhenFreestanding))
    return 0;
  if (same(asked->environment, known->environment))
    return 2;
  bool muslAsGnu = same(asked->environment, "musl") &&
                   same(known->environment, "gnu") &&
                   same(known->system, "linux");
  // With no environment Arm is soft-float, as it is to LLVM.
  bool byDefault = !asked->environment && !same(known->environment, "eabihf");
  return muslAsGnu || byDefault;
}

const KnownTarget *abiFindKnownTarget(const char *triple) {
  Triple asked;
  if (!parseTriple(triple, &asked))
    return NULL;
  const KnownTarget *best = NULL;
  int bestScore = 0;
  const KnownTarget *known = NULL;
  for (size_t i = 0; (known = abiGetKnownTarget(i)); ++i) {
    Triple parsed;
    parseTriple(known->triple, &parsed);
    int score = suitability(&asked, &parsed);
    // With no system named, the first line of an architecture is its usual one.
    if (score > bestScore && (!best || asked.system || asked.environment)) {
      best = known;
      bestScore = score;
    }
  }
  return best;
}
