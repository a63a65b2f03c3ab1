# shellcheck shell=bash
# Runs each function named test_* of the script that sources this, in a folder of its own that holds
# a bundle made of the fakes. TESTBRIDGE_TEST_ONLY (--test_filter) picks cases by a part of the name.
set -euo pipefail

runner=$PWD/hiptest/runner
fakes=$runner/tests/fakes

die() {
  printf 'FAILED: %s\n' "$*" >&2
  local frame=0
  while caller $((frame++)) >&2; do :; done
  [[ ! -f log ]] || { echo '--- log' && head -c 6000 log; } >&2
  exit 1
}

# expect STATUS COMMAND... runs the command, with its output in the file `log`.
expect() {
  local status=0
  "${@:2}" >log 2>&1 || status=$?
  [[ $status == "$1" ]] || die "status $status, not $1, from: ${*:2}"
}
equal() { [[ $1 == "$2" ]] || die "got '$1', not '$2'"; }
differ() { [[ $1 != "$2" ]] || die "both are '$1'"; }
contains() { [[ $1 == *"$2"* ]] || die "'$2' is not in '${1:0:2000}'"; }
logged() { grep -qF -- "$1" log || die "'$1' is not in the log"; }
not_logged() { ! grep -qF -- "$1" log || die "'$1' is in the log"; }

# Waits until a command succeeds, for a bounded time.
eventually() {
  local tries
  for ((tries = 0; tries < 3000; tries++)); do
    "$@" && return
    sleep 0.01
  done
  die "never true: $*"
}

# start COMMAND... runs it in the background, as $started. `finish STATUS` waits for it.
start() {
  "$@" >log 2>&1 &
  started=$!
}
finish() {
  local status=0
  wait "$started" || status=$?
  equal "$status" "$1"
}

inspect() { "$runner/tests/inspect" "$@"; }
results() { inspect json out/results.json "$@"; }
# field NAME KEY... of one result.
field() { results results ":$1" "${@:2}"; }
statuses() {
  local name all=()
  for name; do all+=("$(field "$name" status)"); done
  echo "${all[*]}"
}

# The journal has a line for each start and end: EVENT SCENARIO PROCESS DEVICES SEED.
journal() { awk -v name="$1" -v column="$2" '$1 == "begin" && $2 ~ "^(" name ")$" { print $column }' journal; }
order() { journal '.*' 2 | xargs; }
process_of() { journal "$1" 3 | xargs; }
devices_of() { journal "$1" 4 | xargs; }
seeds_of() { journal "$1" 5 | xargs; }
process_count_of() { journal "$1" 3 | sort -u | wc -l; }
process_count() { process_count_of '.*'; }
has_begun() { grep -q "^begin $1 " journal; }
is_gone() { [[ ! -e /proc/$1 ]] || grep -qs '^State:.Z' "/proc/$1/status"; }
no_process_is_left() {
  local process
  while read -r _ _ process _; do eventually is_gone "$process"; done <journal
}

# family [PACKAGE:]NAME 'MORE JSON MEMBERS,' 'TARGET|SCRIPT|TAGS|INCOMPATIBLE|PASSES_WITHOUT'...
# The scripts are those of fakes/family.c. TAGS may leave out device-count-1.
family() {
  local label=$1 members=$2 target name script tags incompatible without targets=
  [[ $label == *:* ]] || label=suite:$label
  for target in "${@:3}"; do
    IFS='|' read -r name script tags incompatible without <<<"$target"
    [[ $tags == *device-count* ]] || tags=device-count-1${tags:+,$tags}
    targets+="${targets:+,}{\"name\":\"$name\",\"axes\":\"$script\",\"needs\":\"${tags/,smoke/}\","
    targets+="${without:+\"passes_without\":\"$without\",}"
    targets+="\"tags\":\"$tags\"${incompatible:+,\"incompatible\":\"$incompatible\"}}"
  done
  [[ $members == *'"library"'* ]] || members+='"library":"lib/libfake_family.so",'
  families+="${families:+,}{\"label\":\"//$label\",$members\"targets\":[$targets]}"
  write_manifest
}
# scenario NAME [SCRIPT [TAGS]] is a family of one target.
scenario() { family "$1" '' "${1#*:}|${2:-}|${3:-}"; }

