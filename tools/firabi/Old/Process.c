#include "Process.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/// While one is open, a signal that would end the tool ends the running child
/// instead, and takes effect once the folder is removed.
typedef struct Workspace {
  char *folder;
  sigset_t awaited, previous;
  int interruption;
} Workspace;

static bool openWorkspace(Workspace *workspace) {
  static const int fatal[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE};
  *workspace = (Workspace){0};
  sigemptyset(&workspace->awaited);
  signal(SIGCHLD, SIG_DFL);
  sigaddset(&workspace->awaited, SIGCHLD);
  for (size_t i = 0; i < sizeof fatal / sizeof *fatal; ++i) {
    struct sigaction action;
    if (!sigaction(fatal[i], NULL, &action) && action.sa_handler != SIG_IGN)
      sigaddset(&workspace->awaited, fatal[i]);
  }
  sigprocmask(SIG_BLOCK, &workspace->awaited, &workspace->previous);
  const char *parent = getenv("TMPDIR");
  parent = parent && *parent ? parent : "/tmp";
  char *absolute = absolutePath(parent);
  workspace->folder = format("%s/firabi-XXXXXX", absolute);
  free(absolute);
  if (mkdtemp(workspace->folder))
    return true;
  fail("cannot make a temporary folder in '%s': %s", parent, strerror(errno));
  free(workspace->folder);
  return false;
}

static int removeEntry(const char *path, const struct stat *status, int kind,
                       struct FTW *position) {
  (void)status, (void)kind, (void)position;
  return remove(path);
}

static void closeWorkspace(Workspace *workspace) {
  nftw(workspace->folder, removeEntry, 8, FTW_DEPTH | FTW_PHYS);
  free(workspace->folder);
  if (workspace->interruption)
    raise(workspace->interruption);
  sigprocmask(SIG_SETMASK, &workspace->previous, NULL);
}

static int await(Workspace *workspace, pid_t child) {
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    int received = sigwaitinfo(&workspace->awaited, NULL);
    if (received > 0 && received != SIGCHLD) {
      workspace->interruption = received;
      kill(child, received);
    }
  }
  if (WIFEXITED(status))
    return WEXITSTATUS(status);
  if (WTERMSIG(status) == SIGPIPE)
    workspace->interruption = SIGPIPE;
  if (!workspace->interruption)
    fail("ended by a signal: %s", strsignal(WTERMSIG(status)));
  return EXIT_FAILURE;
}

int runWithFolder(int (*work)(const char *folder, void *userData),
                  void *userData) {
  Workspace workspace;
  if (!openWorkspace(&workspace))
    return EXIT_FAILURE;
  fflush(NULL);
  pid_t child = fork();
  if (!child) {
    sigprocmask(SIG_SETMASK, &workspace.previous, NULL);
    exit(work(workspace.folder, userData));
  }
  int status = child > 0 ? await(&workspace, child)
                         : !fail("cannot fork: %s", strerror(errno));
  closeWorkspace(&workspace);
  return status;
}

bool readOutput(const Arguments *command, Text *output) {
  const char *program = command->items[0];
  int ends[2];
  if (pipe2(ends, O_CLOEXEC))
    return fail("cannot run '%s': %s", program, strerror(errno));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  pid_t child = 0;
  int cause =
      posix_spawnp(&child, program, &actions, NULL, command->items, environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  FILE *stream = checkMemory(fdopen(ends[0], "rb"));
  *output = readStream(stream);
  fclose(stream);
  int status = 0;
  if (cause)
    return fail("cannot run '%s': %s", program, strerror(cause));
  waitpid(child, &status, 0);
  return !status || fail("'%s' failed", program);
}
