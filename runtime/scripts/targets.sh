# shellcheck shell=bash
# Adds, removes and lists the targets in the folder `root`.
#
# A target's folder holds the archive, libomp where Debian has it, and two files
# of one line: `origin` says where it came from, and `revision` which faults it
# has had mended. The first release wrote no revision.

library=libflang_rt.runtime.a

# The driver's own code knows the spellings of triples, and where it searches.
ask_driver() { "${bin%/*}/libexec/firabi-find-runtime" "$@"; }

known_triples() { awk '/^[^#]/ { print $1 }' "$runtime/targets.txt"; }

# Sets the variables that are named after the columns of targets.txt.
describe() {
  read -r triple gnu debian system origin revision packages \
    < <(awk -v triple="$1" '$1 == triple' "$runtime/targets.txt")
}

# One that has no origin was put there by hand, and is not ours to judge.
is_outdated() {
  local found=0
  [[ ! -f $1/revision ]] || found=$(<"$1/revision")
  [[ $found =~ ^[0-9]+$ ]] || found=0
  [[ -f $1/origin ]] && ((10#$found < revision))
}

is_current() { [[ -f $1/$library ]] && ! is_outdated "$1"; }

links() { quietly "$bin/firabi-flang" --target="$triple" -L"$1" "${@:2}" -o "$work/program"; }

check_toolchain() {
  if [[ $origin == source ]]; then
    [[ $packages != gcc-* ]] || packages=g++-${gnu//_/-}
    packages="${packages//LLVM/$llvm_major} clang-$llvm_major"
  fi
  advice="On Debian, run: sudo apt-get install $packages make"
  [[ $system != *emscripten* ]] || command -v emcc >/dev/null ||
    fail "there is no emcc on the PATH" "Activate the Emscripten that you will link with."
  mkdir -p "$work/empty"
  echo '!<arch>' >"$work/empty/$library"
  printf '%s\n' 'integer function main() bind(c)' 'main = 0' end >"$work/bare.f90"
  links "$work/empty" "$work/bare.f90" ||
    fail_with_log "linking for $triple needs its linker and C library" "$advice"
  command -v make >/dev/null || fail "building the runtime needs GNU make" "$advice"
  if [[ $origin == package ]]; then
    command -v "$gnu-gcc" >/dev/null || fail "building the runtime needs $gnu-gcc" "$advice"
    return
  fi
  clang=$("$bin/firabi-flang" --version | sed -n 's/^InstalledDir: //p')/clang
  # The download has flang's files, but no clang.
  [[ -x $clang ]] || clang=$(command -v "clang-$llvm_major" || command -v clang) ||
    fail "building the runtime needs clang, and there is none on the PATH" "$advice"
  [[ $gnu != - ]] || return 0
  printf '#include <%s>\n' cstddef cfenv >"$work/headers.cpp"
  quietly "$clang" --target="$triple" -fsyntax-only "$work/headers.cpp" ||
    fail_with_log "building the runtime needs clang, and the C++ headers of $triple" "$advice"
}

# A target appears, and an older one goes, by one rename: it is whole or absent.
add() {
  [[ -z $source ]] || origin=source
  check_toolchain
  stage=$root/.partial
  rm -rf "$stage"
  mkdir -p "$stage/new"
  build_runtime
  cp "$build/$library" "$stage/new"
  add_openmp "$stage/new"
  echo "$provenance" >"$stage/new/origin"
  echo "$revision" >"$stage/new/revision"
  printf '%s\n' 'print *, 1' end >"$work/print.f90"
  links "$stage/new" "$work/print.f90" \
    -Wl,--whole-archive "$stage/new/$library" -Wl,--no-whole-archive ||
    fail_with_log "the runtime for $triple does not link"
  [[ ! -e $root/$triple ]] || mv -T "$root/$triple" "$stage/old"
  mv -T "$stage/new" "$root/$triple"
  rm -rf "$build"
  say "$triple: installed in $root/$triple"
}

add_all() {
  local host name locked=
  host=$(ask_driver --host)
  for name; do
    describe "$name"
    if [[ $triple == "$host" ]]; then
      say "$triple: this is the host, whose runtime comes with flang"
      continue
    fi
    # A folder that has the target need not be writable.
    is_current "$root/$triple" || [[ -n $locked ]] || { lock "$root" && locked=yes; }
    if is_current "$root/$triple"; then
      say "$triple: already installed"
      continue
    fi
    ! is_outdated "$root/$triple" || say "$triple: replacing the runtime of an earlier release"
    add
  done
}

remove_all() {
  [[ ! -d $root ]] || lock "$root"
  for triple; do
    [[ -d $root/$triple ]] || fail "$triple is not installed in '$root'"
  done
  for triple; do
    stage=$root/.partial
    rm -rf "$stage"
    [[ ! -d $root/$triple ]] || mv -T "$root/$triple" "$stage"
    say "$triple: removed"
  done
}

list() {
  local roots=("$root") folder host name state
  host=$(ask_driver --host)
  [[ -n $prefix ]] || readarray -d '' roots < <(ask_driver --folders)
  for name in $(known_triples); do
    describe "$name"
    state="not installed"
    for folder in "${roots[@]/%//$triple}"; do
      [[ -f $folder/$library ]] || continue
      state="installed in $folder"
      [[ ! -f $folder/origin ]] || state+=" ($(<"$folder/origin"))"
      ! is_outdated "$folder" || state+=", outdated"
      break
    done
    [[ $triple != "$host" ]] || state="the host"
    printf '%-27s%s\n' "$triple" "$state"
  done
}
