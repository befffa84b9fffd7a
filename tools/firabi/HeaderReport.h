// Reports on the functions of a C header, in JSON.
#ifndef FIRABI_HEADERREPORT_H
#define FIRABI_HEADERREPORT_H

#include "Json.h"
#include "Request.h"

/// As reportTarget. With `keepGoing`, a target that lacks the system headers
/// gets a report with no functions, and a note on standard error.
json_t *reportHeader(const Request *request, const char *triple,
                     bool keepGoing);

#endif
