#!/usr/bin/env bash
# What users stored with a release must open, whole, in every later one. So the files in `stored`
# never change, and a new format gets a new file. results_1.json is a cut from a run on an H200.
# shellcheck source=hiptest/runner/tests/testing.sh
source hiptest/runner/tests/testing.sh

stored=$runner/tests/stored

test_results_of_schema_1_reach_the_page_whole() {
  expect 0 hiptest report "$stored/results_1.json" --out page
  sed -n '/<script id="data"/,/<\/script>/{//!p}' page/report.html >shown.json
  local member
  for member in environment results; do
    expect 0 inspect json "$stored/results_1.json" $member
    equal "$(inspect json shown.json $member)" "$(<log)"
  done
}

test_results_of_schema_1_serve_as_a_baseline() {
  sed 's/"median": 4564/"median": 4000/; /one_cell/s/"pass"/"fail"/' "$stored/results_1.json" >new.json
  expect 1 hiptest compare "$stored/results_1.json" new.json
  logged 'device_bandwidth_read read: 4564.7 to 4000.7 GB/s'
  logged 'atomic_exch_int_device_one_cell: pass to fail'
  logged 'Same (2)'
  logged '2 regressions, 1 still failing'
}

test_the_first_format_of_known_failures_applies() {
  scenario fails fail
  family crashing '' 'crashes|crash'
  family hangs '"attributes":"timeout=0.2",' 'hangs|hang'
  scenario flakes:flakes fail_on_seed=2
  scenario dangerous/deep:dangerous crash
  expect 0 hiptest run --out out --expectations "$stored/known_failures_1.txt" --repeat 2
  equal "$(statuses fails crashes hangs flakes dangerous)" 'known-fail known-fail known-fail known-fail skip'
  contains "$(field hangs message)" 'a reason of several words'
}

test_wildcards_and_named_excuses_apply() {
  family fill '' 'fill_a_pinned|fail,blame=hipMemset2D,symptom=stray-write' 'fill_b_pinned|call=hipFree,crash' fill_a_device
  scenario leaks fail,symptom=leak
  expect 0 hiptest run --out out --expectations "$stored/known_failures_2.txt"
  equal "$(statuses fill_a_pinned fill_b_pinned fill_a_device leaks)" 'known-fail known-fail pass known-fail'
}

test_results_that_name_no_call_still_have_causes() {
  sed '/one_cell/s/"pass"/"fail"/; /_read/s/"pass"/"crash", "calls": "hipMemcpy"/' "$stored/results_1.json" >new.json
  expect 0 hiptest report new.json
  logged '1. //hiptest/atomics:atomic_exch goes wrong (1 failure)'
  logged '2. hipMemcpy crashes (1 failure)'
}

run_tests
