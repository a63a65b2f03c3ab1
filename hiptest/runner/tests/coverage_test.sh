#!/usr/bin/env bash
# `hiptest coverage`.
source hiptest/runner/tests/testing.sh

# Each argument is NAME|GROUP|MARKS|REASON, or the name of a listed memory function.
list_functions() {
  printf '%s\n' "$@" | sed '/|/!s/$/|Memory|listed,memory|/' | tr '|' '\t' >bundle/share/functions.txt
  override '"header_functions":"share/functions.txt"'
}

row() { logged "$(printf '  %-10s  %s' "$@")"; }
listed_under() { sed -n "/^$1:/,/^\$/s/^  //p" log | xargs; }

every_status() {
  list_functions hipGood hipBad hipKnown hipDies hipGone hipPartWay hipShared hipNeverStarted \
    'hipOnlyRefuses|Interop|listed|It needs Vulkan.' 'hipStranger|Interop||It serves profilers.'
  scenario good call=hipGood,call=hipShared
  scenario good_refuses refused_by=hipGood
  scenario bad call=hipBad,call=hipShared,fail
  scenario known call=hipKnown,fail
  scenario dies call=hipShared,call=hipDies,crash
  scenario gone call=hipShared,lacks=hipGone,fail
  scenario part_way call=hipPartWay,skip=image-support
  scenario refuses refused_by=hipOnlyRefuses
  echo '//suite:known fail bug 1' >known.txt
}

test_each_function_has_a_status() {
  every_status
  expect 1 hiptest coverage --expectations known.txt
  row pass hipGood
  row fail 'hipBad: //suite:bad'
  row known-fail 'hipKnown: //suite:known'
  row fail 'hipDies: //suite:dies'
  row absent hipGone
  row skip hipPartWay
  row skip hipNeverStarted
  row pass hipShared
  row pass 'hipOnlyRefuses: It needs Vulkan.'
  row untested 'hipStranger: It serves profilers.'
  equal "$(listed_under 'Only refusals are tested')" hipOnlyRefuses
  equal "$(listed_under 'Called by no scenario')" 'hipGone hipPartWay hipNeverStarted hipStranger'
  logged "6 of the header's 10 functions were called"
  logged "5 of the header's 8 memory functions were called"
}

test_a_part_of_the_suite_leaves_the_rest_untested() {
  every_status
  expect 0 hiptest coverage //suite:good //suite:part_way
  row skip hipPartWay
  row untested hipNeverStarted
}

test_a_new_failure_outweighs_a_known_one() {
  list_functions hipMemset
  family fill '' 'known|call=hipMemset,fail' 'new|call=hipMemset,fail' 'good|call=hipMemset'
  echo '//suite:known fail bug 1' >known.txt
  expect 1 hiptest coverage --expectations known.txt
  row fail 'hipMemset: //suite:new'
}

test_cuda_lacks_the_extensions_of_amd() {
  list_functions 'hipExtension|Memory|listed,amd|'
  scenario good
  expect 0 hiptest coverage
  row untested hipExtension
  override '"backend":"nvidia","gpu_archs":[]'
  expect 0 hiptest coverage
  row absent hipExtension
}

test_json_is_all_that_standard_output_holds() {
  every_status
  expect 1 bash -c 'hiptest coverage --json >table.json'
  logged 'Rerun: hiptest run //suite:bad'
  equal "$(inspect json table.json functions 1 name) $(inspect json table.json functions 1 status)" 'hipBad fail'
  equal "$(inspect json table.json functions 8 refusals_only)" true
  equal "$(inspect json table.json functions 9 reason)" 'It serves profilers.'
  expect 2 bash -c 'hiptest coverage --json >/dev/full'
  logged 'cannot write the JSON'
}

test_the_page_of_joined_shards_has_the_same_table() {
  every_status
  expect 1 bash -c 'hiptest coverage --json >table.json'
  hiptest run --shard 1/2 --out shards/1 >log || true
  hiptest run --shard 2/2 --out shards/2 >log || true
  expect 0 hiptest report shards
  { echo '{"schema": 1,' && grep '^"functions": ' shards/report.html && echo '}'; } >page.json
  equal "$(tr -d ' \n' <page.json)" "$(tr -d ' \n' <table.json)"
}

test_a_bundle_without_the_list_is_refused() {
  scenario good
  expect 2 hiptest coverage
  logged "this bundle has no list of the header's functions"
}

test_failing_targets_are_shown_and_red() {
  list_functions hipMemset hipFree
  family fill '' 'good|call=hipMemset' 'bad|call=hipMemset,fail' 'dies|crash'
  expect 0 hiptest coverage //suite:good
  logged '  //suite:fill (1 target)'
  expect 1 hiptest coverage
  logged '  //suite:fill (2 targets, 1 failing)'
  logged "1 of the header's 2 memory functions were called"
  logged '  crash //suite:dies'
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
