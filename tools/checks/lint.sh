# shellcheck shell=bash
# The linters. Every build treats compiler warnings as errors, so the other stages check those.

linters_find_nothing() { tools/lint; }

# A misspelt subject would show only in a red run, as blame on a function that does not exist.
every_subject_is_a_function() {
  local functions name count=0
  functions=$(sed -nE 's/^HT_\w*API\((\w+),.*/\1/p' hiptest/common/api/*.def)
  while read -r name; do
    count=$((count + 1))
    grep -qx -- "${name//\*/.*}" <<<"$functions" || die "the subject $name is none of HIP's functions"
  done < <(grep -rhzoP --include='*.[ch]' --exclude-dir=tests 'ht_subject\([^;]*;|HT_BLAMING\(\s*"[^"]*"' hiptest |
    tr '\0' '\n' | grep -oP '[",]\Khip[\w*%]+(?=[",])' | sed -E 's/%z?[a-z]/*/g' | sort -u)
  ((count > 100)) || die "only $count subjects were found"
}

check linters_find_nothing
check every_subject_is_a_function
