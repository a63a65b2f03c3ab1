#!/usr/bin/env bash
# tools/benchmarks/agreement must notice each way in which the three runs can fail to agree.
set -euo pipefail
work=$TEST_TMPDIR

# Its isolated run reports $ISOLATED, and exits with $ISOLATED_EXIT.
cat >"$work/hiptest" <<'SCRIPT'
#!/usr/bin/env bash
status=$USUAL exit=0
[[ $4 != --isolate ]] || status=$ISOLATED exit=${ISOLATED_EXIT:-0}
mkdir -p "$3"
echo "options: ${*:4}."
echo "{\"label\": \"//a:b\", \"status\": \"$status\"}" >"$3/results.json"
echo "{\"fault\": \"f\", \"family\": \"//a:b\", \"status\": \"$status\", \"target\": \"$4\"}" >"$3/faults.json"
exit "$exit"
SCRIPT
chmod +x "$work/hiptest"

# expect STATUS TEXT COMMAND
expect() {
  local status=0 output
  output=$(tools/benchmarks/agreement "$work/hiptest" "$work/out" "$3" 2>&1) || status=$?
  [[ $status == "$1" && $output == *"$2"* ]] && return
  printf 'line %s: status %s, and it printed:\n%s\n' "${BASH_LINENO[0]}" $status "$output" >&2
  exit 1
}

USUAL=pass ISOLATED=pass expect 0 'agree on 1 results' run
USUAL=caught ISOLATED=caught expect 0 'agree on 1 results' faults
USUAL=pass ISOLATED=skip expect 1 '+//a:b skip' run
USUAL=caught ISOLATED=skipped expect 1 '+f //a:b skipped' faults
USUAL=pass ISOLATED=pass ISOLATED_EXIT=1 expect 1 'one of them failed' run
USUAL=UNREADABLE ISOLATED=UNREADABLE expect 1 'one of them failed' run
USUAL=pass ISOLATED=pass ISOLATED_JOBS=6 expect 0 $'options: --shuffle.\nisolate  options: --isolate --jobs 6.' run
expect 2 usage list
