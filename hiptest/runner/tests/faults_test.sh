#!/usr/bin/env bash
# `hiptest faults`, and `hiptest run --fault`.
source hiptest/runner/tests/testing.sh

finding() { inspect json out/faults.json results "$@"; }

complete_suite() {
  family fill '"catches":["short_fill","late_copy"],' \
    'fill_blind|ignores=short_fill' 'fill_copy|catches=late_copy' 'fill_smoke|catches=short_fill|smoke'
  family exchange '"catches":["torn_exchange"],"mutant_library":"lib/libfake_mutant.so",' \
    'exchange|catches=torn_exchange'
  scenario bandwidth measure=1 perf
}

test_the_catalogue_is_listed_without_a_runtime() {
  complete_suite
  rm bundle/lib/libfake_runtime.so
  expect 0 hiptest faults --list
  equal "$(xargs <log)" 'short_fill host A fill stops early. late_copy host A copy lands late. torn_exchange device An exchange moves half its bits. fill_is_short host Another name for short_fill.'
}

test_an_alias_stands_for_its_fault_and_counts_once() {
  family both '"catches":["fill_is_short","short_fill"],' 'both|catches=short_fill'
  family old '"catches":["fill_is_short"],' 'old|catches=short_fill'
  family new '"catches":["short_fill"],' 'new|catches=short_fill'
  local selection
  for selection in //suite/... --fault=short_fill --fault=fill_is_short; do
    expect 0 hiptest faults "$selection" --out out
    logged '3 pairs of fault and family'
    logged ': 1 faults caught'
    equal "$(finding 0 fault) $(finding 1 fault) $(finding 2 fault)" 'short_fill short_fill short_fill'
  done
  expect 1 hiptest run //suite:new --fault fill_is_short
  logged 'the fault fill_is_short fired 1 time'
}

test_warm_shuffled_and_isolated_runs_catch_the_same() {
  complete_suite
  local mode
  for mode in --seed=1 --shuffle --isolate; do
    expect 0 hiptest faults --out out "$mode"
    equal "$(tail -n 1 log)" 'hiptest: backend amd: 3 faults caught, 0 survived, 0 skipped, 0 not run'
    equal "$(finding 0 target) $(finding 1 target) $(finding 2 target)" \
      '//suite:fill_copy //suite:fill_smoke //suite:exchange'
  done
}

test_the_search_starts_with_smoke_and_stops_at_the_first_catch() {
  complete_suite
  expect 0 hiptest faults --fault short_fill
  equal "$(order)" 'fill fill fill'
}

test_the_target_that_caught_it_before_is_tried_first() {
  family fill '"catches":["short_fill"],' 'fill_a|ignores=short_fill|smoke' 'fill_b|' 'fill_c|catches=short_fill'
  expect 0 hiptest faults //suite:fill --out out
  equal "$(order)" 'fill fill fill fill fill'
  rm journal
  expect 0 hiptest faults //suite:fill --out out
  equal "$(order)" 'fill fill fill'
  equal "$(finding 0 target)" //suite:fill_c
}

test_an_earlier_catch_proves_nothing() {
  family fill '"catches":["short_fill"],' 'fill_a|' 'fill_b|catches=short_fill'
  expect 0 hiptest faults //suite:fill --out out
  families=''
  family fill '"catches":["short_fill"],' 'fill_a|catches=short_fill' 'fill_b|'
  expect 0 hiptest faults //suite:fill --out out
  equal "$(finding 0 target)" //suite:fill_a
  families=''
  family fill '"catches":["short_fill"],' 'fill_a|' 'fill_b|'
  expect 1 hiptest faults //suite:fill --out out
}

test_a_damaged_earlier_matrix_is_replaced() {
  family fill '"catches":["short_fill"],' 'fill|catches=short_fill'
  mkdir out
  local content
  for content in '{"schema": 1, "resu' '{"schema": 1, "results": [7, {"status": "caught"}]}' \
    '{"schema": 1, "results": [{"status": "caught", "fault": "short_fill", "family": "//suite:fill"}]}'; do
    echo "$content" >out/faults.json
    expect 0 hiptest faults //suite:fill --out out
    equal "$(finding 0 target)" //suite:fill
  done
}

test_only_a_check_that_the_fault_made_fail_is_a_catch() {
  local case
  for case in 'ignores=short_fill|it fired 1 time, and every check passed' '|it never fired' \
    'imagines=short_fill|the fault had not fired' 'trips_on=short_fill|not by a check of its own' \
    'dies_of=short_fill|a crash or a time-out is no catch' \
    'need_pollution,pollute,ignores=short_fill|does not pass without the fault' \
    'catches=short_fill,fail|does not pass without the fault'; do
    families=''
    family fill '"catches":["short_fill"],' "fill|${case%|*}"
    expect 1 hiptest faults //suite:fill --out out
    equal "$(finding 0 status)" survived
    logged "${case#*|}"
    logged 'Rerun: hiptest run //suite:fill --seed=1 --fault=short_fill'
    logged '//suite:fill catches no fault'
  done
}

