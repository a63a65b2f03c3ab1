#!/usr/bin/env bash
# Builds a standalone HIP program against the CPU reference.   hipcc FILE [COMPILER OPTION...]
# With HIPTEST_LINKED_FAULT set to a host fault's name, the program meets that fault.
set -euo pipefail
runfiles=$(realpath "${RUNFILES_DIR:-$0.runfiles}")
cd "${BUILD_WORKING_DIRECTORY:-.}"
find_file() { find -L "$runfiles" -path "$1" -print -quit; }
link() { libraries+=("$1" "-Wl,-rpath,${1%/*}"); }

version=$(find_file '*/hip/hip_version.h')
language=$(find_file '*/hiptest/reference/language/include')
arguments=() libraries=() compiler=cc
if [[ -n ${HIPTEST_LINKED_FAULT:-} ]]; then
  [[ $HIPTEST_LINKED_FAULT =~ ^[a-zA-Z0-9_,]+$ ]] || {
    echo "hipcc: '$HIPTEST_LINKED_FAULT' is no name of a fault" >&2
    exit 2
  }
  for library in libhiptest_linked_fault libhiptest_faults libhiptest; do link "$(find_file "*/$library.so")"; done
  libraries+=(-rdynamic -x c - -x none)
fi
link "$(find_file '*/libhip_reference.so')"
for argument; do
  case $argument in
    *.hip) arguments+=(-I "$language" -I "${language%/hiptest/reference/*}" -x c++ "$argument" -x none) compiler=c++ ;;
    -lhiprtc) link "$(realpath "$(find_file '*/*rtc/lib*.so*')")" ;;
    *) arguments+=("$argument") ;;
  esac
done
# The runtime's own libraries are found by the program's path too.
exec $compiler -D_GNU_SOURCE -D__HIP_PLATFORM_AMD__ -isystem "${version%/hip/*}" "${arguments[@]}" -x none -pthread \
  -Wl,--no-as-needed,--disable-new-dtags,--allow-shlib-undefined "${libraries[@]}" -lm \
  <<<"const char *const ht_linked_fault = \"${HIPTEST_LINKED_FAULT:-}\";"
