#include "Tool.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

const char *toolName;

static void printMessage(Severity severity, Place place, const char *text) {
  static const char *const names[] = {"", "note", "warning", "error"};
  fputs(place.file ? place.file : toolName, stderr);
  if (place.line)
    fprintf(stderr, ":%u", place.line);
  if (place.line && place.column)
    fprintf(stderr, ":%u", place.column);
  fprintf(stderr, ": %s: %s\n", names[severity], text);
}

static void runOutOfMemory(void) {
  printMessage(SEVERITY_ERROR, (Place){0}, "out of memory");
  exit(EXIT_FAILURE);
}

const Client toolClient = {printMessage, runOutOfMemory};

int failUsage(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fprintf(stderr, "%s: error: ", toolName);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fprintf(stderr, "; see '%s --help'\n", toolName);
  return EXIT_USAGE;
}

int failOption(int status, const char *argument) {
  return status == ':' ? failUsage("option '%s' needs a value", argument)
                       : failUsage("unknown option '%s'", argument);
}

static uintptr_t stackTop, stackLimit;

static void onSegmentationFault(int number, siginfo_t *fault, void *unused) {
  static const char message[] = ": error: the input is nested too deeply\n";
  (void)unused;
  if (stackTop - (uintptr_t)fault->si_addr < stackLimit + (1 << 20) &&
      write(STDERR_FILENO, toolName, strlen(toolName)) >= 0 &&
      write(STDERR_FILENO, message, sizeof message - 1) >= 0)
    _exit(EXIT_FAILURE);
  raise(number);
}

void catchStackOverflow(void) {
  static char reserve[1 << 16];
  struct rlimit limit;
  if (getrlimit(RLIMIT_STACK, &limit) || limit.rlim_cur == RLIM_INFINITY)
    return;
  stackTop = (uintptr_t)__builtin_frame_address(0);
  stackLimit = limit.rlim_cur;
  sigaltstack(&(stack_t){.ss_sp = reserve, .ss_size = sizeof reserve}, NULL);
  sigaction(
      SIGSEGV,
      &(struct sigaction){.sa_sigaction = onSegmentationFault,
                          .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND},
      NULL);
}

static bool failToWrite(const char *name, const char *quote) {
  fprintf(stderr, "%s: error: cannot write %s%s%s: %s\n", toolName, quote, name,
          quote, strerror(errno));
  return false;
}

bool finishOutput(void) {
  return (!fflush(stdout) && !ferror(stdout)) ||
         failToWrite("to standard output", "");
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
  Task task = {.client = &toolClient};
  char *fresh = formatIn(&task, "%.*s.firabi-XXXXXX",
                         slash ? (int)(slash + 1 - path) : 0, path);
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
  endTask(&task);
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
  return written || failToWrite(path, "'");
}
