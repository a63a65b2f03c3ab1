#!/usr/bin/env bash
# How failures are grouped into causes, and where those show.
source hiptest/runner/tests/testing.sh

# wrong SUSPECTS [SYMPTOM] is the script of a target that calls its suspects, and fails.
wrong() { echo "call=${1//+/,call=},fail,blame=$1,symptom=${2:-wrong-data}"; }
causes() { sed -n 's/^ *[0-9][0-9]*\. //p' log; }

test_siblings_share_a_cause_and_the_largest_comes_first() {
  scenario free "$(wrong hipFree accepted)"
  family fill '' "fill_a|call=hipInit,$(wrong hipMemset)" "fill_b|$(wrong hipMemset)" "fill_c|$(wrong hipMemset2DAsync missing-write)"
  scenario refusal "$(wrong hipMemset accepted)"
  expect 1 hiptest run --out out
  equal "$(causes)" 'hipMemset (like 1 other function) leaves wrong data (3 failures)
hipFree accepts what it should refuse (1 failure)
hipMemset accepts what it should refuse (1 failure)'
  equal "$(results causes 0 id) $(results causes 0 call) $(results causes 0 count) $(results causes 0 label)" '1 hipMemset 3 //suite:fill_b'
  equal "$(field fill_c cause) $(field fill_c call) $(field free cause)" '1 hipMemset2DAsync 2'
  logged '    Rerun: hiptest run //suite:fill_b --seed=1'
  logged '    Reproduce: hiptest reproduce //suite:fill_b --seed=1 --out bug.c'
}

test_two_sorts_of_copy_are_two_bugs_while_a_third_works() {
  family peer '' "peer_a|$(wrong hipMemcpyPeer)" "peer_b|$(wrong hipMemcpyPeerAsync)"
  scenario symbol "$(wrong hipMemcpyToSymbol)"
  scenario plain call=hipMemcpy
  expect 1 hiptest run
  equal "$(causes | cut -d' ' -f1 | xargs)" 'hipMemcpyPeer hipMemcpyToSymbol'
  scenario box "$(wrong hipMemcpy3D)"
  expect 1 hiptest run
  contains "$(causes)" '(like 3 other functions) leaves wrong data (4 failures)'
}

test_a_function_that_fails_in_most_of_its_callers_outweighs_their_subjects() {
  local name
  for name in hipGraph{Clone,Upload,AddNode,ExecUpdate,AddHostNode,AddEmptyNode,NodeSetEnabled,AddDependencies}; do
    family "$name" '' "${name}_"{1..6}"|$(wrong "$name+hipGraphLaunch"),subjects=$name"
  done
  expect 1 hiptest run
  equal "$(causes)" 'hipGraphLaunch leaves wrong data (48 failures)'
}

test_much_work_that_goes_wrong_only_in_graphs_points_to_their_launch() {
  local name
  for name in hipMemset hipMemcpy hipGraphAddHostNode; do
    family "$name" '' "${name}_"{1..20}"|$(wrong "$name+hipGraphLaunch"),subjects=$name"
  done
  for name in {1..40}; do scenario "fine$name" call=hipGraphLaunch; done
  family more '' more_{1..200}'|call=hipGraphLaunch'
  expect 1 hiptest run //suite:{hip,fine}'*'
  equal "$(causes)" 'hipGraphLaunch leaves wrong data (60 failures)'
  expect 1 hiptest run
  equal "$(causes | cut -d' ' -f1 | xargs)" 'hipGraphAddHostNode hipMemcpy hipMemset'
}

test_device_functions_are_not_blamed_on_a_launch_that_works() {
  local name targets=()
  for name in __half2{int,uint,short,ushort,ll,ull}_r{u,d}; do
    targets+=("convert$name|call=hipLaunchKernel,fail,symptom=wrong-data,blame=$name+hipLaunchKernel,subjects=$name")
  done
  family convert '' "${targets[@]}"
  family math '' "expm1|$(wrong expm1+hipLaunchKernel),subjects=expm1" "log1p|$(wrong log1p+hipLaunchKernel),subjects=log1p"
  for name in {1..20}; do scenario "fine$name" call=hipLaunchKernel; done
  expect 1 hiptest run
  equal "$(causes)" '__half2int_rd (like 11 other functions) leaves wrong data (12 failures)
expm1 leaves wrong data (1 failure)
log1p leaves wrong data (1 failure)'
}

