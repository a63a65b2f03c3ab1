#!/usr/bin/env bash
# Known failures in a run. unit/expectations_test.c has the file format.
source hiptest/runner/tests/testing.sh

test_each_status_excuses_only_its_own_kind() {
  scenario fails fail
  scenario crashes crash
  family hangs '"attributes":"timeout=0.2",' 'hangs|hang'
  scenario flakes fail_on_seed=2
  scenario calm
  scenario dangerous crash
  printf '//suite:%s\n' 'fails FAIL bug 1' 'crashes crash bug 2' 'hangs timeout bug 3' \
    'flakes flaky bug 4' 'calm flaky bug 5' 'dangerous skip bug 6' >known.txt
  expect 0 hiptest run --out out --expectations known.txt --repeat 2
  equal "$(statuses fails crashes hangs flakes calm dangerous)" \
    'known-fail known-fail known-fail known-fail pass skip'
  equal "$(field crashes observed)" crash
  contains "$(field fails message)" $'listed as fail: bug 1 (known.txt:1)\n3 bad bytes'
  equal "$(tail -n 1 log)" 'hiptest: backend amd: 1 checked, 1 skipped, 4 known to fail'
  equal "$(process_count_of dangerous)" 0

  echo '//suite/... fail everything' >known.txt
  expect 1 hiptest run //suite:{fails,crashes,flakes,calm} --out out --expectations known.txt --repeat 2
  equal "$(statuses fails crashes flakes calm)" 'known-fail crash flaky unexpected-pass'
  contains "$(inspect xml out/junit.xml)" 'failure type=unexpected-pass'
}

test_a_known_failure_hides_no_crash_in_another_repeat() {
  scenario mixed fail,crash_on_seed=2
  echo '//suite:mixed fail bug 1' >known.txt
  expect 1 hiptest run --out out --expectations known.txt --repeat 3
  equal "$(statuses mixed)" flaky
  logged 'With seed 2 it went wrong in another way'
  logged 'signal 6'
}

# Known failures start early, but a family with a time limit of its own starts earlier still.
first_scenario() { family "$1" '"attributes":"timeout=60",' "$1|${2:-}"; }

test_a_known_failure_hides_no_failure_that_needs_company() {
  first_scenario polluter pollute
  scenario victim dislike_pollution
  echo '//suite:victim fail bug 1' >known.txt
  expect 1 hiptest run --out out --expectations known.txt
  equal "$(statuses victim)" flaky
}

test_a_failure_that_is_foretold_is_rerun_beside_the_worker() {
  first_scenario before
  scenario culprit fail
  scenario after
  echo '//suite:culprit fail bug 1' >known.txt
  expect 0 hiptest run --expectations known.txt
  equal "$(process_count_of 'before|after') $(process_count_of culprit) $(process_count)" '1 2 2'
}

test_many_foretold_failures_get_a_process_each_and_keep_the_worker() {
  first_scenario before
  family culprits '' {a,b,c,d,e,f}"|fail"
  scenario after
  echo '//suite:culprits fail bug 1' >known.txt
  expect 0 hiptest run --expectations known.txt
  equal "$(process_count_of 'before|after') $(process_count)" '1 7'
}

test_a_known_failure_hides_no_crash_in_a_used_process() {
  first_scenario polluter pollute
  scenario mixed crash_on_pollution,fail
  echo '//suite:mixed fail bug 1' >known.txt
  expect 1 hiptest run --out out --expectations known.txt
  equal "$(statuses mixed)" flaky
  logged 'signal 6'
  logged 'Rerun alone, it went wrong in another way, as fail: 3 bad bytes'
  echo '//suite:mixed flaky bug 1' >known.txt
  expect 0 hiptest run --expectations known.txt
}

