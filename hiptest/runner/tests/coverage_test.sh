#!/usr/bin/env bash
# `hiptest coverage`.
source hiptest/runner/tests/testing.sh

list_functions() {
  printf '%s\n' "$@" >bundle/share/functions.txt
  override '"memory_functions":"share/functions.txt"'
}

test_failing_targets_are_shown_and_red() {
  list_functions hipMemset hipFree
  family fill '' 'good|call=hipMemset' 'bad|call=hipMemset,fail' 'dies|crash'
  expect 0 hiptest coverage //suite:good
  logged '  //suite:fill (1 target)'
  expect 1 hiptest coverage
  logged '  //suite:fill (2 targets, 1 failing)'
  logged "1 of the header's 2 memory functions were called"
  logged '  crash dies'
  logged 'Rerun: hiptest run //suite:bad'
  printf '//suite:%s\n' 'bad fail bug 1' 'dies crash bug 2' >known.txt
  expect 0 hiptest coverage --expectations known.txt
  logged '  //suite:fill (2 targets, 1 failing)'
}

test_skips_cover_nothing() {
  list_functions hipMemset
  scenario absent call=hipMemset,skip=image-support
  expect 4 hiptest coverage
  logged "0 of the header's 1 memory functions were called"
}

test_a_bad_exit_of_a_worker_is_red() {
  list_functions hipMemset
  scenario leaks exit_badly
  expect 1 hiptest coverage
  logged 'Problem: between scenarios, a worker exited with status 23'
}

run_tests
