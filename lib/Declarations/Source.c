#include "Source.h"

#include "Files.h"
#include "FrontEnd.h"

#include <stdlib.h>
#include <string.h>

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

bool compileSource(Task *task, const Compilers *compilers, const char *file,
                   const char *triple, FlangReading reading) {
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
  if (!isRead && !reading.isQuiet)
    failIn(task, "flang cannot compile '%s'%s%s", file, triple ? " for " : "",
           triple ? triple : "");
  return isRead;
}
