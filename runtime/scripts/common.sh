# shellcheck shell=bash
# Messages, jobs and locks. `work` is a folder that lasts for one run.

say() { printf '%s\n' "$*" >&2; }

fail() {
  say "firabi-add-target: error: $1"
  (($# == 1)) || printf '  %s\n' "${@:2}" >&2
  exit 1
}

fail_with_log() {
  tail -n 20 "$work/log" >&2
  fail "$@"
}

# As a job, so that a signal ends it at once. Its output goes to the log.
quietly() {
  "$@" >"$work/log" 2>&1 &
  wait $!
}

# The same, but its standard output is progress for the user to see.
with_progress() {
  "$@" >&2 2>"$work/log" &
  wait $!
}

start_work() {
  work='' stage=''
  trap clean_up EXIT
  work=$(realpath "$(mktemp -d)")
}

clean_up() {
  local job
  for job in $(jobs -p); do kill "$job" 2>/dev/null || true; done
  wait
  rm -rf "$work" "$stage"
}

# Holds a folder against other runs until this one ends.
lock() {
  local descriptor
  mkdir -p "$1" || fail "cannot make the folder '$1'"
  [[ -w $1 ]] || fail "cannot write to '$1'"
  exec {descriptor}<"$1"
  flock -n "$descriptor" && return
  say "Waiting for another firabi-add-target, which is using '$1'"
  quietly flock "$descriptor"
}

# The XDG specification has a relative path ignored.
user_folder() {
  if [[ ${!1:-} == /* ]]; then
    echo "${!1}"
  else
    [[ -n ${HOME:-} ]] || fail "neither $1 nor HOME is set"
    echo "$HOME/$2"
  fi
}
