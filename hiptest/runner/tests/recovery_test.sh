#!/usr/bin/env bash
# Crashes, hangs, kills, interrupts and disks that take no more.
source hiptest/runner/tests/testing.sh

# surround SCRIPT puts a scenario between two that pass.
surround() {
  scenario before
  scenario culprit "$1"
  scenario after
}
all_three() { statuses before culprit after; }

test_a_crash_costs_one_scenario() {
  surround print=2,call=hipMemcpy,crash
  expect 1 hiptest run --out out
  equal "$(all_three)" 'pass crash pass'
  equal "$(field culprit message)" 'the process was ended by signal 6 (Aborted); its last HIP call was hipMemcpy'
  contains "$(field culprit output)" 'line 2'
  contains "$(inspect xml out/junit.xml)" 'error type=crash'
  no_process_is_left
}

test_an_exit_with_status_0_is_no_pass() {
  scenario before call=hipFree
  scenario culprit exit=0
  expect 1 hiptest run --out out
  equal "$(field culprit message)" 'the process exited with status 0; it had made no HIP call'
}

test_the_watchdog_ends_a_hang_and_its_children_and_names_the_last_call() {
  scenario before
  family culprit '"attributes":"timeout=0.3",' 'culprit|fork,call=hipDeviceSynchronize,hang'
  scenario after
  expect 1 hiptest run --out out
  equal "$(all_three)" 'pass timeout pass'
  contains "$(field culprit message)" 'no verdict within 0.3 s'
  contains "$(field culprit message)" 'its last HIP call was hipDeviceSynchronize'
  grep -q '^child' journal
  no_process_is_left
}

test_a_crash_is_seen_at_once_though_a_child_lives_on() {
  scenario culprit fork,crash
  expect 1 hiptest run --out out
  equal "$(statuses culprit)" crash
  no_process_is_left
}

test_a_poisoned_process_is_retired() {
  surround poison
  expect 0 hiptest run
  equal "$(process_of culprit)" "$(process_of before)"
  differ "$(process_of after)" "$(process_of culprit)"
}

test_a_scenario_that_asks_for_a_fresh_process_has_it_alone() {
  scenario before
  scenario culprit '' fresh-process
  expect 0 hiptest run --repeat 3
  equal "$(process_count_of culprit)" 3
  equal "$(process_count)" $((3 + $(process_count_of before)))
}

test_a_fresh_process_starts_beside_the_worker_which_stays_warm() {
  scenario before "touch=$PWD/before,await=$PWD/culprit"
  scenario culprit "await=$PWD/before,touch=$PWD/culprit" fresh-process
  scenario after
  expect 0 hiptest run --shuffle --repeat 2 --timeout 20
  equal "$(process_count_of 'before|after') $(process_count)" '1 3'
}

test_a_warm_failure_that_passes_alone_is_flaky_and_names_what_ran_before() {
  scenario polluter pollute
  scenario bystander
  scenario victim dislike_pollution
  expect 1 hiptest run --out out
  equal "$(statuses polluter victim)" 'pass flaky'
  contains "$(field victim message)" $'found a stale state\n'
  contains "$(field victim message)" $'  //suite:polluter\n  //suite:bystander\nRerun alone'
  expect 0 hiptest run --isolate
}

test_a_failure_in_a_fresh_process_is_not_retried() {
  scenario culprit fail
  expect 1 hiptest run
  equal "$(order)" culprit
}

test_a_bad_exit_of_a_worker_is_red() {
  surround exit_badly
  expect 1 hiptest run --out out
  contains "$(results problems 0)" 'between scenarios, a worker exited with status 23'
  contains "$(inspect xml out/junit.xml)" 'errors=1'
  expect 1 hiptest run --out out --isolate
  equal "$(all_three)" 'pass crash pass'
}

test_kill_9_of_a_worker_is_red_and_the_run_goes_on() {
  surround "await=$PWD/go"
  start hiptest run --out out
  eventually has_begun culprit
  kill -9 "$(process_of culprit)"
  touch go
  finish 1
  equal "$(all_three)" 'pass flaky pass'
  contains "$(field culprit message)" 'signal 9 (Killed)'
  no_process_is_left
}

test_ctrl_c_keeps_what_is_finished() {
  surround fork,hang
  local signal
  for signal in INT TERM; do
    : >journal
    rm -rf out
    start hiptest run --out out
    eventually grep -q '^child' journal
    kill -"$signal" "$started"
    finish 1
    equal "$(all_three)" 'pass not-run not-run'
    equal "$(field after message)" 'the run stopped early: interrupted'
    contains "$(inspect xml out/junit.xml)" 'error type=not-run'
    no_process_is_left
  done
}

test_kill_9_of_the_runner_leaves_no_worker_and_true_results() {
  surround hang
  start hiptest run --out out
  eventually grep -qs '"pass"' out/results.json
  kill -9 "$started"
  finish 137
  equal "$(all_three)" 'pass not-run not-run'
  no_process_is_left
}

with_disk() {
  ASAN_OPTIONS=verify_asan_link_order=0 FULL_DISK_SWITCH=$PWD/full \
    LD_PRELOAD=$PWD/bundle/lib/libfake_full_disk.so "$@"
}

# The run must have stopped, and have saved its results elsewhere.
check_rescue() {
  logged "$1"
  logged "; the results are in $TMPDIR/hiptest-results-"
  mv tmp/hiptest-results-* out
  equal "$(all_three)" 'pass not-run not-run'
  inspect xml out/junit.xml >/dev/null
  no_process_is_left
}

test_a_disk_that_fills_up_loses_no_result() {
  surround "touch=$PWD/full,hang"
  with_disk expect 1 hiptest run --out disk
  check_rescue 'cannot write disk/results.json: No space left on device'
  equal "$(echo disk/*)" 'disk/junit.xml disk/results.json'
  inspect json disk/results.json >/dev/null
}

test_a_disk_that_is_full_from_the_start_keeps_its_old_results() {
  surround ''
  expect 0 hiptest run --out disk
  cp disk/results.json old.json
  touch full
  : >journal
  with_disk expect 2 hiptest run --out disk
  logged 'No space left on device'
  cmp disk/results.json old.json
  equal "$(order)" ''
}

test_an_unwritable_folder_is_refused_before_anything_runs() {
  surround ''
  touch file
  expect 2 hiptest run --out file/results
  logged 'cannot create the folder file/results: Not a directory'
  expect 2 hiptest run --out /proc/self
  logged 'cannot write /proc/self/results.json'
  equal "$(order)" ''
}

test_a_folder_that_becomes_unwritable_loses_no_result() {
  surround hang
  start hiptest run --out folder
  eventually has_begun culprit
  mv folder moved
  finish 1
  check_rescue 'cannot write folder/results.json'
}

test_lost_standard_output_is_red_and_the_files_are_still_written() {
  surround ''
  expect 2 bash -c 'hiptest run --out out >/dev/full'
  logged 'cannot write to standard output'
  equal "$(all_three)" 'pass pass pass'
}

test_a_flood_of_output_keeps_its_start_and_its_end() {
  surround print=50000
  expect 0 hiptest run --out out
  field culprit output >kept
  equal "$(head -n 1 kept) $(grep . kept | tail -n 1)" 'line 1 line 50000'
  grep -q 'bytes left out' kept
  (($(wc -c <kept) < 17000))
}

test_a_run_with_too_much_text_is_shortened() {
  family nasty '' n{1..900}'|hostile,pass'
  expect 0 hiptest run --out out
  (($(field n1 message | wc -c) > 30000))
  contains "$(field n900 message)" 'shortened, as this run has over 24 MiB of text'
}

run_tests
