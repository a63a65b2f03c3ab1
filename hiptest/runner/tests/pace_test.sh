#!/usr/bin/env bash
# --effort least and --time-scale.
source hiptest/runner/tests/testing.sh

test_both_reach_the_scenario_and_the_results() {
  scenario pace say_pace
  expect 0 hiptest run --out out
  equal "$(field pace message)" 'effort=0 scale=1'
  cp -r out plain
  HIPTEST_TIME_SCALE=7 expect 0 hiptest run --out out --effort least --time-scale 2.5
  equal "$(field pace message)" 'effort=2 scale=2.5'
  equal "$(results environment effort) $(results environment time_scale)" 'least 2.5'
  expect 0 hiptest compare plain out
  logged "effort differs: 'default' and 'least'"
  logged "time_scale differs: '1' and '2.5'"
  HIPTEST_TIME_SCALE=7 expect 0 hiptest run --out out
  equal "$(field pace message)" 'effort=0 scale=7'
}

test_the_watchdog_is_scaled() {
  family stuck '"attributes":"timeout=0.02",' 'stuck|hang'
  expect 1 hiptest run --time-scale 3
  logged 'no verdict within 0.06 s'
  expect 1 hiptest run --time-scale 3 --timeout 0.03
  logged 'no verdict within 0.09 s'
}

test_a_rerun_keeps_both() {
  scenario pace fail,say_pace
  HIPTEST_TIME_SCALE=4 expect 1 hiptest run --out out --effort least
  contains "$(field pace rerun)" '--effort=least --time-scale=4'
  expect 1 hiptest run --rerun-failed out --out out
  equal "$(field pace message)" 'effort=2 scale=4'
  expect 1 hiptest run --rerun-failed out --out out --time-scale 1
  equal "$(field pace message)" 'effort=2 scale=1'
}

test_a_cc_test_takes_both_cold_and_warm() {
  expect 0 cc_test pace say_pace --effort=least --time-scale=3
  logged 'effort=2 scale=3'
  expect 0 hiptest serve --detach
  HIPTEST_TIME_SCALE=5 expect 0 cc_test pace say_pace --effort=least --warm
  logged 'effort=2 scale=5'
  not_logged 'runs by itself'
}

test_a_time_out_says_when_bazels_limit_caused_it() {
  TEST_TIMEOUT=0.1 expect 1 cc_test stuck hang --time-scale=3
  logged "Bazel's limit of 0.1 s cut the scenario's limit of 180 s short"
  logged '--test_timeout=201'
  TEST_TIMEOUT=900 expect 1 cc_test stuck hang --timeout=0.02
  not_logged "Bazel's limit"
}

run_tests
