// Checks Fortran's BIND(C) entities against C headers, on each target.
#ifndef FIRABI_CHECK_H
#define FIRABI_CHECK_H

#include "Json.h"
#include "Request.h"

/// The findings and the counts, as docs/schema.json has them; NULL after a
/// message.
json_t *checkBindings(const Request *request);

#endif
