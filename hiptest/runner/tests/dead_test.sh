#!/usr/bin/env bash
# `hiptest dead`. The script `relies_on=FUNCTION` fails where a dead runtime has that function.
source hiptest/runner/tests/testing.sh

dead_runtimes=$PWD/hiptest/common/dead

install_dead_runtimes() {
  ln -s "$dead_runtimes"/libhiptest_without_*.so bundle/lib
  export ASAN_OPTIONS=verify_asan_link_order=0
}

test_each_runtime_drops_its_functions_of_hip_and_of_cuda() {
  install_dead_runtimes
  local name
  for name in {hip,cuda}{LaunchKernel,GraphLaunch,LaunchHostFunc} hipModuleLaunchKernel cuLaunchKernel; do
    scenario "$name" "relies_on=$name"
  done
  for name in {hip,cuda}{Memset,Memcpy2DAsync} hipDrvMemcpy3D cuMemsetD8_v2 cuMemcpyHtoD_v2; do
    family "$name" '' "$name|relies_on=$name|||launches"
  done
  for name in {hip,cuda}{Malloc,GraphAddMemsetNode,StreamSynchronize} cuMemMap; do
    family "$name" '' "$name|relies_on=$name|||launches,work"
  done
  expect 0 hiptest dead
  logged 'Without launches: 8 fail, 14 pass as declared, 0 skipped, 0 not as declared'
  logged 'Without work: 15 fail, 7 pass as declared, 0 skipped, 0 not as declared'
}

test_a_pass_that_is_not_declared_is_red() {
  install_dead_runtimes
  family blind '' 'blind_a' 'blind_b||||launches' 'blind_c||perf'
  expect 1 hiptest dead
  logged '//suite:blind_a is not declared to, but passes without launches'
  logged '//suite:blind_b is not declared to, but passes without work'
  logged '//suite:blind_c is not declared to, but passes without work'
  not_logged 'blind_b is not declared to, but passes without launches'
}

test_a_declaration_that_is_not_needed_is_red_on_the_reference() {
  install_dead_runtimes
  family sharp '' 'sharp|relies_on=hipLaunchKernel|||launches'
  expect 0 hiptest dead
  override '"backend":"cpu"'
  expect 1 hiptest dead
  logged '//suite:sharp is declared to pass, but fails without launches: it had no effect'
}

test_a_crash_is_no_pass_but_a_hang_or_a_missing_library_is_red() {
  install_dead_runtimes
  scenario crashes crash
  scenario hangs hang
  family lost '"library":"lib/libabsent.so",' lost
  expect 0 hiptest dead //suite:crashes
  expect 1 hiptest dead //suite:hangs --timeout 0.1
  logged '//suite:hangs came to no end without work'
  expect 1 hiptest dead //suite:lost
  logged '//suite:lost could not be tried without launches'
}

test_trying_nothing_is_not_green() {
  install_dead_runtimes
  scenario compiles '' device-count-0
  scenario skips skip=image-support
  scenario listed crash
  echo '//suite:listed skip it must not run' >known.txt
  expect 4 hiptest dead --expectations known.txt
  logged 'NOTHING WAS CHECKED'
  equal "$(order)" 'skips skips'
}

test_a_runtime_that_cannot_be_preloaded_is_refused() {
  scenario first
  expect 2 hiptest dead
  logged 'libhiptest_without_launches.so is not here'
  install_dead_runtimes
  mv bundle 'my bundle'
  HIPTEST_MANIFEST="$PWD/my bundle/share/manifest.json" expect 2 'my bundle/bin/hiptest' dead
  logged 'LD_PRELOAD cannot name'
  equal "$(order)" ''
}

run_tests
