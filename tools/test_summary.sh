# shellcheck shell=bash
# Bazel shows a skip at run time as a pass, so the run ends with the scenarios' own counts.

# summarize_tests BUILD_EVENT_FILE
# Adds up the last lines of each scenario's log, cached ones too. Returns 4 if they checked nothing,
# and Bazel's 3 for failed tests if launches block with no excuse.
summarize_tests() {
  local logs incompatible
  mapfile -t logs < <(grep '^{"id":{"testResult"' "$1" |
    grep -o '"name":"test.log","uri":"file://[^"]*' | sed 's|.*file://||; s|%|\\x|g')
  ((${#logs[@]})) || return 0
  incompatible=$(grep -c '^{"id":{"targetCompleted".*"reason":"SKIPPED"' "$1") || true

  local output_base notes
  output_base=$(printf '%b' "${logs[0]%/execroot/*}")
  for notes in "$output_base"/external/*hiptest_machine/passed_over.txt; do
    [[ ! -s $notes ]] || sed 's/^/hiptest: with no --config, /' "$notes" >&2
  done

  # googletest's summary comes before these, so nothing that a scenario printed is among them.
  printf '%b\0' "${logs[@]}" | xargs -0 tail -qn 6 | awk -v incompatible="$incompatible" '
    function print_commonest_skips(    shown, reason, best, others) {
      for (shown = 0; shown < 12; shown++) {
        best = ""
        for (reason in skips) {
          if (best == "" || skips[reason] > skips[best] || (skips[reason] == skips[best] && reason < best)) best = reason
        }
        if (best == "") return
        printf "hiptest: skipped %d: %s\n", skips[best], best
        delete skips[best]
      }
      for (reason in skips) others += skips[reason]
      if (others) printf "hiptest: skipped %d: for other reasons, which the report lists\n", others
    }
    sub(/^Note: /, "") { if (!noted[$0]++) print "hiptest: " $0; next }
    sub(/^Skipped 1: /, "") { skips[$0]++; next }
    /^This used no device\.$/ { no_device = 1 }
    /^Launches block, so this went without gates/ { without_gates++; unexcused += !/excuses\.$/ }
    /^Only a blanket entry excuses this\.$/ { is_blanket = 1 }
    /^hiptest: backend [a-z]+( \(emulated\))?: [0-9]+ checked, [0-9]+ skipped, [0-9]+ known to fail$/ {
      emulated += sub(/ \(emulated\)/, "")
      backend = substr($3, 1, length($3) - 1); checked += $4; skipped += $6; known += $8
      blanket += is_blanket
      if (!no_device) { blanket_on_device += is_blanket; telling_on_device += $4 + $8 - is_blanket }
      no_device = is_blanket = 0
    }
    END {
      if (backend == "") exit 0
      if (backend == "cpu") backend = "cpu (the reference runtime, not a GPU)"
      if (emulated) backend = backend " (emulated, not a GPU)"
      if (incompatible > 0) skips["this backend cannot build the target"] = incompatible + 0
      print_commonest_skips()
      if (without_gates) {
        printf "hiptest: kernel launches block the host, so %d of these tests did not check the order of their work. %s\n", without_gates,
          unexcused ? "That fails the run, unless //hiptest/memory:launch_returns_at_once is a known failure." : "A known failure excuses that."
      }
      # A target that only compiles passes on a dead runtime too.
      nothing = (blanket_on_device ? telling_on_device : checked + known - blanket) == 0
      if (nothing) print "hiptest: nothing was checked" (blanket_on_device ? " on a device" : "") (blanket ? ", and only blanket entries excuse what went wrong" : "")
      printf "hiptest: backend %s: %d checked, %d skipped, %d known to fail\n", backend, checked,
        skipped + incompatible, known
      exit unexcused ? 3 : nothing ? 4 : 0
    }' >&2
}
