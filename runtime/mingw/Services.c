#include "Services.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum { TICKS_PER_SECOND = 10000000, NANOSECONDS_PER_SECOND = 1000000000 };

static int64_t ticksOf(FILETIME time) {
  return (int64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
}

static int setTime(struct timespec *time, int64_t count, int64_t perSecond) {
  time->tv_sec = count / perSecond;
  time->tv_nsec =
      (long)(count % perSecond * NANOSECONDS_PER_SECOND / perSecond);
  return 0;
}

int firabiRuntimeReadClock(int clock, struct timespec *time) {
  if (clock == CLOCK_REALTIME) {
    // Windows counts from 1601, and POSIX from 1970.
    const int64_t ticksBefore1970 = INT64_C(11644473600) * TICKS_PER_SECOND;
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return setTime(time, ticksOf(now) - ticksBefore1970, TICKS_PER_SECOND);
  }
  if (clock == CLOCK_MONOTONIC) {
    LARGE_INTEGER count;
    LARGE_INTEGER rate;
    if (!QueryPerformanceCounter(&count) || !QueryPerformanceFrequency(&rate))
      return -1;
    return setTime(time, count.QuadPart, rate.QuadPart);
  }
  FILETIME unused;
  FILETIME kernel;
  FILETIME user;
  if (!GetProcessTimes(GetCurrentProcess(), &unused, &unused, &kernel, &user))
    return -1;
  return setTime(time, ticksOf(kernel) + ticksOf(user), TICKS_PER_SECOND);
}

int firabiRuntimeMinutesAhead(const struct tm *local) {
  // Both functions write to their argument.
  struct tm asUTC = *local;
  struct tm asLocal = *local;
  return (int)((_mkgmtime64(&asUTC) - _mktime64(&asLocal)) / 60);
}

size_t firabiRuntimeWriteZone(char *text, size_t size, const struct tm *local) {
  int minutes = firabiRuntimeMinutesAhead(local);
  return (size_t)snprintf(text, size, "%c%02d%02d", minutes < 0 ? '-' : '+',
                          abs(minutes) / 60, abs(minutes) % 60);
}

int firabiRuntimeRename(const char *from, const char *to) {
  // A second failure, of the C library's own function, sets errno.
  return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING) ? 0
                                                          : rename(from, to);
}
