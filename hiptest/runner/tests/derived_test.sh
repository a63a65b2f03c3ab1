#!/usr/bin/env bash
# `hiptest faults --derived`. The fakes list hipWork, and hipHint, which is exempt from both faults.
source hiptest/runner/tests/testing.sh

on_the_reference() {
  override '"backend":"cpu"'
  export HIPTEST_FAKE_ARCHITECTURE=reference
}

finding() { inspect json out/faults.json results "$@"; }
findings() { echo "$(finding 0 status) $(finding 1 status) $(finding 2 status) $(finding 3 status)"; }

sound_suite() {
  scenario effect call=hipWork,catches=hipWork_does_nothing
  scenario refusal refused_by=hipWork,catches=hipWork_never_refuses
}

test_both_faults_are_caught_and_what_nothing_calls_is_named() {
  on_the_reference
  sound_suite
  expect 0 hiptest faults --derived --out out
  equal "$(findings)" 'caught caught untried untried'
  equal "$(finding 0 function) $(finding 0 target) $(finding 1 target)" 'hipWork //suite:effect //suite:refusal'
  logged 'untried, since no target calls them here: hipHint'
}

test_exempt_functions_are_counted_apart() {
  on_the_reference
  sound_suite
  scenario hint call=hipHint
  expect 0 hiptest faults --derived --out out
  equal "$(findings)" 'caught caught hint no-refusal'
  logged '2 faults caught, 0 survived, 0 skipped, 0 not run, 0 untried, 1 of hints, 1 of functions with no refusal'
}

test_a_refusal_disproves_the_claim_that_there_is_none() {
  on_the_reference
  sound_suite
  scenario hint refused_by=hipHint
  expect 1 hiptest faults --derived
  logged 'the list says that hipHint has no refusal, and it refuses a call of //suite:hint'
}

test_only_a_check_after_a_call_that_would_have_succeeded_catches_an_idle_function() {
  on_the_reference
  local case
  for case in 'call=hipWork,ignores|every check passed' 'call=hipWork,dies_of|a crash or a time-out is no catch' \
    'call=hipWork,trips_on|not by a check of its own' 'refused_by=hipWork,catches|only tests of its refusals'; do
    families=''
    scenario effect "${case%|*}=hipWork_does_nothing"
    expect 1 hiptest faults --derived --fault hipWork_does_nothing --out out
    equal "$(finding 0 status)" survived
    logged "${case#*|}"
  done
}

test_a_function_that_is_never_made_to_refuse_is_red() {
  on_the_reference
  scenario effect call=hipWork,catches=hipWork_does_nothing,catches=hipWork_never_refuses
  expect 1 hiptest faults --derived --out out
  equal "$(findings)" 'caught survived untried untried'
  logged 'no target makes the function refuse a call'
}

test_a_target_that_fails_by_itself_cannot_make_its_function_untried_and_green() {
  on_the_reference
  sound_suite
  scenario broken call=hipHint,fail
  expect 1 hiptest faults --derived
  logged '//suite:broken does not pass with no fault: 3 bad bytes'
}

test_a_gpu_is_refused_before_any_scenario_runs() {
  sound_suite
  expect 2 hiptest faults --derived
  logged 'run only on the CPU reference, and this build is for backend amd'
  expect 2 hiptest run --fault hipWork_does_nothing
  logged 'run only on the CPU reference'
  override '"backend":"cpu"'
  expect 2 hiptest faults --derived
  logged 'and device 0 is a gfx90a'
  equal "$(order)" ''
}

test_the_two_kinds_of_fault_do_not_mix() {
  on_the_reference
  family fill '"catches":["hipWork_does_nothing"],' 'fill|catches=hipWork_does_nothing'
  expect 1 hiptest faults //suite:fill
  logged 'hipWork_does_nothing is a derived fault, which'
  expect 2 hiptest faults --fault hipWork_does_nothing
  logged 'add --derived'
  expect 2 hiptest faults --derived --fault short_fill
  logged 'leave out --derived'
  expect 0 hiptest faults --derived --list
  logged 'Not tried: It is a hint.'
  not_logged short_fill
}

test_an_interrupted_survey_is_red() {
  on_the_reference
  scenario slow hang
  start hiptest faults --derived --out out
  eventually has_begun slow
  kill -INT "$started"
  finish 1
  differ "$(inspect json out/faults.json problems 0)" ''
  no_process_is_left
}

# killed_while_the_runtime_loads ARGUMENT...
killed_while_the_runtime_loads() {
  : >hung
  HIPTEST_FAKE_HANG_LOADING=$PWD/hung start hiptest "$@"
  eventually test -s hung
  kill -9 "$started"
  finish 137
  eventually is_gone "$(<hung)"
}

test_older_results_are_gone_before_the_runtime_loads() {
  on_the_reference
  sound_suite
  expect 0 hiptest faults --derived --out out
  killed_while_the_runtime_loads faults --derived --out out
  equal "$(inspect json out/faults.json problems 0)" 'the run has not finished'
  expect 0 hiptest run --out out
  killed_while_the_runtime_loads run --fault hipWork_does_nothing --out out
  equal "$(statuses effect refusal)" 'not-run not-run'
}

run_tests
