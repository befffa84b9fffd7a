// The runtime's locks, for a system with one thread.
#ifndef FIRABI_RUNTIME_PTHREAD_H
#define FIRABI_RUNTIME_PTHREAD_H

#define __NEED_pthread_t
#define __NEED_pthread_mutex_t
#include <bits/alltypes.h>

#define pthread_mutex_init(mutex, attributes) ((void)0)
#define pthread_mutex_destroy(mutex) ((void)0)
#define pthread_mutex_lock(mutex) 0
#define pthread_mutex_trylock(mutex) 0
#define pthread_mutex_unlock(mutex) ((void)0)
#define pthread_self() ((pthread_t)0)
#define pthread_equal(a, b) 1

#endif
