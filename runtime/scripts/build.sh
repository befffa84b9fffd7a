# shellcheck shell=bash
# Gathers what the Makefile needs for one target, and runs it.

source_parts=(cmake/Modules/LLVMVersion.cmake flang-rt flang/include flang/lib/Decimal
  flang/module)

unpack_source() {
  say "Unpacking $(basename "$1")"
  rm -rf "$2"
  mkdir -p "$2"
  quietly tar -xf "$(realpath "$1")" -C "$2" --strip-components=1 --no-same-owner \
    --wildcards --no-wildcards-match-slash "${source_parts[@]/#/*/}" ||
    fail_with_log "'$1' is not an archive of LLVM $llvm_major's source"
}

# Sets `cache`, `llvm` to a folder of the source, and `version` to its version.
find_source() {
  cache=$(user_folder XDG_CACHE_HOME .cache)/firabi
  lock "$cache"
  if [[ -d $source ]]; then
    llvm=$(realpath "$source")
  elif [[ -n $source ]]; then
    llvm=$work/llvm
    unpack_source "$source" "$llvm"
  else
    llvm=$cache/llvm-$llvm_major
    if [[ ! -d $llvm ]]; then
      download_source
      unpack_source "$work"/download/*.orig.tar.xz "$llvm.partial"
      mv -T "$llvm.partial" "$llvm"
    fi
  fi
  local part
  for part in "${source_parts[@]}"; do
    [[ -e $llvm/$part ]] ||
      fail "'${source:-$llvm}' is not LLVM $llvm_major's source: it has no $part"
  done
  version=$(sed -n 's/.*set(LLVM_VERSION_\(MAJOR\|MINOR\|PATCH\) \([0-9]*\)).*/\2/p' \
    "$llvm/${source_parts[0]}" | paste -sd.)
  [[ $version == "$llvm_major".* ]] ||
    fail "'${source:-$llvm}' is the source of LLVM $version, not $llvm_major"
}

# Puts our files, and LLVM's with our edits, into $1/source. Only a file that
# differs from an interrupted run's gets a new date, so make goes on from there.
copy_sources() {
  local next=$1/next file
  rm -rf "$next"
  mkdir -p "$next/llvm"
  cp -RL --no-preserve=mode "$runtime" "$next/firabi"
  if [[ $origin == source ]]; then
    env -C "$llvm" cp -RL --no-preserve=mode --parents "${source_parts[@]}" "$next/llvm"
    for file in common ${system//,/ }; do
      [[ ! -f $runtime/$file/edits.txt ]] || apply_edits "$runtime/$file/edits.txt" "$next/llvm"
    done
  fi
  if [[ -d $1/source ]]; then
    while IFS= read -rd '' file; do
      ! cmp -s "$1/source/$file" "$next/$file" || touch -r "$1/source/$file" "$next/$file"
    done < <(find "$next" -type f -printf '%P\0')
  fi
  rm -rf "$1/source"
  mv -T "$next" "$1/source"
}

# Builds the runtime in the folder `build`, which it sets, and sets `provenance`.
build_runtime() {
  if [[ $origin == source ]]; then
    [[ -n ${llvm:-} ]] || find_source
    build=$cache/$triple provenance="built from LLVM $version"
    copy_sources "$build"
    say "$triple: building the runtime of LLVM $version, which takes some minutes"
  else
    build=$work/$triple
    copy_sources "$build"
    unpack_package "$build/package.a"
  fi
  # A make that runs this tool must not pass its options on.
  with_progress env -u MAKEFLAGS -u GNUMAKEFLAGS CLANG="${clang:-}" FLANG="$bin/firabi-flang" \
    make -s -j"$(nproc)" -C "$build" -f source/firabi/Makefile \
    TRIPLE="$triple" GNU="$gnu" SYSTEM="$system" ORIGIN="$origin" ||
    fail_with_log "the runtime for $triple does not compile" "$advice"
}
