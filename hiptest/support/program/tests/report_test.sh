#!/usr/bin/env bash
# TARGET fails on a faulty runtime, and prints a program of STEPS steps, which is a pattern.
# Compiled, that shows the same wrong byte on that runtime, and none on a sound one.
set -euo pipefail
work=$TEST_TMPDIR

fail() {
  echo "$1" >&2
  cat "$work/log" >&2
  exit 1
}

for file in $HEADERS; do
  [[ $file == */hip/hip_version.h ]] && include=${file%/hip/hip_version.h}
done
compile() {
  cc -D_GNU_SOURCE -D__HIP_PLATFORM_AMD__ -isystem "$include" -Wall -Wextra -Werror "$@"
}
compile -shared -fPIC -o "$work/faulty.so" "$FAULTY_RUNTIME" -ldl

if LD_PRELOAD=$work/faulty.so $HIPTEST run "$TARGET" --out "$work/results" >"$work/log" 2>&1; then
  fail "the target passed on a faulty runtime"
fi
grep -q "Shrunk from [0-9]* steps to $STEPS," "$work/log" || fail "it did not shrink to $STEPS steps"
sed -n '/#include <hip/,/return 0;/{p;/return 0;/q}' "$work/log" >"$work/report.c"
echo '}' >>"$work/report.c"
runtime=$(realpath "$(find -L . -path "*/hiptest/lib/libhip_reference.so" | head -n 1)")
language=(c)
if grep -q __global__ "$work/report.c"; then
  language=(c++ -std=c++17 -I . -I hiptest/reference/language/include)
fi
compile -o "$work/report" -x "${language[@]}" "$work/report.c" -x none "$runtime" \
  -Wl,-rpath,"${runtime%/*}" -pthread -lstdc++ -lm

"$work/report" || fail "the program fails on a sound runtime"
if shown=$(LD_PRELOAD=$work/faulty.so "$work/report"); then
  fail "the program passes on the faulty runtime"
fi
[[ $shown == b\[* ]] || fail "the program shows no wrong byte: $shown"
grep -qF "$shown" "$work/log" || fail "the program shows another byte: $shown"
