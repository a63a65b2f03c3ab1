#!/usr/bin/env bash
# The main of a scenario's cc_test, on its own. warm_test.sh has it with a server.
source hiptest/runner/tests/testing.sh

counts() { equal "$(tail -n 1 log)" "hiptest: backend amd: $1 checked, $2 skipped, $3 known to fail"; }

test_a_pass_prints_its_figures_and_writes_xml() {
  XML_OUTPUT_FILE=$PWD/test.xml expect 0 cc_test fill measure=150,print=1
  counts 1 0 0
  logged 'read: 150 GB/s'
  logged 'line 1'
  equal "$(order) $(devices_of fill) $(seeds_of fill)" 'fill 0 1'
  contains "$(inspect xml test.xml)" 'testcase name=fill_x'
  no_process_is_left
}

test_a_failure_prints_the_command_that_reruns_it() {
  expect 1 cc_test fill fail --seed 5 --effort=full
  counts 1 0 0
  logged 'expected 1, actual 2'
  logged 'Rerun: tools/bazel test --config=amd //suite:fill_x --test_arg=--seed=5 --test_arg=--effort=full'
}

test_a_skip_is_counted_unless_it_is_required() {
  expect 0 cc_test fill skip=image-support
  counts 0 1 0
  logged 'needs image-support'
  expect 1 cc_test fill skip=image-support --require=image-support
  expect 2 cc_test fill '' --require=image-suport
  logged 'did you mean image-support?'
}

test_a_worker_must_be_what_its_pool_declares() {
  export HIPTEST_SYSROOT=$PWD
  mkdir -p sys/module/amdgpu
  echo 6.12.12 >sys/module/amdgpu/version
  echo '{"schema": 1, "name": "big", "runtime": "6.2.41133", "driver": "6.12.12", "device": "Fake \"GPU\""}' >pool.json
  expect 0 cc_test fill '' --pool="$PWD/pool.json"
  echo 6.14.0 >sys/module/amdgpu/version
  expect 1 cc_test fill '' --pool="$PWD/pool.json"
  logged 'does not belong in the pool "big"'
  logged 'its driver is "6.14.0", and the pool declares "6.12.12"'
  logged 'Rerun: tools/bazel test --config=amd --config=remote'
}

test_crashes_and_hangs_name_the_last_call() {
  expect 1 cc_test fill call=hipMemset,crash
  logged 'signal 6 (Aborted); its last HIP call was hipMemset'
  expect 1 cc_test fill call=hipStreamSynchronize,hang --timeout=0.3
  logged 'its last HIP call was hipStreamSynchronize'
  expect 1 cc_test fill exit_badly
  logged 'the scenario finished, but then its process exited with status 23'
  no_process_is_left
}

test_the_watchdog_comes_before_bazels_limit() {
  TEST_TIMEOUT=1 expect 1 cc_test fill hang
  logged 'no verdict within 0.9 s'
}

test_full_effort_scales_the_familys_limit_but_not_a_users() {
  expect 1 cc_test fill hang --attributes=timeout=0.02 --effort=full
  logged 'no verdict within 0.2 s'
  expect 1 cc_test fill hang --attributes=timeout=0.02 --effort=full --timeout=0.1
  logged 'no verdict within 0.1 s'
  expect 1 cc_test fill hang --effort=full --timeout=0.1
  logged 'no verdict within 0.1 s'
}

test_a_skip_names_its_file_without_the_folder_that_the_test_runs_in() {
  echo '//suite:fill skip hangs the machine' >bundle/share/known.txt
  override '"expectations":["share/known.txt"]'
  expect 0 cc_test fill ''
  logged 'hangs the machine (share/known.txt:1)'
}

test_known_failures_come_from_the_setup_and_from_the_user() {
  printf 'architecture: gfx90a\n//suite:fill fail bug 12\n' >bundle/share/known.txt
  override '"expectations":["share/known.txt"]'
  expect 0 cc_test fill fail
  counts 0 0 1
  logged 'bug 12'
  expect 1 cc_test fill ''
  logged unexpected-pass
  echo '//suite:fill_x skip hangs the machine' >mine.txt
  : >journal
  expect 0 cc_test fill '' --expectations "$PWD/mine.txt"
  counts 0 1 0
  equal "$(order)" ''
}

test_repeats_and_googletests_flags_work() {
  expect 1 cc_test fill fail_on_seed=2 --repeat 3
  logged '1 of 3 runs went wrong, with seed 2'
  : >journal
  expect 0 cc_test fill '' --gtest_repeat=2
  equal "$(order)" 'fill fill'
  counts 1 0 0
  expect 1 cc_test fill '' --gtest_filter=other
  counts 0 0 0
}

test_no_device_fails_unless_the_test_only_compiles() {
  echo '//... fail everything' >known.txt
  HIPTEST_FAKE_DEVICES=0 expect 1 cc_test fill '' --expectations "$PWD/known.txt"
  logged 'has no device here'
  override '"runtime":null,"device_harness":null'
  describe_test refusal describe device-count-0
  expect 0 "${test_command[@]}"
  logged runtime=none
}

test_a_hostile_message_leaves_the_xml_valid() {
  XML_OUTPUT_FILE=$PWD/test.xml expect 1 cc_test fill hostile
  inspect xml test.xml >parsed
  contains "$(cat parsed)" '<b>&amp;]]> \ \x01\x1b[2J'
  counts 1 0 0
}

test_a_start_by_hand_is_explained() {
  expect 2 "$runner/tests/scenario_main"
  logged 'start this test with'
  describe_test fill
  expect 2 "${test_command[@]:3}"
  logged 'A test starts in the root of its runfiles'
  expect 2 cc_test fill '' --sede=1
  logged 'did you mean --seed?'
}

run_tests