test_a_blanket_entry_does_not_make_a_run_green_in_which_nothing_passed() {
  family dying '' {a,b}'|crash'
  family failing '' {c,d}'|fail'
  scenario fine
  local entry
  for entry in '//... flaky' '//suite:all crash' '//suite:dying flaky'; do
    echo "$entry everything" >known.txt
    expect 4 hiptest run //suite:dying --out out --expectations known.txt
    logged 'only blanket entries excuse'
    not_logged PASSED
    expect 4 hiptest compare out out
  done
  expect 0 hiptest run //suite:{dying,fine} --expectations known.txt
  echo '//... fail everything' >known.txt
  expect 4 hiptest run //suite:failing --expectations known.txt
  expect 0 cc_test failing fail --expectations "$PWD/known.txt"
  logged 'Only a blanket entry excuses this.'
  printf '//suite:%s\n' 'failing fail bug 1' 'a flaky bug 2' >known.txt
  expect 0 hiptest run //suite:failing --expectations known.txt
  expect 0 hiptest run //suite:a --expectations known.txt
}

test_a_target_that_only_compiles_does_not_vouch_for_the_runtime() {
  scenario dying crash
  scenario fine
  scenario compiles '' device-count-0
  scenario miscompiles fail device-count-0
  echo '//... flaky everything' >known.txt
  expect 4 hiptest run //suite:{dying,compiles} --out out --expectations known.txt
  logged 'Nothing passed on a device'
  expect 4 hiptest compare out out
  expect 0 hiptest run //suite:{miscompiles,compiles} --expectations known.txt
  expect 0 hiptest run --expectations known.txt
  describe_test compiles '' device-count-0
  expect 0 "${test_command[@]}"
  logged 'This used no device.'
  expect 0 cc_test fine ''
  not_logged 'This used no device.'
}

test_a_scope_that_can_never_hold_opens_with_a_note() {
  scenario fine
  local scope
  for scope in 'runtime: >=6 <5' 'sdk: >6.2 <6.3' 'hiprtc: 5.7 >=6' 'runtime: <0'; do
    printf '%s\n//suite:fine fail bug\n' "$scope" >known.txt
    expect 0 hiptest expectations known.txt
    logged "Note: known.txt:1: '$scope' can never hold"
  done
  expect 0 hiptest run --out out --expectations known.txt
  contains "$(results notes 0)" 'can never hold'
  expect 0 cc_test fine '' --expectations "$PWD/known.txt"
  logged 'can never hold'
  for scope in '>=6 <=6' '>6.9 <7' '6 >=6.2' '<5' '5 7 >6' '>6 <7.1'; do
    printf 'runtime: %s\n//suite:fine fail bug\n' "$scope" >known.txt
    expect 0 hiptest expectations known.txt
    not_logged 'can never hold'
  done
}

test_a_scope_is_matched_against_the_host() {
  scenario fails fail
  printf 'backend: amd\narchitecture: gfx942\nruntime: <7\n//suite:fails fail bug\n' >bundle/share/known.txt
  override '"expectations":["share/known.txt"],"gpu_archs":["gfx9-4-generic"]'
  export HIPTEST_FAKE_ARCHITECTURE=gfx942
  expect 0 hiptest run
  expect 1 hiptest run --runtime bundle/lib/libfake_newer_runtime.so
}

test_the_sdk_scope_follows_the_build_and_not_the_host() {
  scenario fails fail
  printf 'sdk: 6.2\n//suite:fails fail a bug of the headers\n' >known.txt
  expect 0 hiptest run --expectations known.txt --runtime bundle/lib/libfake_newer_runtime.so
  override '"hip_version":"6.3.0"'
  expect 1 hiptest run --expectations known.txt
}

test_the_hiprtc_scope_follows_the_library_that_loads() {
  override '"rtc":["librtc.so"],"hip_version":"7.2.0"'
  scenario compiles crash device-count-0
  scenario loads crash hiprtc
  scenario fills
  printf 'hiprtc: <6\n//suite/... crash a bug of the compiler\n' >known.txt
  HIPTEST_FAKE_RTC=5.2.21153 expect 0 hiptest run --out out --expectations known.txt
  equal "$(statuses compiles loads fills)" 'known-fail known-fail pass'
  equal "$(results environment hiprtc_version)" 5.2.21153
  HIPTEST_FAKE_RTC=5.2.21153 expect 0 hiptest probe
  logged 'hiprtc:    5.2.21153'

  override '"hip_version":"5.7.0"'
  local version
  for version in 7.2.53211 abort ''; do
    HIPTEST_FAKE_RTC=$version expect 1 hiptest run --out out --expectations known.txt
    equal "$(statuses compiles loads fills)" 'crash crash pass'
  done
  [[ $(results environment) != *hiprtc_version* ]]
}

