#!/usr/bin/env bash
# Runtimes that hang as they start or exit. recovery_test.sh has the scenarios that hang.
source hiptest/runner/tests/testing.sh

# Workers hang as they load from when the file `hung` exists, and each adds a line to it.
hang_on_loading() { export HIPTEST_FAKE_HANG_LOADING=$PWD/hung HIPTEST_START_TIMEOUT=3; }
hung_count() { wc -l <hung; }

test_a_run_waits_once_for_workers_that_hang_as_they_load() {
  hang_on_loading
  family all '' "first|touch=$PWD/hung,poison" a b c
  expect 1 hiptest run --out out
  equal "$(hung_count) $(statuses first a b c)" '1 pass not-run not-run not-run'
  equal "$(grep -c '^Problem: .*the runtime hangs as it starts' log)" 1
  expect 2 hiptest run
  logged 'while it loaded the runtime, the worker was stuck'
  equal "$(hung_count)" 2
}

test_a_run_waits_once_for_a_runtime_that_hangs_as_it_opens_a_device() {
  family stuck '' {a,b,c}'|hang'
  touch hung
  HIPTEST_FAKE_HANG_OPENING=$PWD/hung HIPTEST_START_TIMEOUT=3 expect 1 hiptest run --out out --timeout 0.2
  equal "$(statuses a b c)" 'timeout not-run not-run'
  contains "$(results problems 0)" 'the runtime hangs as it starts: while it opened the devices'
}

test_scenarios_that_hang_on_a_sound_runtime_do_not_stop_the_run() {
  family stuck '"attributes":"timeout=0.2",' {a,b}'|hang'
  scenario fine
  expect 1 hiptest run --out out
  equal "$(statuses a b fine) $(results problems)" 'timeout timeout pass []'
}

test_only_the_first_cold_test_waits() {
  hang_on_loading
  touch hung
  expect 1 cc_test first ''
  expect 1 cc_test second ''
  logged 'the runtime hangs as it starts'
  logged "remove $HIPTEST_SOCKET.hang"
  equal "$(hung_count)" 1
  describe_test compiles '' device-count-0
  expect 0 "${test_command[@]}"

  # The notice holds only for the same runtime and environment, and not for long.
  rm hung
  expect 1 cc_test same ''
  expect 0 cc_test rebuilt '' --runtime "$PWD/bundle/lib/libfake_newer_runtime.so"
  HIP_VISIBLE_DEVICES=1 expect 0 cc_test elsewhere ''
  touch -d '6 minutes ago' "$HIPTEST_SOCKET.hang"
  expect 0 cc_test later ''
}

test_only_the_first_warm_test_waits_until_the_next_run_begins() {
  hang_on_loading
  touch hung
  expect 0 hiptest serve --detach --idle 30
  expect 1 cc_test first '' --warm
  expect 1 cc_test second '' --warm
  logged 'while it loaded the runtime, the worker was stuck'
  equal "$(hung_count)" 1
  rm hung
  expect 0 hiptest serve --detach
  expect 0 cc_test third '' --warm
  not_logged 'runs by itself'

  # tools/bazel removes this file as it starts.
  touch hung
  HIPTEST_FAKE_NOTE=again warm 1 fourth ''
  rm hung
  HIPTEST_FAKE_NOTE=again warm 1 fifth ''
  rm "$HIPTEST_SOCKET.hang"
  HIPTEST_FAKE_NOTE=again warm 0 sixth ''
}

test_a_bad_limit_for_the_start_is_explained() {
  scenario first
  HIPTEST_START_TIMEOUT=soon expect 2 hiptest run
  logged "HIPTEST_START_TIMEOUT takes seconds above 0 and up to 86400, not 'soon'"
}

test_ctrl_c_while_a_worker_hangs_at_its_exit_is_red_and_keeps_the_results() {
  scenario first hang_at_exit
  start hiptest run --out out
  eventually test -e exiting
  equal "$(statuses first)" pass
  kill -INT "$started"
  finish 1
  logged 'FAILED: 1 pass'
  equal "$(results problems)" '["the run was interrupted while it waited for a worker to exit"]'
  no_process_is_left
}

test_kill_9_while_a_worker_hangs_at_its_exit_leaves_a_red_run() {
  scenario first hang_at_exit
  start hiptest run --out out
  eventually test -e exiting
  kill -9 "$started"
  finish 137
  equal "$(statuses first)" pass
  contains "$(results problems 0)" 'it was killed'
}

run_tests
