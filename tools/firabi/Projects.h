// The commands that work on a project's files: check and header.
#ifndef FIRABI_PROJECTS_H
#define FIRABI_PROJECTS_H

#include "Request.h"

/// Each returns the exit status.
int runCheck(const Request *request);
int runHeader(const Request *request);

#endif
