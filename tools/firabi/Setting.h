// One target as the command line chooses it, where no FIR module has a say.
#ifndef FIRABI_SETTING_H
#define FIRABI_SETTING_H

#include "Arena.h"
#include "ImportTypes.h"
#include "Request.h"

typedef struct Setting {
  Arena arena;
  Importer importer; ///< It owns the target and its types.
} Setting;

/// `triple` is NULL for the host. Says why if it fails.
bool openSetting(const Request *request, const char *triple, Setting *setting);
void closeSetting(Setting *setting);

#endif
