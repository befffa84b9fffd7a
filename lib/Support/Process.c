#include "Process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/// While one is open, a signal that would end the tool ends the running child
/// instead, and takes effect once the folder is removed.
typedef struct Workspace {
  Task *task;
  char *folder;
  sigset_t awaited, previous;
  int interruption;
} Workspace;

static bool openWorkspace(Task *task, Workspace *workspace) {
  static const int fatal[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE};
  *workspace = (Workspace){.task = task};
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
  workspace->folder =
      formatIn(task, "%s/firabi-XXXXXX", absolutePath(task, parent));
  return mkdtemp(workspace->folder) ||
         failIn(task, "cannot make a temporary folder in '%s': %s", parent,
                strerror(errno));
}

static void closeWorkspace(Workspace *workspace) {
  emptyFolder(workspace->folder);
  rmdir(workspace->folder);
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
    failIn(workspace->task, "ended by a signal: %s",
           strsignal(WTERMSIG(status)));
  return EXIT_FAILURE;
}

int runWithFolder(Task *task, int (*work)(const char *folder, void *userData),
                  void *userData) {
  Workspace workspace;
  if (!openWorkspace(task, &workspace))
    return EXIT_FAILURE;
  fflush(NULL);
  pid_t child = fork();
  if (!child) {
    sigprocmask(SIG_SETMASK, &workspace.previous, NULL);
    exit(work(workspace.folder, userData));
  }
  int status = child > 0 ? await(&workspace, child)
                         : !failIn(task, "cannot fork: %s", strerror(errno));
  closeWorkspace(&workspace);
  return status;
}

bool readOutput(Task *task, const Words *command, Text *output) {
  const char *program = command->items[0];
  int ends[2];
  if (pipe2(ends, O_CLOEXEC))
    return failIn(task, "cannot run '%s': %s", program, strerror(errno));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  pid_t child = 0;
  int cause = posix_spawnp(&child, program, &actions, NULL,
                           (char *const *)command->items, environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  FILE *stream = checkIn(task, fdopen(ends[0], "rb"));
  *output = readStream(task, stream);
  fclose(stream);
  int status = 0;
  if (cause)
    return failIn(task, "cannot run '%s': %s", program, strerror(cause));
  waitpid(child, &status, 0);
  return !status || failIn(task, "'%s' failed", program);
}
