#include "Setting.h"

#include "ModuleTarget.h"

static bool openFor(FirabiRewriteOptions options, MlirModule module,
                    Setting *setting, FirabiError *error) {
  MlirOperation op = mlirModuleGetOperation(module);
  ModuleTarget resolved;
  return resolveModuleTarget(op, &options, &setting->task.arena, &resolved,
                             error) &&
         importerInit(&setting->importer, resolved.target, op, error);
}

bool openSetting(Task *task, const Compilers *compilers, const char *triple,
                 MlirModule module, Setting *setting) {
  *setting = (Setting){.task = subtaskOf(task)};
  FirabiRewriteOptions options = compilers->target;
  options.triple = triple;
  MlirModule empty =
      mlirModuleCreateEmpty(mlirLocationUnknownGet(compilers->context));
  FirabiError error;
  bool isOpen = openFor(options, module.ptr ? module : empty, setting, &error);
  mlirModuleDestroy(empty);
  if (!isOpen)
    closeSetting(setting);
  return isOpen || failIn(task, "%s", error.message);
}

void closeSetting(Setting *setting) {
  importerDestroy(&setting->importer);
  endTask(&setting->task);
}