test_a_test_finds_its_hiprtc_cold_and_warm() {
  override '"rtc":["librtc.so"]'
  printf 'hiprtc: 5.2\n//suite:compiles skip it would crash\n' >known.txt
  expect 0 hiptest serve --detach --idle 30
  describe_test compiles crash device-count-0
  local mode
  for mode in --seed=1 --warm; do
    XML_OUTPUT_FILE=$PWD/test.xml HIPTEST_FAKE_RTC=5.2.1 expect 0 "${test_command[@]}" --expectations "$PWD/known.txt" $mode
    logged 'it would crash'
    not_logged 'runs by itself'
    contains "$(inspect xml test.xml)" '"hiprtc_version": "5.2.1"'
    HIPTEST_FAKE_RTC=5.3.0 expect 1 "${test_command[@]}" --expectations "$PWD/known.txt" $mode
  done
}

test_no_scenario_runs_in_a_process_that_compiled_to_find_the_version() {
  override '"rtc":["librtc.so"]'
  scenario compiles dislike_pollution device-count-0
  HIPTEST_FAKE_RTC=+6.4.1 expect 0 hiptest run --out out
  equal "$(results environment hiprtc_version)" 6.4.1
}

test_a_report_of_several_parts_keeps_the_version_of_hiprtc() {
  override '"rtc":["librtc.so"]'
  scenario compiles '' device-count-0
  scenario fills
  HIPTEST_FAKE_RTC=5.2.1 expect 0 hiptest run //suite:compiles --out old/1
  expect 0 hiptest run //suite:fills --out old/2
  HIPTEST_FAKE_RTC=7.2.1 expect 0 hiptest run --out new
  expect 0 hiptest compare old new
  logged "hiprtc_version differs: '5.2.1' and '7.2.1'"
}

test_the_console_says_why_a_failure_is_known_and_where_it_is_listed() {
  scenario first fail
  scenario second fail
  scenario third fail
  printf '//suite:%s fail it fills the wrong rows\n' first second >runtime.txt
  echo '//suite:third fail it keeps no attributes' >emulator.txt
  expect 0 hiptest run --expectations runtime.txt --expectations emulator.txt
  logged 'listed as fail: it keeps no attributes (emulator.txt:1)'
  logged 'Known to fail: 2 listed in runtime.txt'
  logged 'Known to fail: 1 listed in emulator.txt'
  logged 'PASSED: 3 known-fail'
}

test_an_entry_that_names_no_target_is_reported() {
  scenario fill
  scenario copy fail
  printf '//suite:copy fail bug\n//suite:fil fail renamed\n' >known.txt
  expect 0 hiptest run //suite:fill --out out --expectations known.txt
  equal "$(results notes)" '["known.txt:2: //suite:fil names no target; did you mean //suite:fill?"]'
  logged 'names no target'
  rm bundle/bin/hiptest-worker
  expect 1 hiptest expectations known.txt
  logged '2 entries, 1 naming no target'
  sed -i 2d known.txt
  expect 0 hiptest expectations known.txt
}

test_a_bad_file_stops_everything() {
  scenario fill
  printf '\n//suite:fill broken bug\n' >known.txt
  expect 2 hiptest run --expectations known.txt
  logged "known.txt:2: unknown status 'broken'"
  expect 2 hiptest expectations missing.txt
  logged 'cannot read missing.txt'
  expect 2 hiptest expectations /dev/zero
  logged 'over the limit of 16 MiB'
  equal "$(order)" ''
}

test_a_draft_makes_the_same_run_green_and_replaces_nothing() {
  scenario fine
  scenario fails fail
  scenario crashes crash
  scenario refuses fail device-count-0
  expect 1 hiptest run --write-expectations known.txt
  grep -qx '//suite:fails fail unexplained: 3 bad bytes' known.txt
  expect 0 hiptest run --expectations known.txt
  logged '1 checked, 0 skipped, 3 known to fail'
  cp known.txt copy.txt
  expect 2 hiptest run --write-expectations known.txt
  logged 'known.txt exists'
  cmp known.txt copy.txt
}

run_tests