test_a_leak_points_to_the_release() {
  scenario module "$(wrong hipModuleLoad+hipModuleUnload+hipFree leak),subjects=hipModuleLoad+hipModuleUnload"
  expect 1 hiptest run
  equal "$(causes)" 'hipModuleUnload leaks (1 failure)'
}

test_passes_clear_the_writers_and_leave_the_suspect_that_they_share() {
  local writer
  for writer in hipMemset hipMemcpy hipLaunchKernel hipStreamWriteValue32; do
    family "$writer" '' "${writer}_graph|route=graph,$(wrong "$writer+hipGraphLaunch")" "${writer}_"{1,2,3}"|route=direct,call=$writer"
  done
  expect 1 hiptest run --out out
  contains "$(causes)" 'hipGraphLaunch leaves wrong data'
  equal "$(results causes 0 count) $(field hipMemset_graph call) $(field hipMemset_graph suspects)" '4 hipGraphLaunch hipMemset,hipGraphLaunch'
  local first
  first=$(causes)
  expect 0 hiptest report out
  equal "$(causes)" "$first"
}

test_a_suspect_that_the_passes_call_too_is_not_blamed() {
  family fill '' "fill_"{1,2,3}"|$(wrong hipMemset+hipStreamSynchronize)"
  family launch '' "launch_"{1,2,3}"|$(wrong hipLaunchKernel+hipStreamSynchronize)"
  family fine '' "fine_"{1..40}"|call=hipStreamSynchronize"
  expect 1 hiptest run
  equal "$(causes | cut -d' ' -f1 | xargs)" 'hipMemset hipLaunchKernel'
}

test_a_cause_says_what_its_members_share_and_the_passes_do_not() {
  local memory size script targets=()
  for memory in device pinned managed; do
    for size in 1 2; do
      script=call=hipMemset
      [[ $memory == device ]] || script=$(wrong hipMemset)
      targets+=("fill_${memory}_$size|memory=$memory,size=$size,$script")
    done
  done
  family fill '' "${targets[@]}"
  family copy '' "copy_"{1,2}"|call=hipInit,call=hipStreamBeginCapture,$(wrong hipMemcpy)" 'copy_3|call=hipInit,call=hipMemcpy'
  expect 1 hiptest run
  equal "$(causes)" 'hipMemset leaves wrong data, only when memory is managed or pinned (4 failures)
hipMemcpy leaves wrong data, only when captured (2 failures)'
}

test_the_call_that_made_the_trouble_goes_before_the_one_that_showed_it() {
  scenario flags "$(wrong hipTexRefGetFlags+hipTexRefSetFlags+hipFree wrong-value)"
  scenario order "$(wrong hipLaunchKernel+hipStreamWaitValue32 too-early)"
  scenario status "$(wrong hipEventRecord+hipStreamWaitValue32 refused)"
  expect 1 hiptest run --out out
  equal "$(causes | cut -d' ' -f1 | xargs)" 'hipTexRefSetFlags hipStreamWaitValue32 hipEventRecord'
  equal "$(results causes 0 other_suspects)" hipTexRefGetFlags
  logged '    Other suspects: hipLaunchKernel'
}

test_what_a_scenario_tests_outweighs_what_failures_merely_share() {
  scenario getter "$(wrong hipTexRefGetFlags+hipTexRefSetFlags wrong-value),subjects=hipTexRefGetFlags"
  family fill '' "fill_"{1..6}"|$(wrong hipGraphAddMemsetNode+hipGraphLaunch),subjects=hipGraphAddMemsetNode"
  family clone '' "clone_"{1..6}"|$(wrong hipGraphClone+hipGraphLaunch),subjects=hipGraphClone"
  local name
  for name in {1..20}; do scenario "fine$name" call=hipGraphLaunch; done
  expect 1 hiptest run --out out
  equal "$(causes | cut -d' ' -f1 | xargs)" 'hipGraphClone hipGraphAddMemsetNode hipTexRefGetFlags'
  equal "$(field getter subjects)" hipTexRefGetFlags
  expect 0 hiptest report out
  equal "$(causes | cut -d' ' -f1 | xargs)" 'hipGraphClone hipGraphAddMemsetNode hipTexRefGetFlags'
}

