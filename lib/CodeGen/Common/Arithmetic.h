// Sizes, alignments and counts.
#ifndef FIRABI_ARITHMETIC_H
#define FIRABI_ARITHMETIC_H

#include <stdbool.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline uint64_t minOf(uint64_t a, uint64_t b) { return a < b ? a : b; }
static inline uint64_t maxOf(uint64_t a, uint64_t b) { return a > b ? a : b; }

static inline uint64_t divideCeil(uint64_t value, uint64_t unit) {
  return (value + unit - 1) / unit;
}

/// `alignment` is a power of two.
static inline uint64_t alignTo(uint64_t value, uint64_t alignment) {
  return (value + alignment - 1) & ~(alignment - 1);
}

static inline bool isPowerOfTwo(uint64_t value) {
  return value && !(value & (value - 1));
}

/// Adds a number to a hash.
static inline uint64_t mixed(uint64_t hash, uint64_t number) {
  hash = (hash ^ number) * UINT64_C(0x9E3779B97F4A7C15);
  return hash ^ hash >> 32;
}

#endif
