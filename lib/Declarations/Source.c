#include "Source.h"

#include "Files.h"
#include "FrontEnd.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/// flang would read such a file as one line, and a leading comment as all.
static bool checkLineEnds(Task *task, const char *path) {
  Text source;
  if (!readFile(task, path, &source))
    return false;
  bool endsLinesInCR = strchr(source.data, '\r') && !strchr(source.data, '\n');
  free(source.data);
  return !endsLinesInCR ||
         failIn(task,
                "the lines of '%s' end in CR alone; flang needs LF or CRLF",
                path);
}

static bool compileAloud(Task *task, const Compilers *compilers,
                         const char *file, const char *triple,
                         FlangReading reading) {
  if (!checkLineEnds(task, file))
    return false;
  FirabiTarget *target =
      triple ? firabiTargetCreate(triple, NULL, NULL, NULL) : NULL;
  Words job = {0};
  addWords(task, &job, compilers->flang, "-fc1", "-w", "-module-dir",
           compilers->folder, NULL);
  if (target)
    addWords(task, &job, "-triple", tripleForReading(target), NULL);
  addAllWords(task, &job, &compilers->options.flang);
  addWord(task, &job, formatIn(task, "%s%s", *file == '-' ? "./" : "", file));
  bool isRead = readWithRepairs(task, &job, target, reading);
  firabiTargetDestroy(target);
  return isRead || failIn(task, "flang cannot compile '%s'%s%s", file,
                          triple ? " for " : "", triple ? triple : "");
}

/// flang's parser has no other way to be silenced.
bool compileSource(Task *task, const Compilers *compilers, const char *file,
                   const char *triple, FlangReading reading) {
  int saved = compilers->isQuiet ? dup(STDERR_FILENO) : -1;
  int nowhere = saved < 0 ? -1 : open("/dev/null", O_WRONLY);
  if (nowhere >= 0) {
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
  }
  bool isRead = compileAloud(task, compilers, file, triple, reading);
  if (saved >= 0) {
    dup2(saved, STDERR_FILENO);
    close(saved);
  }
  return isRead;
}
