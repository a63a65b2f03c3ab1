# shellcheck shell=bash
# What the stages of tools/check share.
source third_party/provide.sh

# The checks choose their own runtime, devices and pace.
unset HIPTEST_RUNTIME HIPTEST_EXPECTATIONS HIPTEST_EMULATOR HIPTEST_TIME_SCALE HIP_VISIBLE_DEVICES "${!HIPTEST_REFERENCE_@}"
unset HIP_LAUNCH_BLOCKING AMD_SERIALIZE_KERNEL

top=$PWD
logs=${check_logs:-$top/out/check}
scratch=$(mktemp -d)
passed=0 failed=0
rm -rf "$logs"
mkdir -p "$logs"

# Bazel keeps an output folder and a server for each workspace that a check has made.
remove_scratch() {
  local workspace
  for workspace in "$scratch"/*/{WORKSPACE,MODULE.bazel}; do
    [[ ! -e $workspace ]] || (cd "${workspace%/*}" && "$top/tools/bazel" clean --expunge) >/dev/null 2>&1 || true
  done
  rm -rf "$scratch"
}
trap remove_scratch EXIT

# check FUNCTION ARGUMENT...: runs it in a subshell that stops at the first failing command.
check() {
  local name="${*//_/ }" started=$SECONDS log status
  log=$logs/$(printf '%s' "$*" | tr -c 'a-zA-Z0-9_' -).log
  set +e
  (
    set -e
    "$@"
  ) >"$log" 2>&1 </dev/null
  status=$?
  set -e
  if ((status == 0)); then
    passed=$((passed + 1))
    printf 'pass  %s (%d s)\n' "$name" $((SECONDS - started))
  else
    failed=$((failed + 1))
    tail -n 60 "$log" | cut -c1-300 | sed 's/^/      /'
    printf 'FAIL  %s (%d s; see %s)\n' "$name" $((SECONDS - started)) "${log#"$top"/}"
  fi
}

finish() {
  printf 'took %d min %d s\n%d passed, %d failed\n' $((SECONDS / 60)) $((SECONDS % 60)) $passed $failed
  ((failed == 0))
}

bazel() { "$top/tools/bazel" "$1" --curses=no --noshow_progress "${@:2}"; }

# These keep the command's output in $output, for `says`.
succeeds() {
  local status=0
  output=$("$@" 2>&1) || status=$?
  printf '$ %s\n%s\n' "$*" "$output"
  ((status == 0)) || die "that should have succeeded, and ended with status $status"
}

fails() {
  local status=0
  output=$("$@" 2>&1) || status=$?
  printf '$ %s\n%s\n' "$*" "$output"
  ((status != 0)) || die "that should have failed"
}

says() { grep -qE -- "$1" <<<"$output" || die "the output should match: $1"; }
never_says() { ! grep -qE -- "$1" <<<"$output" || die "the output should not match: $1"; }

jq() { "$top/third_party/lint/run" jq "$@"; }

# copy_checkout FOLDER: with edits that are not committed, and without what git ignores.
copy_checkout() {
  mkdir "$1"
  (cd "$top" && git ls-files -z --cached --others --exclude-standard | xargs -0 cp -P --parents -t "$1")
}

# unpack_bundle NAME BAZEL_OPTION...: leaves the path of its `hiptest` command in $hiptest.
unpack_bundle() {
  bazel build "${@:2}" //:bundle
  mkdir -p "$scratch/$1"
  tar -xzf "${link_prefix:-bazel-}bin"/hiptest.tar.gz -C "$scratch/$1"
  # shellcheck disable=SC2034  # For the caller.
  hiptest=$scratch/$1/hiptest/bin/hiptest
}

# bundle_needs_only_old_glibc BACKEND BAZEL_OPTION...
# RHEL 8 has glibc 2.28. libstdc++ is linked statically, so that the host's serves the runtime alone.
bundle_needs_only_old_glibc() {
  local files
  unpack_bundle "$1" --config="$1" "${@:2}"
  files=("${hiptest%/*}"/* "${hiptest%/bin/*}"/lib/*)
  readelf --dynamic --version-info --wide "${files[@]}" >"$scratch/elf"
  grep -q 'Name: GLIBC_2.2.5' "$scratch/elf"
  # shellcheck disable=SC2016  # awk's fields.
  succeeds awk '/^File: / { file = $2 }
    /Name: (GLIBC|GLIBCXX|CXXABI|GCC)_/ && !/GLIBC_2\.([0-9]|1[0-9]|2[0-8])[. ]/ { print file " needs " $3 }
    /NEEDED/ && !/\[lib(hip.*|amdhip64|cudart|mpfr|gmp|c|m|dl|rt|pthread)\.so|\[ld-linux/ { print file " needs " $NF }' "$scratch/elf"
  never_says .
}

# The installed ROCm if ROCM_PATH names one, else Debian's.
use_rocm() {
  ROCM_PATH=${ROCM_PATH:-$("$top/third_party/rocm/provide")}
  export ROCM_PATH
}
