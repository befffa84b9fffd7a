// Finds the flang whose intrinsic modules and runtime library the tools use.
#ifndef FIRABI_INSTALLATION_H
#define FIRABI_INSTALLATION_H

#include "Words.h"

/// The real path of $FIRABI_FLANG; else the flang of the download that this is
/// part of; else the one that firabi was built with; else that version's on the
/// PATH. NULL after a message.
const char *findFlang(Task *task);

/// The folder of the download's own libraries, if `flang` is the download's; or
/// NULL.
const char *bundledLibraries(Task *task, const char *flang);

/// The program that must take over a command which loads a plugin. It is NULL
/// for any other command, and in that program itself.
const char *findPluginHost(Task *task, const Words *command);

#endif