test_a_mutant_that_fails_with_its_fault_off_catches_nothing() {
  family exchange '"catches":["torn_exchange"],"mutant_library":"lib/libfake_mutant.so",' \
    'exchange|ignores=torn_exchange,mutant_is_broken'
  expect 0 hiptest run //suite:exchange
  expect 1 hiptest faults //suite:exchange
  logged 'does not pass without the fault either: too many registers'
}

test_what_a_faulty_run_leaves_behind_does_not_hide_a_catch() {
  family fill '"catches":["short_fill"],' 'fill|dislike_pollution,pollute,catches=short_fill'
  expect 0 hiptest faults //suite:fill
}

test_gaps_in_the_matrix_are_red() {
  family fill '"catches":["short_fill"],' 'fill|catches=short_fill'
  expect 0 hiptest faults //suite:fill
  expect 1 hiptest faults
  logged 'no family names the fault late_copy'
  scenario idle
  expect 1 hiptest faults //suite/...
  logged '//suite:idle catches no fault'
  family typo '"catches":["shrot_fill"],' typo
  expect 1 hiptest faults //suite:typo
  logged "//suite:typo: unknown fault 'shrot_fill'; did you mean short_fill?"
  family plain '"catches":["torn_exchange"],' plain
  expect 1 hiptest faults //suite:plain
  logged 'has no mutant library'
  expect 2 hiptest faults --fault shrot_fill
}

test_a_fault_that_only_a_known_failure_reaches_is_skipped() {
  family fill '"catches":["short_fill"],' 'fill_a|' 'fill_broken|catches=short_fill'
  echo '//suite:fill_broken fail it fills the wrong rows' >known.txt
  expect 4 hiptest faults //suite:fill --expectations known.txt --out out
  equal "$(tail -n 1 log)" 'hiptest: backend amd: 0 faults caught, 0 survived, 1 skipped, 0 not run'
  logged 'another is a known failure: it fills the wrong rows'
}

test_a_flaky_target_catches_only_where_it_passes_without_the_fault() {
  family fill '"catches":["short_fill"],' 'fill_lucky|catches=short_fill' 'fill_unlucky|catches=short_fill,fail'
  echo '//suite:fill flaky it races' >known.txt
  expect 0 hiptest faults //suite:fill_lucky --expectations known.txt
  logged ' 1 faults caught'
  expect 4 hiptest faults //suite:fill_unlucky --expectations known.txt
  logged ' 0 faults caught, 0 survived, 1 skipped'
}

test_a_known_failure_does_not_excuse_a_sound_target_that_misses_the_fault() {
  family fill '"catches":["short_fill"],' 'fill_blind|ignores=short_fill' 'fill_broken|catches=short_fill'
  echo '//suite:fill_broken fail it fills the wrong rows' >known.txt
  expect 1 hiptest faults //suite:fill --expectations known.txt
  logged 'it fired 1 time, and every check passed'
}

test_a_fault_that_only_a_skipped_target_reaches_is_skipped() {
  family fill '"catches":["short_fill"],' 'fill_a|' 'fill_b|catches=short_fill||not on AMD'
  expect 4 hiptest faults //suite:fill
  logged 'no target that runs here reaches it, and another is skipped: not on AMD'
  family blind '"catches":["short_fill"],' 'blind_a|ignores=short_fill' 'blind_b|catches=short_fill||not on AMD'
  expect 1 hiptest faults //suite:blind
  logged 'it fired 1 time, and every check passed'
}

test_a_family_that_is_wholly_skipped_is_reported_as_such() {
  family arrays '"catches":["short_fill"],' 'arrays_a|skip=image-support' 'arrays_b|||not on AMD'
  expect 4 hiptest faults //suite:arrays --out out
  equal "$(finding 0 status)" skipped
  logged '//suite:arrays is wholly skipped here'
  logged 'NOTHING WAS CHECKED'
}

test_a_strict_family_needs_a_fault_that_is_no_catch_all() {
  export HIPTEST_FAKE_CATCH_ALL=1
  family lenient '"catches":["no_fill"],' 'lenient|catches=no_fill'
  family vague '"strict":true,"catches":["no_fill"],' 'vague|catches=no_fill'
  family sharp '"strict":true,"catches":["no_fill","short_fill"],' 'sharp|catches=no_fill,catches=short_fill'
  expect 0 hiptest faults //suite:lenient //suite:sharp
  expect 1 hiptest faults //suite:vague
  logged '//suite:vague names only catch-alls'
}

test_a_benchmark_that_was_not_tried_is_named() {
  complete_suite
  expect 0 hiptest faults
  logged 'benchmarks that name no fault were not tried: //suite:bandwidth'
}

test_an_interrupted_matrix_is_red() {
  family fill '"catches":["short_fill"],' 'fill|hang'
  start hiptest faults //suite:fill --out out
  eventually has_begun fill
  kill -INT "$started"
  finish 1
  equal "$(finding 0 status)" not-run
  no_process_is_left
}

test_run_shows_a_fault_by_hand() {
  complete_suite
  expect 1 hiptest run //suite:exchange --fault torn_exchange
  logged 'wrong bytes'
  logged 'the fault torn_exchange fired 1 time'
  expect 2 hiptest run --fault torn
  logged 'did you mean torn_exchange?'
}

run_tests
