// Triples, ABI names and features.
#include "Check.h"

static const char *canonical(const char *triple) {
  FirabiTarget *target = firabiTargetCreate(triple, NULL, NULL, NULL);
  const char *found = target ? firabiTargetGetTriple(target) : "unknown";
  firabiTargetDestroy(target);
  return found;
}

static const char *abiOf(const char *triple, const char *abi,
                         const char *features) {
  FirabiTarget *target = firabiTargetCreate(triple, abi, features, NULL);
  const char *found = firabiTargetGetABI(target);
  firabiTargetDestroy(target);
  return found;
}

static void testSpellings(void) {
  static const char *const spellings[][2] = {
      {"amd64-unknown-linux-gnu", "x86_64-linux-gnu"},
      {" X86_64-PC-Linux-GNU\r\n", "x86_64-linux-gnu"},
      {"x86-64", "x86_64-linux-gnu"},
      {"x86_64-redhat-linux", "x86_64-linux-gnu"},
      {"x86_64-alpine-linux-musl", "x86_64-linux-gnu"},
      {"x86_64-apple-darwin23.1.0", "x86_64-apple-macos"},
      {"x86_64-w64-mingw32", "x86_64-w64-windows-gnu"},
      {"x86_64-pc-windows-gnu", "x86_64-w64-windows-gnu"},
      {"x86_64-windows", "x86_64-pc-windows-msvc"},
      {"x86_64-pc-windows-msvc19.33.0", "x86_64-pc-windows-msvc"},
      {"i386-linux-gnu", "i686-linux-gnu"},
      {"i586-pc-linux-gnu", "i686-linux-gnu"},
      {"i386-pc-win32", "i686-pc-windows-msvc"},
      {"i586-intel-elfiamcu", "i386-pc-elfiamcu"},
      {"arm64", "aarch64-linux-gnu"},
      {"aarch64-apple-macosx14.0.0", "arm64-apple-macos"},
      {"arm-linux-gnueabihf", "armv7-linux-gnueabihf"},
      {"armv7l-linux-musleabi", "armv7-linux-gnueabi"},
      {"thumbv7-none-eabi", "armv7-linux-gnueabi"},
      {"riscv64-unknown-elf", "riscv64-linux-gnu"},
      {"ppc64le-linux", "powerpc64le-linux-gnu"},
      {"ppc64", "powerpc64-linux-gnu"},
      {"ppc64-unknown-linux-musl", "powerpc64-linux-musl"},
      {"powerpc64-ibm-aix7.3.0.0", "powerpc64-ibm-aix"},
      {"sparcv9-unknown-linux-gnu", "sparc64-linux-gnu"},
      {"wasm32-unknown-wasi", "wasm32-wasip1"},
      {"wasm32-unknown-unknown", "wasm32-wasip1"},
      {"lanai-unknown-unknown", "lanai"},
      {"amdgcn--amdhsa", "amdgcn-amd-amdhsa"},
      // These name other ABIs, and must not pass for their neighbours.
      {"x86_64-linux-gnux32", "x86_64-linux-gnux32"},
      {"x86_64-unknown-freebsd14", "x86_64-unknown-freebsd"},
      {"x86_64-pc-cygwin", "x86_64-pc-windows-cygnus"},
      {"i686-w64-mingw32", "i686-w64-windows-gnu"},
      {"aarch64_be-linux-gnu", "unknown"},
      {"armv7-unknown-linux-gnu", "armv7-linux-gnueabi"},
      {"aarch64-linux-android", "aarch64-linux-android"},
      {"mips64el-linux-gnuabin32", "unknown"},
      {"powerpc-unknown-elf", "powerpc-unknown-unknown"},
      {"x86_64-cygwin-gnu", "x86_64-pc-windows-cygnus"},
      {"armv7hl-suse-linux-gnueabi", "armv7-linux-gnueabihf"},
      {"armebv7-linux-gnueabi", "unknown"},
      {"armv7eb-linux-gnueabi", "unknown"},
      {"x86_64 linux", "unknown"},
      {"", "unknown"}};
  for (size_t i = 0; i < COUNT_OF(spellings); ++i)
    check(!strcmp(canonical(spellings[i][0]), spellings[i][1]), spellings[i][0],
          __LINE__);
  size_t count = 0;
  for (; firabiGetKnownTriple(count); ++count)
    CHECK_TEXT(canonical(firabiGetKnownTriple(count)),
               firabiGetKnownTriple(count));
  CHECK(count == 30);
}

int main(void) {
  testSpellings();
  CHECK_TEXT(abiOf("riscv64", NULL, NULL), "lp64d");
  CHECK_TEXT(abiOf("riscv64", NULL, "+m, +f, -d"), "lp64f");
  CHECK_TEXT(abiOf("riscv32", "", "-f,-d"), "ilp32");
  CHECK_TEXT(abiOf("riscv64", "lp64", "+d"), "lp64");
  CHECK_TEXT(abiOf("riscv64-unknown-elf", NULL, NULL), "lp64");
  CHECK_TEXT(abiOf("loongarch64-linux-gnusf", NULL, NULL), "lp64s");
  CHECK_TEXT(abiOf("sparc64", "gcc", NULL), "gcc");
  CHECK_FAILS(firabiTargetCreate("aarch64", "aapcs-soft", NULL, &error),
              FIRABI_UNKNOWN_TARGET, "unknown ABI");
  CHECK_FAILS(firabiTargetCreate("riscv32", NULL, "+e", &error),
              FIRABI_UNKNOWN_TARGET, "E base");
  CHECK_FAILS(firabiTargetCreate("x86_64-pc-plan9", NULL, NULL, &error),
              FIRABI_UNKNOWN_TARGET, "'plan9' is no system");
  CHECK_TEXT(abiOf("powerpc64-linux-gnu", NULL, NULL), "elfv1");
  CHECK_TEXT(abiOf("x86_64", NULL, "+avx"), "");
  CHECK_FAILS(firabiTargetCreate("vax", NULL, NULL, &error),
              FIRABI_UNKNOWN_TARGET, "'firabi targets'");
  CHECK_FAILS(firabiTargetCreate("riscv64", "ilp32", NULL, &error),
              FIRABI_UNKNOWN_TARGET, "lp64d, lp64f, lp64");
  CHECK_FAILS(firabiTargetCreate(NULL, NULL, NULL, &error), FIRABI_INVALID,
              "NULL");
  return finish();
}
