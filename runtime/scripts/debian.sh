# shellcheck shell=bash
# Downloads from Debian's archive, with no root and no change to apt's state.

# Prints "URI SUITE" for each of Debian's suites in apt's sources.
# shellcheck disable=SC2016
system_suites() {
  local query=(apt-get indextargets --format '$(REPO_URI) $(RELEASE)' 'Component: main') found
  command -v apt-get >/dev/null || return 0
  found=$("${query[@]}" 'Origin: Debian')
  # Before the first "apt-get update", only its name tells whose a suite is.
  if [[ -z $found && $(os_release ID) == debian ]]; then
    found=$("${query[@]}" --no-release-info |
      grep -E " ($(os_release VERSION_CODENAME)|(old|un)?stable|testing|sid)(-[a-z]+)?$" || true)
  fi
  awk 'NF && !seen[$0]++' <<<"$found"
}

os_release() { sed -n "s/^$1=//p" /etc/os-release; }

# Sets `suites`, and `mirror` to the main archive.
find_mirror() {
  suites=$(system_suites)
  mirror=$(awk '$2 !~ /-security$/ { print $1; exit }' <<<"$suites")
  [[ -n $mirror ]] || fail "apt's sources name no Debian mirror" \
    "Give LLVM $llvm_major's source with --source."
}

# Runs apt-get in $work/download with one source, and a state of its own.
# Usage: download "deb|deb-src" "URI SUITE" ARGUMENT...
download() {
  local state=$work/apt keyring=/usr/share/keyrings/debian-archive-keyring.gpg
  rm -rf "$state" "$work/download"
  mkdir -p "$state"/{lists/partial,cache,parts} "$work/download"
  touch "$state/status"
  echo "$1 [signed-by=$keyring] $2 main" >"$state/sources.list"
  # The system's hooks would act on the system's own state.
  printf '#clear APT::Update::%s;\n' Pre-Invoke Post-Invoke Post-Invoke-Success >"$state/apt.conf"
  local apt=(env -C "$work/download" apt-get -c "$state/apt.conf"
    -o "Dir::State=$state" -o "Dir::State::Lists=$state/lists"
    -o "Dir::State::status=$state/status" -o "Dir::Cache=$state/cache"
    -o "Dir::Etc::SourceList=$state/sources.list" -o "Dir::Etc::SourceParts=$state/parts"
    -o Acquire::Languages=none -o Acquire::Retries=3 -o "APT::Sandbox::User=$(id -un)")
  [[ $1 == deb-src ]] ||
    apt+=(-o "APT::Architecture=$debian" -o "APT::Architectures=$debian")
  quietly "${apt[@]}" update --error-on=any || return
  if [[ -t 2 ]]; then
    # apt shows its progress on a terminal.
    with_progress "${apt[@]}" "${@:3}"
  else
    quietly "${apt[@]}" "${@:3}"
  fi
}

# Tries each line of SUITES in turn. Usage: download_any TYPE SUITES ARGUMENT...
download_any() {
  local suite
  while read -r suite; do
    download "$1" "$suite" "${@:3}" </dev/null && return
  done < <(awk 'NF && !seen[$0]++' <<<"$2")
  return 1
}

# Writes the archive of Debian's runtime to $1, and sets `provenance`.
unpack_package() {
  local name=libflang-$llvm_major-dev security
  find_mirror
  say "$triple: downloading $name:$debian"
  # Debian 12 has our LLVM in its security suite, which a minimal system lacks.
  security=$(grep -e '-security$' <<<"$suites" ||
    echo "${mirror%/}-security $(os_release VERSION_CODENAME)-security")
  download_any deb "$security"$'\n'"$suites" download "$name" ||
    fail_with_log "cannot download $name:$debian" \
      "To build the runtime instead, give LLVM $llvm_major's source with --source."
  local package=("$work"/download/*.deb)
  say "$triple: unpacking"
  dpkg-deb --fsys-tarfile "${package[0]}" |
    tar -xO --wildcards "*/$library" >"$1" || fail "the package has no $library"
  provenance="Debian's $name $(dpkg-deb -f "${package[0]}" Version)"
}

# Leaves the archive of LLVM's source in $work/download.
download_source() {
  find_mirror
  say "Downloading LLVM $llvm_major's source (about 200 MB)"
  # Debian 13 has it whatever this system's release is.
  download_any deb-src "$mirror trixie"$'\n'"$suites" \
    source --download-only --tar-only "llvm-toolchain-$llvm_major" ||
    fail_with_log "cannot download LLVM $llvm_major's source" "Give it with --source."
}

# Puts Debian's newest OpenMP library for the target, if it has one, into the folder $1.
add_openmp() {
  [[ $debian != - && -z $source ]] || return 0
  suites=$(system_suites)
  local main package
  main=$(grep -v -e '-security$' -e '-updates$' <<<"$suites" || true)
  if download_any deb "$main" download '?name(^libomp5-[0-9]+$)' &&
    package=$(find "$work/download" -name '*.deb' | sort -V | tail -n 1) && [[ -n $package ]]; then
    dpkg-deb --fsys-tarfile "$package" |
      tar -xO --wildcards './usr/lib/llvm-*/lib/libomp.so.5' >"$1/libomp.so.5" ||
      fail "${package##*/} has no libomp.so.5"
    ln -s libomp.so.5 "$1/libomp.so"
  else
    say "$triple: found no libomp in Debian's archive, so OpenMP programs will not link"
  fi
}
