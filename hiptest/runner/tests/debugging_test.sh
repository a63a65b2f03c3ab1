#!/usr/bin/env bash
# --debug, --bisect, and what a run records for whoever hunts its bug.
source hiptest/runner/tests/testing.sh

test_debug_runs_the_target_in_the_process_that_was_started() {
  scenario slow sleep=300,say_needs
  start hiptest run --debug //suite:slow --timeout 0.01 --seed 7
  finish 0
  equal "$(process_of slow) $(seeds_of slow)" "$started 7"
  logged 'pass //suite:slow'
  logged 'needs=device-count-1,debugger'
}

test_debug_keeps_the_statuses() {
  scenario bad fail
  scenario pair '' device-count-2
  scenario faulty catches=short_fill
  expect 1 hiptest run --debug //suite:bad
  logged 'expected 1, actual 2'
  expect 4 hiptest run --debug //suite:pair
  HIPTEST_FAKE_DEVICES=2 expect 0 hiptest run --debug //suite:pair
  equal "$(devices_of pair)" 0+1
  expect 1 hiptest run --debug //suite:faulty --fault short_fill
  HIPTEST_FAKE_DEVICES=0 expect 2 hiptest run --debug //suite:bad
  logged 'the driver is not loaded'
  expect 2 hiptest run --debug
  logged '--debug takes one target, and 3 are selected'
  expect 2 hiptest run --debug //suite:bad --out out
  logged 'takes no --out'
}

test_bisect_tells_good_bad_unknown_and_a_wrong_call_apart() {
  scenario good
  scenario bad fail
  scenario crashes crash
  scenario skips skip=image-support
  expect 0 hiptest run --bisect //suite:good
  expect 1 hiptest run --bisect //suite:bad
  expect 1 hiptest run --bisect //suite:crashes
  expect 125 hiptest run --bisect //suite:skips
  expect 125 hiptest run --bisect //suite:bad --runtime not_built.so
  echo 'no library' >broken.so
  expect 125 hiptest run --bisect //suite:bad --runtime broken.so
  HIPTEST_FAKE_DEVICES=0 expect 125 hiptest run --bisect //suite:bad
  expect 128 hiptest run --bisect //suite:misspelt
  expect 128 hiptest run --misspelt --bisect
}

test_results_record_the_variables_of_the_runtime_and_no_secret() {
  scenario plain
  HSA_ENABLE_SDMA=0 AMD_API_TOKEN=hidden EDITOR=hidden LD_PRELOAD=' ' expect 0 hiptest run --out out
  equal "$(results environment variables HSA_ENABLE_SDMA)/$(results environment variables LD_PRELOAD)/" '0/ /'
  [[ $(cat out/results.json) != *hidden* ]]
  HIP_VISIBLE_DEVICES=0 expect 0 hiptest run --out other
  expect 0 hiptest compare out other
  logged "HSA_ENABLE_SDMA differs: '0' and ''"
  not_logged VISIBLE
}

test_missing_functions_are_named_by_how_much_they_hold_up() {
  scenario a lacks=hipRare,fail
  scenario b lacks=hipCommon,fail
  scenario c lacks=hipCommon,fail
  scenario d lacks=hipNewer,skip
  expect 1 hiptest run
  logged 'for want of hipCommon (2), hipRare (1). Export them'
}

run_tests
