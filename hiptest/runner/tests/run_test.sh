#!/usr/bin/env bash
# `hiptest run`: verdicts, files, order and repeats.
source hiptest/runner/tests/testing.sh

test_a_green_run_uses_one_process_and_describes_its_environment() {
  scenario first
  scenario second
  scenario skipped skip=image-support image-support
  family wide '' 'wide_double|crash||NVIDIA has no such exchange'
  expect 0 hiptest run --out out
  equal "$(statuses first second skipped wide_double)" 'pass pass skip skip'
  equal "$(field wide_double message)" 'NVIDIA has no such exchange'
  equal "$(process_count)" 1
  equal "$(results schema) $(results environment backend) $(results environment seed)" '1 amd 1'
  equal "$(results environment runtime_version) $(results environment driver_version)" '6.2.41133 99.1'
  equal "$(results environment devices 0 name)" 'Fake "GPU"'
  equal "$(tail -n 1 log)" 'hiptest: backend amd: 2 checked, 2 skipped, 0 known to fail'
  logged 'PASSED: 2 pass, 2 skip'
  contains "$(inspect xml out/junit.xml)" 'tests=4 failures=0 errors=0 skipped=2'
  no_process_is_left
}

test_failures_that_name_no_call_are_grouped_by_family_with_a_command_that_reruns_them() {
  family fill '' 'fill_a|fail' 'fill_b' 'fill_c|fail_on_seed=7'
  cp bundle/lib/libfake_runtime.so "it's \$here.so"
  expect 1 hiptest run --out out --seed 7 --runtime "it's \$here.so"
  logged '1. //suite:fill goes wrong (2 failures)'
  logged '    expected 1, actual 2'
  equal "$(tail -n 1 log)" 'hiptest: backend amd: 3 checked, 0 skipped, 0 known to fail'
  contains "$(inspect xml out/junit.xml)" 'failure type=fail message=3 bad bytes'
  expect 1 sh -c "$(field fill_c rerun)"
  logged 'bad seed'
  expect 1 sh -c "$(sed -n 's/^    Rerun: //p' log | tail -n 1)"
  logged 'bad seed'
  logged 'FAILED: 1 fail'
}

test_any_shell_reads_the_rerun_command() {
  scenario broken fail
  local name
  for name in "it's.txt" $'a\tb%s\\ \xff\x1b.txt' $'ends\n'; do
    : >"$name"
    expect 1 hiptest run --out out --expectations "$name"
    not_logged "\$'"
    expect 1 sh -c "$(field broken rerun)"
    logged 'FAILED: 1 fail'
  done
}

test_the_scenario_gets_what_the_manifest_says() {
  override '"rtc":["libnvrtc.so.12","lib/librtc.so"],"library_dirs":["/opt/fake","lib"]'
  family report '"attributes":"new=x,timeout=5",' 'report|describe'
  local root
  root=$(realpath bundle)
  LD_LIBRARY_PATH=/mine HIPTEST_FAKE_NOTE=inherited expect 0 hiptest run --out out --effort full
  equal "$(field report message)" "edition=1 runtime=6.2.41133 effort=1 attributes=new=x,timeout=5 \
rtc=libnvrtc.so.12:$root/lib/librtc.so note=inherited path=/mine:/opt/fake:$root/lib"
  equal "$(field report attributes)" new=x,timeout=5
}

test_a_compile_only_scenario_never_meets_the_runtime() {
  scenario on_device describe
  scenario compiles describe device-count-0
  expect 0 hiptest run --out out
  contains "$(field compiles message)" runtime=none
  contains "$(field on_device message)" runtime=6.2.41133
  rm bundle/lib/libfake_runtime.so
  expect 0 hiptest run //suite:compiles
  logged 'with no device'
}

test_no_runtime_or_no_device_is_one_error_and_voids_old_results() {
  scenario first
  scenario second
  expect 0 hiptest run --out out
  HIPTEST_FAKE_DEVICES=0 expect 2 hiptest run --out out
  equal "$(cat log)" 'hiptest: backend amd has no device here: the driver is not loaded'
  equal "$(statuses first second)" 'not-run not-run'
  HIPTEST_FAKE_DEVICES=abort expect 2 hiptest run
  logged 'while it loaded the runtime, the worker was ended by signal 6'
  rm bundle/lib/libfake_runtime.so
  expect 2 hiptest run
  logged 'cannot load the runtime'
  rm bundle/bin/hiptest-worker
  expect 2 hiptest run
  logged 'cannot start the worker'
}

