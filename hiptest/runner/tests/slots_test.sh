#!/usr/bin/env bash
# Sharing devices: within a run, and with other processes.
source hiptest/runner/tests/testing.sh

# launch NAME [TAGS] starts a cc_test that runs until the file NAME.go exists.
declare -A tests
launch() {
  describe_test "$1" "await=$PWD/$1.go" "${2:-}"
  "${test_command[@]}" >"$1.log" 2>&1 &
  tests[$1]=$!
}
release() {
  touch "$1.go"
  wait "${tests[$1]}"
}
events() { awk '{ print $1 ":" $2 }' journal | xargs; }
has_locks_open() { [[ -n $(find "/proc/${tests[$1]}/fd" -lname '*.slot-0') ]]; }
is_queued() { ! flock --shared --nonblock locks/fake:0.turn true; }
# Gives a test that ought to wait the time to show that it does not.
let_it_try() {
  eventually has_locks_open "$1"
  sleep 0.1
}

test_each_gpu_gets_one_worker() {
  scenario a "touch=$PWD/a,await=$PWD/b"
  scenario b "touch=$PWD/b,await=$PWD/a"
  family many '' m{1..20}
  HIPTEST_FAKE_DEVICES=2 expect 0 hiptest run
  equal "$(awk '{ print $3, $4 }' journal | sort -u | cut -d' ' -f2 | sort | xargs)" '0 1'
}

test_a_scenario_gets_as_many_devices_as_it_needs_or_skips() {
  scenario pair '' device-count-2
  scenario exclusive_pair '' device-count-2,perf
  HIPTEST_FAKE_DEVICES=3 expect 0 hiptest run
  equal "$(devices_of pair) $(devices_of exclusive_pair)" '0+1 0+1'
  expect 4 hiptest run --out out
  equal "$(statuses pair exclusive_pair)" 'skip skip'
}

test_separate_tests_spread_over_the_devices_and_then_share_them() {
  export HIPTEST_FAKE_DEVICES=2
  local name
  for name in a b c; do
    launch $name
    eventually has_begun $name
  done
  equal "$(devices_of 'a|b|c')" '0 1 0'
  for name in a b c; do release $name; done
}

test_a_test_waits_for_a_slot_and_the_watchdog_does_not_count_that() {
  export HIPTEST_SLOTS=1
  launch holder
  eventually has_begun holder
  scenario waiter
  start hiptest run --timeout 1
  sleep 1.3
  release holder
  finish 0
  equal "$(events)" 'begin:holder end:holder begin:waiter end:waiter'
}

test_an_exclusive_test_is_alone_and_later_tests_queue_behind_it() {
  launch early
  eventually has_begun early
  launch measures device-count-1,perf
  eventually is_queued
  launch late
  let_it_try late
  release early
  eventually has_begun measures
  let_it_try late
  release measures
  release late
  equal "$(events)" 'begin:early end:early begin:measures end:measures begin:late end:late'
}

test_an_exclusive_test_takes_whichever_device_is_free() {
  export HIPTEST_FAKE_DEVICES=2
  launch busy
  eventually has_begun busy
  launch measures device-count-1,exclusive-device
  release measures
  equal "$(devices_of 'busy|measures')" '0 1'
  release busy
}

test_a_killed_holder_frees_its_slot() {
  launch holder device-count-1,exclusive-device
  eventually has_begun holder
  launch waiter
  let_it_try waiter
  equal "$(order)" holder
  kill -9 "${tests[holder]}"
  release waiter
  no_process_is_left
}

test_ctrl_z_frees_the_device_and_the_run_goes_on_afterwards() {
  scenario holder "await=$PWD/go" exclusive-device
  set -m # Only a job that has a process group of its own can be stopped this way.
  start hiptest run --out out
  set +m
  eventually has_begun holder
  kill -TSTP "$started"
  eventually grep -q '^State:.T' "/proc/$started/status"
  is_gone "$(process_of holder)"
  launch other device-count-1,perf
  eventually has_begun other
  release other
  touch go
  kill -CONT "$started"
  eventually is_gone "$started"
  finish 0
  equal "$(events)" 'begin:holder begin:other end:other begin:holder end:holder'
  equal "$(statuses holder) $(field holder runs)" 'pass 1'
}

test_the_reference_does_not_wait_for_a_gpu_with_the_same_bus_id() {
  launch holder device-count-1,perf
  eventually has_begun holder
  override '"backend":"cpu"'
  scenario on_the_reference
  expect 0 hiptest run
  release holder
  equal "$(events)" 'begin:holder begin:on_the_reference end:on_the_reference end:holder'
}

test_within_a_run_idle_workers_stop_before_an_exclusive_scenario() {
  scenario a "touch=$PWD/a,await=$PWD/b"
  scenario b "touch=$PWD/b,await=$PWD/a,sleep=100"
  scenario alone "await=$PWD/go" exclusive-device
  start hiptest run --jobs 3
  eventually has_begun alone
  is_gone "$(process_of a)"
  is_gone "$(process_of b)"
  touch go
  finish 0
  equal "$(grep -c '^end' journal)" 3
}

test_locks_are_open_to_every_user_and_bad_settings_are_explained() {
  scenario first
  umask 077
  expect 0 hiptest run
  equal "$(stat -c %a locks locks/fake:0.use | xargs)" '1777 444'
  HIPTEST_SLOTS=0 expect 2 hiptest run
  logged "HIPTEST_SLOTS must be from 1 to 64, not '0'"
  HIPTEST_LOCK_DIR=$PWD/journal expect 2 hiptest run
  logged 'cannot keep device locks in'
}

run_tests
