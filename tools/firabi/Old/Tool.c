#include "Tool.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void printError(const char *format, va_list arguments) {
  fprintf(stderr, "%s: error: ", toolName);
  vfprintf(stderr, format, arguments);
}

bool fail(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  printError(format, arguments);
  va_end(arguments);
  fputc('\n', stderr);
  return false;
}

int failUsage(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  printError(format, arguments);
  va_end(arguments);
  fprintf(stderr, "; see '%s --help'\n", toolName);
  return EXIT_USAGE;
}

int failOption(int status, const char *argument) {
  return status == ':' ? failUsage("option '%s' needs a value", argument)
                       : failUsage("unknown option '%s'", argument);
}

void *checkMemory(void *memory) {
  if (!memory) {
    fail("out of memory");
    exit(EXIT_FAILURE);
  }
  return memory;
}

char *format(const char *format, ...) {
  char *text = NULL;
  va_list arguments;
  va_start(arguments, format);
  int length = vasprintf(&text, format, arguments);
  va_end(arguments);
  return checkMemory(length < 0 ? NULL : text);
}

void append(char **text, const char *separator, const char *more) {
  char *longer =
      *text ? format("%s%s%s", *text, separator, more) : format("%s", more);
  free(*text);
  *text = longer;
}

char *absolutePath(const char *path) {
  char *real = realpath(path, NULL);
  return real ? real : format("%s", path);
}

Text readStream(FILE *file) {
  Text text = {0};
  for (size_t capacity = 1 << 16;; capacity *= 2) {
    text.data = checkMemory(realloc(text.data, capacity + 1));
    text.length +=
        fread(text.data + text.length, 1, capacity - text.length, file);
    if (text.length < capacity)
      break;
  }
  text.data[text.length] = '\0';
  return text;
}

bool readFile(const char *path, Text *text) {
  *text = (Text){0};
  bool isNamed = strcmp(path, "-") != 0;
  FILE *file = isNamed ? fopen(path, "rb") : stdin;
  if (!file)
    return fail("cannot read '%s': %s", path, strerror(errno));
  *text = readStream(file);
  bool read =
      !ferror(file) || fail("cannot read '%s': %s", path, strerror(errno));
  if (isNamed)
    fclose(file);
  if (!read) {
    free(text->data);
    *text = (Text){0};
  }
  return read;
}

bool finishOutput(void) {
  return (!fflush(stdout) && !ferror(stdout)) ||
         fail("cannot write to standard output: %s", strerror(errno));
}

static bool writeAndClose(FILE *file, void (*write)(FILE *, void *),
                          void *userData) {
  if (!file)
    return false;
  write(file, userData);
  bool written = !ferror(file);
  return !fclose(file) && written;
}

static bool replaceFile(const char *path, mode_t mode,
                        void (*write)(FILE *, void *), void *userData) {
  // The new file lies beside the old, so that renaming it is atomic.
  const char *slash = strrchr(path, '/');
  char *fresh =
      format("%.*s.firabi-XXXXXX", slash ? (int)(slash + 1 - path) : 0, path);
  sigset_t interruptions;
  sigset_t previous;
  sigemptyset(&interruptions);
  sigaddset(&interruptions, SIGINT);
  sigaddset(&interruptions, SIGHUP);
  sigaddset(&interruptions, SIGTERM);
  sigaddset(&interruptions, SIGXFSZ);
  sigprocmask(SIG_BLOCK, &interruptions, &previous);
  int descriptor = mkstemp(fresh);
  bool replaced = descriptor >= 0 && !fchmod(descriptor, mode) &&
                  writeAndClose(fdopen(descriptor, "wb"), write, userData) &&
                  !rename(fresh, path);
  int cause = errno;
  if (!replaced && descriptor >= 0)
    unlink(fresh);
  sigprocmask(SIG_SETMASK, &previous, NULL);
  free(fresh);
  errno = cause;
  return replaced;
}

bool writeFile(const char *path, void (*write)(FILE *, void *),
               void *userData) {
  if (!strcmp(path, "-")) {
    write(stdout, userData);
    return finishOutput();
  }
  signal(SIGXFSZ, SIG_IGN);
  struct stat status;
  bool written = false;
  if (stat(path, &status) != 0) {
    mode_t mask = umask(0);
    umask(mask);
    written = replaceFile(path, 0666 & ~mask, write, userData);
  } else if (S_ISREG(status.st_mode)) {
    char *real = realpath(path, NULL);
    written = real && !access(real, W_OK) &&
              replaceFile(real, status.st_mode & 0777, write, userData);
    free(real);
  } else {
    written = writeAndClose(fopen(path, "wb"), write, userData);
  }
  return written || fail("cannot write '%s': %s", path, strerror(errno));
}