test_a_family_that_cannot_load_costs_only_itself() {
  family broken '"library":"lib/missing.so",' broken
  scenario fine
  expect 1 hiptest run --out out
  equal "$(statuses broken fine)" 'not-run pass'
  contains "$(field broken message)" 'cannot load the family'
}

test_a_run_that_checks_nothing_does_not_look_green() {
  scenario skipped skip=image-support image-support
  expect 4 hiptest run --out out
  logged 'NOTHING WAS CHECKED'
  not_logged PASSED
  expect 4 hiptest compare out out
  logged 'NOTHING WAS CHECKED'
}

test_one_shard_may_skip_everything_but_not_all_of_them() {
  family absent '' {a,b}'|skip=image-support'
  expect 0 hiptest run --shard 1/2 --out run/1
  expect 0 hiptest run --shard 2/2 --out run/2
  expect 0 hiptest compare run/1 run/1
  expect 4 hiptest compare run run
}

test_the_summary_counts_skips_by_reason() {
  scenario fine
  scenario pool skip=memory-pools
  family images '' {a,b}'|skip=image-support' 'c|skip=image-support,describe'
  family wide '' {d,e}'|||NVIDIA has no such exchange'
  expect 0 hiptest run
  equal "$(grep ^Skipped log)" 'Skipped 3: needs image-support
Skipped 2: NVIDIA has no such exchange
Skipped 1: needs memory-pools'
  local i
  for i in {1..12}; do scenario "odd$i" "skip=rare-$i"; done
  expect 0 hiptest run
  logged 'Skipped 3: for other reasons'
}

test_the_reference_takes_the_hiprtc_of_its_host() {
  override '"backend":"cpu","rtc":["libhiprtc.so.7"],"library_dirs":["/the/builders/cache"]'
  scenario compiles describe device-count-0
  expect 0 hiptest run
  logged 'Set ROCM_PATH'
  local rocm="$PWD/my {rocm}*" variable
  mkdir -p "$rocm/lib"
  touch "$rocm"/lib/lib{amdhip64,hiprtc}.so.6
  for variable in ROCM_PATH HIP_PATH; do
    expect 0 env "$variable=$rocm" HIPTEST_FAKE_RTC=6.4.1 hiptest run --out out
    contains "$(field compiles message)" "rtc=$rocm/lib/libhiprtc.so.6:libhiprtc.so.7 note= path=$rocm/lib:/the/"
    not_logged 'Set ROCM_PATH'
  done
}

test_the_reference_is_never_called_a_gpu() {
  override '"backend":"cpu","gpu_archs":["sm_90"]'
  scenario first
  expect 0 hiptest run --out out
  logged 'on the CPU reference, which says nothing about any GPU'
  not_logged 'kernels were built for'
  equal "$(results environment gpu)" false
}

test_a_mismatch_with_the_host_is_explained() {
  scenario first
  expect 0 hiptest run --out out --runtime bundle/lib/libfake_newer_runtime.so
  logged 'built against HIP 6.2.0, but the runtime here is 7.0.1'
  contains "$(results environment runtime)" libfake_newer_runtime.so
}

test_require_turns_only_its_own_skips_into_failures() {
  scenario no_images skip=image-support image-support
  scenario two_devices '' device-count-2,image-support
  echo '//suite:no_images fail is no excuse' >known.txt
  expect 1 hiptest run --out out --require image-support --expectations known.txt
  equal "$(statuses no_images two_devices)" 'fail skip'
  logged '--require=image-support forbids this skip'
}

test_each_repeat_has_its_own_seed_and_a_flake_names_it() {
  scenario steady
  scenario moody fail_on_seed=12
  scenario broken fail
  expect 1 hiptest run --out out --repeat 4 --seed 10
  equal "$(seeds_of steady)" '10 11 12 13'
  equal "$(statuses steady moody broken)" 'pass flaky fail'
  equal "$(field moody runs) $(field moody failed_seeds)" '4 [12]'
  equal "$(field moody rerun)" 'hiptest run //suite:moody --seed=12'
}

test_rerun_failed_takes_the_failures_with_their_seeds() {
  scenario steady
  scenario moody fail_on_seed=3
  expect 1 hiptest run --out out --repeat 3
  : >journal
  expect 1 hiptest run --rerun-failed out --out out
  equal "$(order) $(seeds_of moody)" 'moody 3'
  expect 0 hiptest run --rerun-failed out --out out --seed 1
  expect 2 hiptest run --rerun-failed out
  logged 'nothing to rerun'
  echo '{"schema":1,' >out/results.json
  expect 2 hiptest run --rerun-failed out
  logged 'not valid JSON'
}

