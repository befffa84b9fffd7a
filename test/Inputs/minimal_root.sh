#!/usr/bin/env bash
# Copies a C compiler and a shell's usual tools into a new root file system, which is then
# not Debian, and has no LLVM. Usage: minimal_root.sh FOLDER
set -euo pipefail

mkdir -p "$1"/{proc,tmp,home,usr/{bin,lib,lib64,sbin}}
for folder in bin lib lib64 sbin; do ln -s "usr/$folder" "$1/$folder"; done
# shellcheck disable=SC2016
apt-cache depends --recurse --installed --important \
  gcc libc6-dev bash coreutils grep sed mawk findutils util-linux make tar xz-utils |
  grep '^[a-z]' | { xargs dpkg-query -W -f '${db:Status-Status} ${binary:Package}\n' 2>/dev/null || true; } |
  awk '$1 == "installed" { print $2 }' | xargs dpkg -L |
  grep -E '^/(usr/)?(bin|lib|lib64|libexec|include)/' | grep -v 'quadmath\|dpkg' |
  sed -E 's,^/(usr/)?,usr/,' | tar -C / -c --no-recursion --ignore-failed-read -T - |
  tar -C "$1" -x
ln -s mawk "$1/usr/bin/awk"
mkdir "$1/dev" && touch "$1/dev/null" && ln -s /proc/self/fd "$1/dev/fd"
