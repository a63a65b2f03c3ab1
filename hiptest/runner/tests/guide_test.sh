#!/usr/bin/env bash
# Selection by wildcard, axis and call, and what `explain` and a run tell of a family.
source hiptest/runner/tests/testing.sh

fills_and_copies() {
  family memory:fill '"catches":["drops"],"attributes":"min_hip=6.0",' \
    'fill_1d_null|form=1d,stream=null' 'fill_3d_null|form=3d,stream=null' \
    'fill_3d_own|form=3d,stream=own|image-support' 'fill_odd_own|form=odd,stream=own'
  family memory/copy:copy '' 'copy_null|stream=null'
  scenario memory2:reset '' disruptive
  guide 'promise;//memory:fill;memory/fill.c:7;It writes its box.;The header.' \
    'links;//memory:fill;hipMemset,hipMemset3D,hipFree,hipOdd' 'calls;//memory:fill;-;hipFree' \
    'calls;//memory:fill;form=1d;hipMemset' 'calls;//memory:fill;form=3d|4d,stream=own;hipMemset3D' \
    'calls;//memory:fill;form=odd;*' 'links;//memory/copy:copy;hipMemcpy,hipFree'
}

selects() {
  expect 0 hiptest list "${@:2}"
  equal "$(sed 's/.*://' log | xargs)" "$1"
}
refuses() {
  expect 2 hiptest list "${@:2}"
  logged "$1"
}

test_a_wildcard_matches_names_of_targets_and_families() {
  fills_and_copies
  selects 'fill_3d_null fill_3d_own' '//memory:*_3d_*'
  selects 'fill_1d_null fill_3d_null' 'memory:*null'
  selects 'fill_1d_null fill_3d_null copy_null' '//memory/...:*null'
  selects 'copy_null' '//...:*opy'
  refuses "no target matches '//memory:*opy'" '//memory:*opy'
  refuses "'*' goes after the colon" '//mem*:fill'
  refuses 'only disruptive targets are left' '//...:res*'
  refuses 'no target matches' '//memory/...:res*' --tags disruptive
}

test_axes_are_all_needed_and_their_values_are_choices() {
  fills_and_copies
  selects 'fill_1d_null fill_3d_null copy_null' --axis stream=null
  selects 'fill_3d_own' --axis form=1d --axis form=3d,stream=own
  selects 'fill_1d_null fill_3d_null fill_3d_own' --axis 'form=?d' --axis 'form=3*'
  refuses "no selected target has 'stream=nul'; did you mean stream=null?" --axis stream=own,stream=nul
  refuses 'no target is left after --axis' --axis form=1d,stream=own
  refuses '--axis takes NAME=VALUE' --axis stream
}

test_calls_go_by_the_record_and_else_by_what_is_linked() {
  fills_and_copies
  selects 'fill_3d_own fill_odd_own' --calls hipMemset3D
  selects 'fill_1d_null fill_3d_own fill_odd_own' --calls 'hipMemset*'
  selects 'fill_odd_own copy_null' --calls hipOdd,hipMemcpy
  refuses "no selected target calls 'hipMemcpi'; did you mean hipMemcpy?" --calls hipFree,hipMemcpi
  equal "$(order)" ''
}

test_a_bundle_without_a_guide_says_so() {
  scenario plain
  refuses 'no guide' --calls hipFree
  expect 0 hiptest run
}

test_a_record_rules_out_no_wait() {
  scenario waiter call=hipFree
  guide 'links;//suite:waiter;hipFree,hipMalloc,hipDeviceSynchronize' 'calls;//suite:waiter;-;hipFree'
  selects waiter --calls hipDeviceSynchronize
}

test_a_call_that_the_record_lacks_is_noted() {
  scenario known call=hipFree
  scenario stale call=hipMalloc
  guide 'calls;//suite:known;-;hipFree' 'calls;//suite:stale;-;hipFree'
  expect 0 hiptest run //suite:known
  not_logged Note
  expect 0 hiptest run
  logged '//suite:stale called hipMalloc, and --calls would not select it'
}

test_explain_needs_no_device() {
  fills_and_copies
  HIPTEST_FAKE_DEVICES=abort expect 0 hiptest explain //memory:fill_3d_own
  equal "$(cat log)" '//memory:fill_3d_own
  Promise:   It writes its box.
  Source:    The header.
  Scenario:  memory/fill.c:7
  Axes:      form=3d
             stream=own
  Needs:     device-count-1, image-support, HIP 6.0 or later
  Calls:     hipFree, hipMemset3D
  Catches:   drops'
  expect 0 hiptest explain //memory/...
  logged '//memory:fill (4 targets)'
  logged 'form=1d, 3d, odd'
  logged 'image-support (some targets)'
  logged 'Promise:   none is stated'
  logged 'May call:  hipFree, hipMemcpy'
  expect 2 hiptest explain
}

test_results_have_the_promises_of_what_went_wrong() {
  scenario good
  scenario bad fail
  scenario known fail
  guide 'promise;//suite:good;a.c:1;Good.;A.' 'promise;//suite:bad;a.c:2;Bad.;B.' 'promise;//suite:known;a.c:3;Known.;'
  echo '//suite:known fail a bug' >known.txt
  expect 1 hiptest run --out out --expectations known.txt
  equal "$(results environment promises //suite:bad source) $(results environment promises //suite:known defined_at)" 'B. a.c:3'
  [[ $(cat out/results.json) != *Good.* ]]
}

test_a_report_of_bazels_logs_has_the_promises_too() {
  scenario bad fail
  guide 'promise;//suite:bad;a.c:2;It is never bad.;B.'
  mkdir -p logs/bad
  XML_OUTPUT_FILE=$PWD/logs/bad/test.xml expect 1 cc_test bad fail
  expect 0 hiptest report logs
  contains "$(<logs/report.html)" 'It is never bad.'
  HIPTEST_MANIFEST=/nowhere expect 0 hiptest report logs
  [[ $(<logs/report.html) != *'never bad'* ]]
}

run_tests