test_rerun_failed_keeps_the_options_that_made_it_fail() {
  scenario faulty catches=short_fill
  scenario skips skip=image-support
  scenario slow await=never
  scenario listed
  echo '//suite:listed fail bug 1' >known.txt
  expect 1 hiptest run --out out --fault short_fill --require image-support --timeout 1 \
    --expectations known.txt --runtime bundle/lib/libfake_newer_runtime.so
  expect 1 env -C tmp hiptest run --rerun-failed ../out --out ../out
  equal "$(statuses faulty skips slow listed)" 'fail fail timeout unexpected-pass'
  equal "$(results environment runtime_version)" 7.0.1
  expect 0 hiptest run --rerun-failed out --out out //suite:faulty --fault late_copy --runtime bundle/lib/libfake_runtime.so
  equal "$(results environment runtime_version)" 6.2.41133
}

test_fail_fast_leaves_the_rest_not_run() {
  scenario first
  scenario second fail
  scenario third
  expect 1 hiptest run --out out --fail-fast
  equal "$(statuses first second third)" 'pass fail not-run'
}

test_a_target_whose_repeats_are_cut_short_has_not_passed() {
  scenario steady
  scenario moody fail_on_seed=2
  expect 1 hiptest run --out out --fail-fast --repeat 5
  equal "$(statuses steady moody)" 'not-run flaky'
  contains "$(field steady message)" "after 2 of this target's 5 runs"
}

test_the_longest_of_the_last_run_start_first() {
  scenario measures '' perf
  scenario quick
  scenario slow sleep=300
  expect 0 hiptest run --out out
  equal "$(order)" 'quick slow measures'
  : >journal
  expect 0 hiptest run --out out
  equal "$(order)" 'slow quick measures'
}

test_known_failures_start_first_and_then_the_larger_families() {
  scenario single
  family pair '' {a,b}'|'
  scenario culprit
  echo '//suite:culprit flaky bug 1' >known.txt
  expect 0 hiptest run --expectations known.txt
  equal "$(order)" 'culprit pair pair single'
}

test_warm_shuffled_and_isolated_runs_agree() {
  local names=(a b c d e f) mode orders=()
  scenario a
  scenario b fail
  scenario c skip=image-support
  scenario d crash
  scenario e poison
  scenario f '' fresh-process
  for mode in '' '--shuffle' '--shuffle' '--shuffle --seed 2' '--isolate' '--jobs 3'; do
    : >journal
    # shellcheck disable=SC2086
    expect 1 hiptest run --out out $mode
    equal "$(statuses "${names[@]}")" 'pass fail skip crash pass pass'
    orders+=("$(journal '[a-e]' 2 | xargs)") # f starts beside them.
    [[ $mode != --isolate ]] || equal "$(process_count)" 6
  done
  equal "${orders[1]}" "${orders[2]}"
  differ "${orders[1]}" "${orders[3]}"
}

test_figures_are_shown_and_kept_and_must_be_numbers() {
  scenario bandwidth measure=150 perf
  scenario nonsense measure perf
  expect 1 hiptest run --out out
  logged 'read: 150 GB/s (median of 9, spread 2.0%, 75.0% of the limit of 200)'
  equal "$(field bandwidth figures 0 median)" 150.0
  equal "$(statuses bandwidth nonsense)" 'pass fail'
}

test_a_hostile_message_stays_text() {
  scenario nasty hostile
  expect 1 hiptest run --out out --write-expectations draft.txt
  # shellcheck disable=SC2016
  local text='"q" '"'a'"' <b>&amp;]]> \ \x01\x1b[2J\x7f \xff\xc0\xaf\xed\xa0\x80\xef\xbf\xbf café\x0d
$(touch pwned) %s%n'
  contains "$(field nasty message)" "$text"
  contains "$(field nasty output)" "$text\\x00"
  inspect xml out/junit.xml >parsed
  contains "$(cat parsed)" "$text"
  not_logged $'\x1b'
  expect 0 hiptest run --expectations draft.txt
}

test_a_terminal_shows_progress_and_a_log_plain_lines() {
  scenario first sleep=150
  scenario second sleep=400
  expect 0 hiptest run
  logged 'pass       //suite:first ('
  not_logged $'\r'
  TERM=xterm expect 0 "$runner/tests/on_terminal" hiptest run
  logged '[1/2] about 0:'
  not_logged 'pass       //suite:first'
}

run_tests
