#include "Setting.h"

#include "ModuleTarget.h"
#include "Modules.h"

bool openSetting(const Request *request, const char *triple, Setting *setting) {
  *setting = (Setting){0};
  MlirModule empty =
      mlirModuleCreateEmpty(mlirLocationUnknownGet(getContext()));
  MlirOperation module = mlirModuleGetOperation(empty);
  FirabiRewriteOptions options = request->target;
  options.triple = triple;
  ModuleTarget resolved;
  FirabiError error;
  bool isOpen =
      resolveModuleTarget(module, &options, &setting->arena, &resolved,
                          &error) &&
      importerInit(&setting->importer, resolved.target, module, &error);
  mlirModuleDestroy(empty);
  if (!isOpen)
    closeSetting(setting);
  return isOpen || fail("%s", error.message);
}

void closeSetting(Setting *setting) {
  importerDestroy(&setting->importer);
  arenaDestroy(&setting->arena);
}
