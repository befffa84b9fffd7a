// One piece of work for a tool: the memory that it uses, and where its messages
// go. The libraries behind the tools print nothing and never exit, so the tool
// says what to do with a message, and when memory runs out.
#ifndef FIRABI_TASK_H
#define FIRABI_TASK_H

#include "Arena.h"

#include <stdbool.h>

/// `file` is NULL if it is unknown.
typedef struct Place {
  const char *file;
  unsigned line, column;
} Place;

typedef enum Severity {
  SEVERITY_NONE,
  SEVERITY_NOTE,
  SEVERITY_WARNING,
  SEVERITY_ERROR
} Severity;

typedef struct Client {
  void (*tell)(Severity severity, Place place, const char *text);
  void (*runOutOfMemory)(void); ///< It must not return.
} Client;

/// All that is allocated in a task lives until endTask, and starts as zeros.
typedef struct Task {
  const Client *client;
  Arena arena;
} Task;

/// A task for the same client, whose memory can be given back sooner.
static inline Task subtaskOf(const Task *task) {
  return (Task){.client = task->client};
}

static inline void endTask(Task *task) { arenaDestroy(&task->arena); }

/// Passes on what something else has allocated, unless that is NULL.
__attribute__((returns_nonnull)) void *checkIn(const Task *task, void *memory);

__attribute__((returns_nonnull)) void *allocateIn(Task *task, size_t count,
                                                  size_t size);

/// Returns `items`, or a copy, with room for one more than `count`. The array
/// starts as NULL, and grows only in this way.
__attribute__((returns_nonnull)) void *growIn(Task *task, void *items,
                                              size_t count, size_t size);

/// Adds to any struct that has `items` and `count`.
#define APPEND(task, list, ...)                                                \
  ((list)->items = (__typeof__((list)->items))growIn(                          \
       task, (void *)(list)->items, (list)->count,                             \
       sizeof(__typeof__(*(list)->items))),                                    \
   (list)->items[(list)->count] = (__VA_ARGS__), (void)++(list)->count)

__attribute__((format(printf, 2, 3), returns_nonnull)) char *
formatIn(Task *task, const char *format, ...);

__attribute__((format(printf, 4, 5))) void
tellAt(Task *task, Severity severity, Place place, const char *format, ...);

/// Tells of an error that has no place, and returns false.
__attribute__((format(printf, 2, 3))) bool failIn(Task *task,
                                                  const char *format, ...);

#endif