test_a_failure_that_passes_alone_keeps_its_call() {
  family polluter '"attributes":"timeout=60",' 'polluter|pollute'
  scenario victim dislike_pollution,blame_if_failed=hipMemset
  expect 1 hiptest run --out out
  equal "$(statuses victim) $(field victim call)" 'flaky hipMemset'
}

test_a_long_run_prints_few_failures_in_full() {
  family fill '' "fill_"{1..60}"|$(wrong hipMemset)"
  expect 1 hiptest run
  equal "$(grep -c 'expected 1, actual 2' log) $(grep -c Rerun: log)" '1 1'
  logged 'and 56 more'
}

test_known_failures_and_unexpected_passes_have_no_cause() {
  scenario known "$(wrong hipMemset)"
  scenario mended
  printf '//suite:%s fail why\n' known mended >known.txt
  expect 1 hiptest run --out out --expectations known.txt
  equal "$(results causes)" '[]'
  logged 'unexpected-pass //suite:mended'
  logged 'hiptest expectations --prune'
}

test_the_last_calls_stand_under_a_failure_everywhere() {
  scenario fill "$(wrong hipMemset)"
  expect 1 hiptest run --out out
  logged '      hipMemset(buffer1)'
  contains "$(inspect xml out/junit.xml)" $'Its last calls:\n  hipInit(0)\n  hipMemset(buffer1)'
  expect 1 cc_test fill "$(wrong hipMemset)"
  logged '  hipMemset(buffer1)'
  logged 'It points to hipMemset.'
}

test_bazels_logs_have_causes() {
  mkdir -p logs/{a,b}
  XML_OUTPUT_FILE=$PWD/logs/a/test.xml expect 1 cc_test a "$(wrong hipMemset)" --effort=least
  XML_OUTPUT_FILE=$PWD/logs/b/test.xml expect 1 cc_test b "$(wrong hipMemset)"
  expect 0 hiptest report logs
  equal "$(causes)" 'hipMemset leaves wrong data (2 failures)'
  logged 'Rerun: tools/bazel test --config=amd //suite:a_x'
  logged 'Reproduce: hiptest reproduce //suite:a_x --seed=1 --effort=least --out bug.c'
}

test_a_failure_of_one_device_names_it_everywhere() {
  scenario fill fail_on_device=2,blame_if_failed=hipMemset
  HIPTEST_FAKE_DEVICES=3 expect 1 hiptest run --each-device --out out --write-expectations known.txt
  equal "$(causes)" 'hipMemset goes wrong, only on device 2 (1 failure)'
  logged '  fail //suite:fill on device 2'
  contains "$(results causes 0 reproduce)" 'HIP_VISIBLE_DEVICES=2'
  contains "$(inspect xml out/junit.xml)" 'name=fill on device 1'
  HIPTEST_FAKE_DEVICES=3 expect 0 hiptest run --each-device --expectations known.txt
}

test_a_rerun_regroups_the_whole_folder() {
  family fill '' "fill_a|$(wrong hipMemset)" "fill_b|blame=hipMemset,symptom=wrong-data,fail_on_seed=1"
  expect 1 hiptest run --out out
  expect 0 hiptest run //suite:fill_b --rerun-failed out --out out --seed 2
  equal "$(results causes 0 count) $(results causes 0 label)" '1 //suite:fill_a'
  expect 1 field fill_b cause
}

test_compare_speaks_of_the_causes_of_what_changed() {
  family fill '' "fill_"{1..30}"|blame=hipMemset,symptom=stray-write,fail_on_seed=2"
  scenario free blame=hipFree,symptom=leak,fail_on_seed=1
  scenario always "$(wrong hipMemcpy)"
  expect 1 hiptest run --out old
  expect 1 hiptest run --out new --seed 2
  expect 1 hiptest compare old new
  contains "$(<log)" $'New causes (1)\n  hipMemset writes where it should not (30)\n    hiptest run //suite:fill_1 --seed=2'
  contains "$(<log)" $'Fixed causes (1)\n  hipFree leaks (1)'
  logged 'and 10 more'
  logged '30 regressions, 1 still failing'
  not_logged hipMemcpy
}

run_tests
