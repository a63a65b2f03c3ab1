#!/usr/bin/env bash
# The node check: --budget, --each-device, --quiet and `probe --json`.
source hiptest/runner/tests/testing.sh

# Prints STATUS@DEVICE for each result.
outcomes() {
  local i
  for ((i = 0; i < $1; i++)); do echo "$(results results $i status)@$(results results $i device 2>/dev/null)"; done | xargs
}

test_a_budget_takes_the_smoke_set_and_then_new_values() {
  family a:grid '' 'x1y1|x=1,y=1|smoke' 'x1y2|x=1,y=2' 'x2y1|x=2,y=1' 'x2y2|x=2,y=2'
  scenario a:alone '' exclusive-device,smoke
  scenario a:speed '' perf
  scenario a:second '' smoke
  scenario a:compiles '' device-count-0
  family b:long '"attributes":"timeout=90",' 'long||smoke'
  scenario b:resets '' disruptive
  expect 0 hiptest run --budget 100 --jobs 1 --out out --tags device-count-0,device-count-1,disruptive
  equal "$(order)" 'grid long second alone grid grid grid compiles speed'
  equal "$(grep -o ':x.y.' log | head -n 2 | xargs)" ':x1y1 :x2y2'
  equal "$(results environment left_out)" 0
  expect 2 hiptest run --budget 100 //b:resets
  logged 'runs no disruptive target'
}

test_what_is_still_running_is_left_out_and_not_red() {
  scenario quick '' smoke
  scenario stuck hang
  scenario other:unreached '' perf
  expect 0 timeout 30 hiptest run --budget 3 --out out
  equal "$(results environment left_out) $(outcomes 1)" '2 pass@0'
  logged 'left out 2 of 3 targets, 0 of them in the smoke set. Nothing was checked in //other. When time was up, //suite:stuck had run'
  no_process_is_left
}

test_a_failure_that_awaits_its_rerun_stays_red() {
  scenario first pollute smoke
  scenario second hang_when_fresh,fail
  expect 1 timeout 30 hiptest run --budget 3 --out out
  equal "$(statuses second)" fail
  logged 'no time to rerun it alone'
}

test_a_budget_bounds_the_start_and_the_exit() {
  scenario lingers hang_at_exit
  expect 0 timeout 20 hiptest run --budget 3
  : >hangs
  HIPTEST_FAKE_HANG_LOADING=$PWD/hangs expect 2 timeout 20 hiptest run --budget 1
  logged 'the budget ran out'
}

test_a_device_that_finishes_nothing_does_not_pass() {
  scenario stuck hang_on_device=1
  HIP_VISIBLE_DEVICES=1 expect 4 hiptest run --budget 3
  HIPTEST_FAKE_DEVICES=2 expect 1 hiptest run --budget 3 --each-device
  logged 'no target finished on device 1 (bus fake:1)'
}

test_each_device_blames_the_bad_one_and_not_its_neighbour() {
  export HIPTEST_FAKE_DEVICES=3
  scenario pair fail_on_device=1 device-count-2
  scenario single fail_on_device=1
  scenario compiles '' device-count-0
  expect 1 hiptest run --each-device --out out
  equal "$(outcomes 7)" 'pass@0 fail@1 pass@2 pass@0 fail@1 pass@2 pass@'
  equal "$(results results 1 bus_id) $(results environment each_device)" 'fake:1 true'
  contains "$(results results 1 rerun)" 'HIP_VISIBLE_DEVICES=1,2'
  logged 'not as expected: 2 on device 1 (bus fake:1)'
  expect 1 sh -c "$(results results 4 rerun)"
  expect 1 hiptest run --rerun-failed out --out out
  equal "$(outcomes 6)" 'pass@0 fail@1 pass@2 pass@0 fail@1 pass@2'
}

all_have_begun() { [[ $(process_count) == 3 ]]; }

test_devices_work_side_by_side() {
  scenario waits await=go
  HIPTEST_FAKE_DEVICES=3 start hiptest run --each-device
  eventually all_have_begun
  touch go
  finish 0
}

test_each_device_keeps_to_those_that_a_scheduler_gave() {
  scenario single fail_on_device=5
  HIPTEST_FAKE_DEVICES=8 HIP_VISIBLE_DEVICES=GPU-5,GPU-2 expect 1 hiptest run --each-device --out out
  equal "$(outcomes 2) $(results results 0 bus_id)" 'fail@0 pass@1 fake:5'
}

test_a_runtime_that_cannot_hide_devices_passes_none_for_another() {
  scenario single
  HIPTEST_FAKE_DEVICES=2 HIPTEST_FAKE_SEES_ALL=1 expect 1 hiptest run --each-device --out out
  equal "$(outcomes 2)" 'pass@0 not-run@1'
  logged 'shows the device on bus fake:0, and not that on fake:1'
}

test_quiet_prints_one_line() {
  scenario single fail_on_device=1
  expect 0 hiptest run --quiet
  equal "$(wc -l <log)" 1
  logged 'PASSED: 1 checked'
  HIPTEST_FAKE_DEVICES=2 expect 1 hiptest run --quiet --each-device
  equal "$(wc -l <log)" 1
  logged 'FAILED: 1 not as expected: 1 on device 1 (bus fake:1); 2 checked'
}

# probe_finds STATUS STATE OPTION...
probe_finds() {
  expect "$1" sh -c 'hiptest probe --json "$@" >probe.json' sh "${@:3}"
  equal "$(inspect json probe.json state)" "$2"
}

test_probe_tells_a_script_what_is_wrong() {
  scenario self:test fail_on_seed=2
  override "\"self_tests\":[$families]"
  probe_finds 0 ok
  equal "$(inspect json probe.json environment devices 0 capabilities 0)" managed-memory
  probe_finds 1 failed-self-test --seed 2
  equal "$(inspect json probe.json results :test status)" fail
  HIPTEST_FAKE_DEVICES=0 probe_finds 2 no-device
  contains "$(inspect json probe.json message)" 'the driver is not loaded'
  HIPTEST_FAKE_DEVICES=abort probe_finds 2 broken-runtime
  HIPTEST_FAKE_ARCHITECTURE=gfx1100 probe_finds 2 no-code
  HIPTEST_SLOTS=none probe_finds 2 error
  probe_finds 2 no-runtime --runtime absent.so
  rm bundle/lib/libfake_runtime.so
  probe_finds 2 no-runtime
}

run_tests
