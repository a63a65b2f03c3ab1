#!/usr/bin/env bash
# What --out holds when runs follow one another into it.
source hiptest/runner/tests/testing.sh

test_a_run_killed_while_the_runtime_loads_leaves_nothing_of_the_older_run() {
  scenario first measure=150
  expect 0 hiptest run --out out
  expect 0 hiptest report out
  touch hung
  HIPTEST_FAKE_HANG_LOADING=$PWD/hung start hiptest run --out out
  eventually test -s hung
  kill -9 "$started"
  finish 137
  equal "$(statuses first)" not-run
  contains "$(results problems 0)" 'it was killed'
  contains "$(inspect xml out/junit.xml)" 'error type=not-run'
  equal "$(echo out/*)" 'out/junit.xml out/results.json'
  eventually is_gone "$(<hung)"
}

test_a_new_run_removes_the_older_page() {
  scenario moody fail_on_seed=2
  expect 0 hiptest run --out out
  expect 0 hiptest report out
  expect 1 hiptest run --out out --seed 2
  [[ ! -e out/report.html ]]
}

test_a_shard_does_not_replace_another() {
  family fill '' 'red|fail' green
  expect 1 hiptest run --shard 1/2 --out out
  expect 2 hiptest run --shard 2/2 --out out
  logged 'out holds shard 1/2, whose results would be lost; give each shard its own folder'
  equal "$(statuses red) $(order)" 'fail fill'
  expect 1 hiptest run --shard 1/2 --out out
  expect 1 hiptest run --out out
  equal "$(statuses red green)" 'fail pass'
}

test_two_runs_do_not_write_to_one_folder_at_once() {
  scenario slow "await=$PWD/go"
  scenario quick
  start hiptest run //suite:slow --out out
  eventually has_begun slow
  expect 2 hiptest run //suite:quick --out out
  logged 'another run is writing to out'
  touch go
  finish 0
  equal "$(statuses slow)" pass
}

test_a_rerun_into_its_own_folder_keeps_the_whole_picture() {
  scenario steady measure=150
  scenario absent skip=image-support
  scenario moody fail_on_seed=1
  scenario broken fail
  expect 1 hiptest run --out out
  local began
  began=$(results environment started)
  : >journal
  expect 0 hiptest run //suite:moody --rerun-failed out/results.json --out ./out/ --seed 2
  logged "this is the rerun's verdict"
  equal "$(order)" moody
  equal "$(statuses steady absent moody broken)" 'pass skip pass fail'
  equal "$(field steady started)" "$began"
  contains "$(inspect xml out/junit.xml)" 'tests=4 failures=1 errors=0 skipped=1'
  equal "$(inspect json out/benchmarks.json benchmarks 0 name)" //suite:steady/read

  HIPTEST_FAKE_DEVICES=0 expect 2 hiptest run --rerun-failed out --out out
  equal "$(statuses steady moody broken)" 'pass pass fail'
  contains "$(results problems 0)" 'the run stopped early'
  expect 1 hiptest run --rerun-failed out --out out --runtime bundle/lib/libfake_newer_runtime.so
  equal "$(statuses steady moody broken) $(results problems)" 'pass pass fail []'
  contains "$(results notes)" "between the kept results and the rerun, runtime_version differs"
}

test_a_rerun_does_not_clear_a_problem_that_belongs_to_no_target() {
  scenario moody fail_on_seed=1
  scenario leaks exit_badly
  expect 1 hiptest run --out out
  expect 0 hiptest run --rerun-failed out --out out --seed 2
  contains "$(results problems 0)" 'a worker exited with status 23'
}

test_a_rerun_that_skips_does_not_clear_a_failure() {
  scenario arrays fail
  scenario moody fail_on_seed=1
  expect 1 hiptest run --out out
  HIPTEST_FAKE_DEVICES=0 expect 2 hiptest run --rerun-failed out --out out
  families=''
  scenario arrays skip=image-support
  scenario moody fail_on_seed=1
  expect 0 hiptest run --rerun-failed out --out out --seed 2
  equal "$(statuses arrays moody)" 'fail pass'
}

run_tests