# Later members replace earlier ones, so $overrides can change any.
write_manifest() {
  cat >bundle/share/manifest.json <<END
{"schema":1,"version":"0.1.0","backend":"amd","hip_version":"6.2.0","gpu_archs":["gfx90a"],
 "worker":"bin/hiptest-worker","runtime":"lib/libfake_runtime.so","harness":"lib/libfake_harness.so",
 "device_harness":"lib/libfake_device_harness.so","faults_library":"lib/libfake_faults.so",
 "known_tags":["device-count-0","device-count-1","device-count-2","image-support","fresh-process",
               "exclusive-device","hiprtc","disruptive","perf","smoke"],
 $overrides "families":[$families]}
END
}
override() {
  overrides+="$1,"
  write_manifest
}

# guide 'FIELD;FIELD...'...: the lines of the bundle's guide.
guide() {
  printf '%s\n' "$@" | tr ';' '\t' >bundle/share/guide.txt
  override '"guide":"share/guide.txt"'
}

# Sets test_command to a cc_test as Bazel starts it:   describe_test NAME [SCRIPT [TAGS]]
describe_test() {
  local tags=${3:-device-count-1}
  test_command=(env -C bundle "$runner/tests/scenario_main" --setup=share/manifest.json
    "--label=//suite:$1_x" "--family=//suite:$1" --library=lib/libfake_family.so "--axes=${2:-}"
    "--needs=$tags" "--tags=$tags")
}
# cc_test NAME SCRIPT [ARGUMENT...]
cc_test() {
  describe_test "$1" "$2"
  "${test_command[@]}" "${@:3}"
}

serve() { HIPTEST_MANIFEST=/nowhere expect 0 hiptest serve --detach --idle 30 "$@"; }
server_process() { awk 'NR == 1 { print $3 }' "$HIPTEST_SOCKET.log"; }
# warm STATUS NAME SCRIPT [ARGUMENT...] must be served.
warm() {
  expect "$1" cc_test "$2" "$3" --warm "${@:4}"
  not_logged 'runs by itself'
}
replace() { cp --remove-destination "$fakes/libfake_$2.so" "bundle/lib/libfake_$1.so"; }

set_up() {
  mkdir -p bundle/{bin,lib,share} tmp
  ln -s "$runner/hiptest" "$runner/hiptest-worker" bundle/bin
  ln -s "$fakes"/libfake_*.so bundle/lib
  : >journal
  families='' overrides=''
  write_manifest
  PATH=$PWD/bundle/bin:$PATH
  export HIPTEST_MANIFEST=$PWD/bundle/share/manifest.json HIPTEST_FAKE_JOURNAL=$PWD/journal
  export HIPTEST_LOCK_DIR=$PWD/locks HIPTEST_SOCKET=$PWD/server/socket TMPDIR=$PWD/tmp
  unset XML_OUTPUT_FILE TEST_TIMEOUT TESTBRIDGE_TEST_ONLY LD_LIBRARY_PATH HIPTEST_SLOTS
  unset TEST_PREMATURE_EXIT_FILE HIPTEST_TIME_SCALE HIPTEST_EMULATOR HIPTEST_START_TIMEOUT ROCM_PATH HIP_PATH
  unset HIP_VISIBLE_DEVICES CUDA_VISIBLE_DEVICES
}

tear_down() {
  local job
  for job in $(jobs -p); do kill -9 "$job" 2>/dev/null || true; done
  [[ ! -S $HIPTEST_SOCKET ]] || hiptest serve --stop >/dev/null 2>&1 || true
}

run_tests() {
  local name count=0 failures=0
  set +e
  for name in $(compgen -A function test_); do
    [[ $name == *${TESTBRIDGE_TEST_ONLY:-}* ]] || continue
    echo "$name"
    count=$((count + 1))
    (
      set -eE
      trap 'die "status $? from: $BASH_COMMAND"' ERR
      mkdir "$TEST_TMPDIR/$name"
      cd "$TEST_TMPDIR/$name"
      set_up
      trap tear_down EXIT
      "$name"
    )
    failures=$((failures + ($? != 0)))
  done
  echo "$count cases, $failures failed"
  ((count > 0 && failures == 0))
}
