# shellcheck shell=bash
# Edits a copy of LLVM's source. A list of edits has these lines:
#
#   @ FILE  names the file that the next edits change
#   - TEXT  is text to remove
#   + TEXT  is text to add
#   = TEXT  is text that stays, and says where the edit goes
#
# Blank lines and comments part the edits. Texts are literal, and those of one
# edit are joined by line breaks. The old text must occur exactly once.

# Usage: replace_once FILE OLD NEW PLACE
replace_once() {
  local text=
  [[ ! -f $1 ]] || text=$(<"$1")
  [[ $text == *"$2"* && $text != *"$2"*"$2"* ]] ||
    fail "the edit at $4 does not fit ${1##*/} of LLVM $version" \
      "This text must occur exactly once: $2"
  printf '%s\n' "${text/"$2"/"$3"}" >"$1"
}

# Usage: apply_edits LIST FOLDER
apply_edits() {
  local line number=0 first=0 file='' old='' new=''
  while IFS= read -r line; do
    ((++number))
    if [[ $line == [-+=]* ]]; then
      [[ -n $old$new ]] || first=$number
      [[ $line == +* ]] || old+=$'\n'${line:2}
      [[ $line == -* ]] || new+=$'\n'${line:2}
      continue
    fi
    [[ -z $old$new ]] || replace_once "$2/$file" "${old:1}" "${new:1}" "$1:$first"
    old='' new=''
    [[ $line != @* ]] || file=${line:2}
  done < <(cat "$1" && echo)
}
