// Compares the BIND(C) interfaces that have one C name with each other.
#ifndef FIRABI_MATCHTWINS_H
#define FIRABI_MATCHTWINS_H

#include "Search.h"

void matchTwins(const Search *search);

#endif
