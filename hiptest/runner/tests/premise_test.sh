#!/usr/bin/env bash
# The self-tests that a run tries before its targets, and the results that rest on them.
source hiptest/runner/tests/testing.sh

# The premise and the scenario of its name fail with seed 2, and gates then hold nothing.
suite_with_a_premise() {
  family self:returns '"attributes":"premise=1",' 'returns|fail_on_seed=2'
  scenario self:other fail
  override "\"self_tests\":[$families]"
  families=''
  scenario first
  scenario returns fail_on_seed=2
}

test_a_true_premise_is_tried_once_and_says_nothing() {
  suite_with_a_premise
  expect 0 hiptest run //suite:first --repeat 2 --seed 3
  equal "$(order)" 'returns first first'
  not_logged Warning
}

test_a_false_premise_is_one_failure() {
  suite_with_a_premise
  expect 1 hiptest run --seed 2 --out out
  equal "$(head -n 1 log)" 'Warning: bad seed'
  equal "$(statuses first returns)" 'pass fail'
  not_logged Problem
}

test_it_is_a_problem_where_its_scenario_is_not_selected() {
  suite_with_a_premise
  expect 1 hiptest run //suite:first --seed 2 --out out
  equal "$(statuses first) $(results problems 0)" 'pass bad seed'
}

test_a_known_failure_of_its_scenario_excuses_it() {
  suite_with_a_premise
  echo '//suite:returns fail launches block here' >known.txt
  expect 0 hiptest run //suite:first --seed 2 --expectations known.txt
  logged 'Warning: bad seed'
}

test_no_other_kind_of_entry_excuses_it() {
  suite_with_a_premise
  local status
  for status in skip crash timeout; do
    echo "//suite:returns $status for another reason" >known.txt
    expect 1 hiptest run //suite:first --seed 2 --expectations known.txt
    logged 'Problem: bad seed'
    expect 1 hiptest run --seed 2 --expectations known.txt
  done
}

test_a_suite_without_its_scenario_excuses_it_by_its_own_label() {
  suite_with_a_premise
  families=''
  scenario first
  expect 1 hiptest run --seed 2
  echo '//self:returns fail launches block here' >known.txt
  expect 0 hiptest run --seed 2 --expectations known.txt
  expect 0 hiptest expectations known.txt
  echo '//self:other fail no entry excuses this self-test' >known.txt
  expect 1 hiptest expectations known.txt
}

test_coverage_tries_it_too() {
  family self:returns '"attributes":"premise=1",' 'returns|fail'
  override "\"self_tests\":[$families]"
  families=''
  scenario first
  echo hipMemset >bundle/share/functions.txt
  override '"header_functions":"share/functions.txt"'
  expect 1 hiptest coverage
  logged 'Warning: 3 bad bytes'
  logged 'Problem: 3 bad bytes'
}

test_a_cc_test_ends_by_saying_that_it_went_without_gates() {
  local mode entry
  expect 0 hiptest serve --detach --idle 30
  for mode in --seed=2 --warm; do
    expect 0 cc_test gated gate_fails_on_seed=2 --seed=2 $mode
    not_logged 'runs by itself'
    contains "$(tail -n 2 log)" 'Launches block, so this went without gates.'
  done
  expect 0 cc_test gated gate_fails_on_seed=2
  not_logged 'without gates'
  for entry in 'memory:launch_returns_at_once fail' 'common/self_test:launch_returns_at_once_default flaky'; do
    printf 'architecture: gfx90a\n//hiptest/%s they block\n' "$entry" >known.txt
    expect 0 cc_test gated gate_fails_on_seed=1 --expectations "$PWD/known.txt"
    logged 'without gates, which a known failure excuses.'
  done
  echo '//hiptest/memory/... skip too slow' >known.txt
  expect 0 cc_test gated gate_fails_on_seed=1 --expectations "$PWD/known.txt"
  logged 'without gates.'
}

test_a_rerun_takes_the_results_that_went_without_gates() {
  suite_with_a_premise
  scenario gated gate_fails_on_seed=2
  expect 1 hiptest run --seed 2 --out out
  equal "$(statuses gated) $(field gated without_gates)" 'pass true'
  expect 0 hiptest run //suite:returns --rerun-failed out --out out --seed 3
  contains "$(results problems 0)" 'did not check the order'
  : >journal
  expect 0 hiptest run --rerun-failed out --out out --seed 3
  equal "$(order) $(results problems)" 'returns gated []'
  expect 1 field gated without_gates
}

test_a_rerun_leaves_them_alone_where_blocking_is_excused() {
  suite_with_a_premise
  scenario gated gate_fails_on_seed=2
  echo '//suite:returns fail launches block here' >known.txt
  expect 0 hiptest run --seed 2 --out out --expectations known.txt
  expect 2 hiptest run --rerun-failed out
  logged 'nothing to rerun'
}

test_bazels_logs_are_red_where_a_test_went_without_gates() {
  mkdir old new
  XML_OUTPUT_FILE=$PWD/old/test.xml expect 0 cc_test gated gate_fails_on_seed=2
  XML_OUTPUT_FILE=$PWD/new/test.xml expect 0 cc_test gated gate_fails_on_seed=2 --seed=2
  expect 1 hiptest compare old new
  logged 'did not check the order'
}

run_tests
