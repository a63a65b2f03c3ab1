#!/usr/bin/env bash
# Each dynamic symbol that the library defines is a name in HIP's headers, or one of its own
# hipReference names. The ABI through which hipcc registers kernels, __hip*, is in no header.
set -euo pipefail
export LC_ALL=C
read -ra files <<<"$HEADERS"
exported=$(nm --dynamic --defined-only --format=just-symbols "$LIBRARY" | sort -u)

for name in hipMalloc hipReferenceAddKernel hipReferenceThreadIdx; do
  grep -qx $name <<<"$exported" || { echo "the library does not export $name" >&2 && exit 1; }
done

strangers=$(sed -E '/^(hipReference[A-Z]|__hip)/d' <<<"$exported" |
  comm -23 - <(grep -howE 'hip[A-Z]\w*' "${files[@]}" | sort -u))
if [[ -n $strangers ]]; then
  printf "the library exports names that are not HIP's:\n%s\n" "$strangers" >&2
  exit 1
fi
