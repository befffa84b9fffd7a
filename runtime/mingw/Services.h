// Services of the system as POSIX has them, for the edits in edits.txt.
#ifndef FIRABI_RUNTIME_SERVICES_H
#define FIRABI_RUNTIME_SERVICES_H

#include <time.h>

#ifdef __cplusplus
extern "C" {
#endif

// MinGW's clock_gettime would make every program need the threads library.
#undef CLOCK_REALTIME
#undef CLOCK_MONOTONIC
#undef CLOCK_PROCESS_CPUTIME_ID
#define CLOCK_REALTIME 0
#define CLOCK_MONOTONIC 1
#define CLOCK_PROCESS_CPUTIME_ID 2
#define clock_gettime firabiRuntimeReadClock
int firabiRuntimeReadClock(int clock, struct timespec *time);

/// How far a local time is ahead of UTC.
int firabiRuntimeMinutesAhead(const struct tm *local);
/// The same as +hhmm; msvcrt's strftime gives a name for %z. Returns the
/// length.
size_t firabiRuntimeWriteZone(char *text, size_t size, const struct tm *local);

/// Unlike msvcrt's rename, it replaces a file that has the new name.
int firabiRuntimeRename(const char *from, const char *to);

#ifdef __cplusplus
}
#endif
#endif
