#!/usr/bin/env bash
# Runs on an emulator, for which fakes/emulator.c stands in.
source hiptest/runner/tests/testing.sh

# Leaves the setting in $setting.
install_emulator() {
  cp "$fakes/libfake_emulator.so" emulator.so
  echo 'gfx_target_version 1' >gpu.json
  setting=$(realpath emulator.so):$(realpath gpu.json)
  export ASAN_OPTIONS=verify_asan_link_order=0
}

test_only_workers_with_a_runtime_are_emulated() {
  install_emulator
  scenario device say_emulator
  scenario compile say_emulator device-count-0
  scenario pace say_pace
  scenario crashes crash
  HIPTEST_EMULATOR=emulator.so:gpu.json expect 1 hiptest run --out out
  equal "$(field device message)" 'gfx_target_version 1'
  equal "$(field compile message)" 'no emulator'
  equal "$(field pace message)" 'effort=0 scale=5'
  equal "$(results environment emulator)" "$setting"
  equal "$(ls tmp)" ''
  [[ -e locks/emulated-fake:0.use && ! -e locks/fake:0.use ]]
  expect 0 hiptest run //suite:pace --out out --emulator "$setting" --time-scale 2
  equal "$(field pace message)" 'effort=0 scale=2'
}

test_each_core_gets_an_emulator() {
  install_emulator
  scenario first await=second_began
  scenario second touch=second_began
  local cores=$(($(nproc) > 1 ? 2 : 1))
  ((cores > 1)) || touch second_began
  expect 0 hiptest run --emulator "$setting"
  equal "$(process_count)" $cores
}

nothing_passes_for_a_gpus() {
  scenario speed measure=100
  expect 0 "$@" hiptest run --out out
  logged 'on an emulated Fake "GPU", which is not a GPU'
  logged "emulated, and no GPU's figure"
  logged 'hiptest: backend amd (emulated): 1 checked'
  equal "$(results environment gpu) $(results environment emulated) $(field speed emulated)" 'false true true'
  contains "$(results environment emulator)" emulator.so
  contains "$(<out/junit.xml)" '<property name="emulated" value="true"/>'
  equal "$(inspect json out/benchmarks.json benchmarks 0 label)" emulated
  expect 0 "$@" hiptest probe
  logged 'emulated and not a GPU'
}

test_nothing_passes_for_a_gpus_with_the_setting() {
  install_emulator
  nothing_passes_for_a_gpus env "HIPTEST_EMULATOR=$setting"
}

test_nothing_passes_for_a_gpus_when_started_by_hand() {
  install_emulator
  nothing_passes_for_a_gpus env "LD_PRELOAD=$PWD/emulator.so"
}

test_the_fault_matrix_says_so() {
  install_emulator
  family fill '"catches":["short_fill"],' 'fill|catches=short_fill'
  HIPTEST_EMULATOR=$setting expect 0 hiptest faults //suite:fill
  logged 'hiptest: backend amd (emulated): 1 faults caught'
}

test_reviews_keep_emulated_and_real_apart() {
  install_emulator
  scenario speed measure=100
  expect 0 hiptest run --out both/a_real
  families=
  scenario speed measure=1
  expect 0 hiptest run --out both/emulated --emulator "$setting"
  expect 0 hiptest compare both/a_real both/emulated
  logged "the new run is emulated, and no GPU's"
  logged 'the emulator differs'
  logged '(-99.0%), emulated'
  expect 0 hiptest compare both both/a_real
  logged "the old run is emulated, and no GPU's"
}

test_a_rerun_is_emulated_too() {
  install_emulator
  scenario fails fail
  HIPTEST_EMULATOR=$setting expect 1 hiptest run --out out --write-expectations draft.txt
  contains "$(field fails rerun)" "--emulator=$setting"
  grep -qx 'emulated: yes' draft.txt
  expect 1 hiptest run --rerun-failed out --out out
  equal "$(results environment emulated)" true
}

test_known_failures_can_be_scoped() {
  install_emulator
  scenario fails fail
  printf 'emulated: yes\n//suite:fails fail a gap\n' >yes.txt
  printf 'emulated: no\n//suite:fails fail a bug\n' >no.txt
  expect 1 hiptest run --expectations yes.txt
  expect 0 hiptest run --expectations no.txt
  expect 0 hiptest run --expectations yes.txt --emulator "$setting"
  expect 1 hiptest run --expectations no.txt --emulator "$setting"
  expect 1 cc_test fails fail "--expectations=$PWD/yes.txt"
  LD_PRELOAD=$PWD/emulator.so expect 0 cc_test fails fail "--expectations=$PWD/yes.txt"
  echo 'emulated: true' >bad.txt
  expect 2 hiptest expectations bad.txt
  logged "bad.txt:1: 'emulated' takes yes or no, not 'true'"
}

test_a_cc_test_takes_it_from_the_build() {
  install_emulator
  override '"emulator":"../emulator.so:../gpu.json"'
  XML_OUTPUT_FILE=$PWD/test.xml expect 1 cc_test fill fail,say_emulator "--gtest_output=xml:$PWD/test.xml"
  logged 'gfx_target_version 1'
  logged "Rerun: env HIPTEST_EMULATOR=$setting tools/bazel test"
  logged 'hiptest: backend amd (emulated): 1 checked'
  contains "$(<test.xml)" '<property name="emulated" value="true"/>'
}

test_a_changed_emulator_replaces_warm_workers() {
  install_emulator
  override "\"emulator\":\"$setting\""
  expect 0 hiptest serve --detach
  expect 0 cc_test fill say_emulator --warm
  expect 0 cc_test fill say_emulator --warm
  logged 'backend amd (emulated)'
  equal "$(process_count)" 1
  echo 'gfx_target_version 2' >gpu.json
  expect 0 cc_test fill say_emulator --warm
  logged 'gfx_target_version 2'
  equal "$(process_count)" 2
  { cat emulator.so && echo rebuilt; } >new.so
  mv new.so emulator.so
  expect 0 cc_test fill say_emulator --warm
  not_logged 'runs by itself'
  equal "$(process_count)" 3
}

test_a_bad_setting_names_its_cause() {
  install_emulator
  scenario fill
  cp emulator.so 'my emulator.so'
  local value cause
  while IFS='|' read -r value cause; do
    HIPTEST_EMULATOR=$value expect 2 hiptest run
    logged "$cause"
  done <<'CASES'
1|take LIBRARY:CONFIG
emulator.so:|take LIBRARY:CONFIG
absent.so:gpu.json|the emulator's library absent.so: No such file
emulator.so:tmp|the emulator's config tmp is not a file
gpu.json:emulator.so|describes no GPU
my emulator.so:gpu.json|whose path has a space
gpu.json:gpu.json|did not load, or is not rocjitsu's
bundle/lib/libfake_full_disk.so:gpu.json|did not load, or is not rocjitsu's
CASES
  export HIPTEST_EMULATOR=$setting
  TMPDIR=$PWD/absent expect 2 hiptest run
  logged 'cannot create a folder for the emulator'
  HIPTEST_FAKE_DEVICES=0 expect 2 hiptest run
  logged 'check that it accepts its config'
  override '"backend":"cpu"'
  expect 2 hiptest run
  logged 'this build is for backend cpu'
  equal "$(order)" ''
}

run_tests
