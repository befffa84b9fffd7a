// One target as the user chooses it, with its types.
#ifndef FIRABI_SETTING_H
#define FIRABI_SETTING_H

#include "Compilers.h"
#include "ImportTypes.h"

typedef struct Setting {
  Task task;         ///< For all that is kept about this target.
  Importer importer; ///< It owns the target and its types.
} Setting;

/// `triple` is NULL for the target of `module`, or else for the host. `module`
/// may be null. Says why if it fails.
bool openSetting(Task *task, const Compilers *compilers, const char *triple,
                 MlirModule module, Setting *setting);
void closeSetting(Setting *setting);

#endif
