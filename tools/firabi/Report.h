// Reports on the procedures of Fortran source or FIR, in JSON.
// Every output format is drawn from this one description.
#ifndef FIRABI_REPORT_H
#define FIRABI_REPORT_H

#include "Input.h"
#include "Json.h"

/// The report on one target, or NULL after a message. With `keepGoing`, a
/// function that cannot be lowered gets an "error" member instead.
json_t *reportTarget(const Request *request, const char *triple,
                     const Input *input, bool keepGoing);

#endif
