# shellcheck shell=bash
# Bazel shows a skip at run time as a pass, so the run ends with the scenarios' own counts.

# summarize_tests BUILD_EVENT_FILE
# Adds up the last line of each scenario's log, cached ones too. Fails if they checked nothing.
summarize_tests() {
  local logs incompatible
  mapfile -t logs < <(grep '^{"id":{"testResult"' "$1" |
    grep -o '"name":"test.log","uri":"file://[^"]*' | sed 's|.*file://||; s|%|\\x|g')
  ((${#logs[@]})) || return 0
  incompatible=$(grep -c '^{"id":{"targetCompleted".*"reason":"SKIPPED"' "$1") || true

  local output_base notes
  output_base=$(printf '%b' "${logs[0]%/execroot/*}")
  notes=$output_base/external/hiptest_machine/passed_over.txt
  [[ ! -s $notes ]] || sed 's/^/hiptest: with no --config, /' "$notes" >&2

  printf '%b\0' "${logs[@]}" | xargs -0 tail -qn 1 | awk -v incompatible="$incompatible" '
    /^hiptest: backend [a-z]+( \(emulated\))?: [0-9]+ checked, [0-9]+ skipped, [0-9]+ known to fail$/ {
      emulated += sub(/ \(emulated\)/, "")
      backend = substr($3, 1, length($3) - 1); checked += $4; skipped += $6; known += $8
    }
    END {
      if (backend == "") exit 0
      if (backend == "cpu") backend = "cpu (the reference runtime, not a GPU)"
      if (emulated) backend = backend " (emulated, not a GPU)"
      if (checked + known == 0) print "hiptest: nothing was checked"
      printf "hiptest: backend %s: %d checked, %d skipped, %d known to fail\n", backend, checked,
        skipped + incompatible, known
      exit checked + known == 0
    }' >&2
}
