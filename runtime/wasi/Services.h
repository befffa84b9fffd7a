// Services of POSIX that WASI lacks. It has one user, and no name for its host.
#ifndef FIRABI_RUNTIME_SERVICES_H
#define FIRABI_RUNTIME_SERVICES_H

#include <errno.h>
#include <unistd.h>

#ifdef __cplusplus
extern "C" int firabiRuntimeOpenScratch(void);
extern "C" double firabiRuntimeProcessorTime(void);
#endif

#define getuid() 0
#define getgid() 0
#define getlogin_r(name, size) ENOSYS
#define gethostname(name, size) (errno = ENOSYS, -1)

#endif
