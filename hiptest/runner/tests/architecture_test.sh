#!/usr/bin/env bash
# A device that the build has no code for.
source hiptest/runner/tests/testing.sh

remedy='Build again with --gpu_archs=gfx90a'

test_it_stops_every_command_before_any_scenario() {
  override '"gpu_archs":["gfx942","gfx950"]'
  family fill '"catches":["short_fill"],' 'fill|catches=short_fill'
  scenario compile '' device-count-0
  echo '//... flaky is no excuse' >known.txt
  expect 2 hiptest run --out out --expectations known.txt
  logged 'no code for device 0, Fake "GPU" (gfx90a:xnack-): its kernels were built for gfx942, gfx950'
  contains "$(results problems)" "$remedy"
  equal "$(statuses fill compile)" 'not-run not-run'
  local command
  for command in faults probe; do
    expect 2 hiptest $command
    logged "$remedy"
  done
  equal "$(order)" ''
  expect 0 hiptest run //suite:compile
}

test_it_fails_a_cc_test_cold_and_warm() {
  override '"gpu_archs":["gfx942"]'
  expect 1 cc_test fill pass
  logged "$remedy"
  expect 0 hiptest serve --detach
  expect 1 cc_test fill pass --warm
  logged "$remedy"
  not_logged 'runs by itself'
  equal "$(order)" ''
}

test_one_such_device_among_others_can_be_hidden() {
  scenario fill
  HIPTEST_FAKE_DEVICES=2 HIPTEST_FAKE_LATER_ARCHITECTURE=gfx1036 expect 2 hiptest run
  logged 'no code for device 1'
  logged '--gpu_archs=gfx90a,gfx1036, or hide the device with HIP_VISIBLE_DEVICES'
}

test_what_runs_where() {
  scenario fill
  local status device built
  while read -r status device built; do
    override "\"gpu_archs\":[\"${built// /\",\"}\"]"
    HIPTEST_FAKE_ARCHITECTURE=$device expect "$status" hiptest run
  done <<'CASES'
0 gfx1100 gfx90a gfx1100
2 gfx1101 gfx1100
2 gfx90a gfx90
0 gfx90a:sramecc+:xnack- gfx90a
0 gfx90a:sramecc+:xnack- gfx90a:xnack-
2 gfx90a:sramecc+:xnack- gfx90a:xnack+
0 gfx90a:sramecc+:xnack- gfx90a:xnack+ gfx90a:xnack-
0 gfx90a gfx90a:xnack+
0 gfx950:xnack- gfx9-4-generic
2 gfx950:xnack- gfx9-4-generic:xnack+
2 gfx90a gfx9-generic gfx9-4-generic
0 gfx1151 gfx11-generic
2 gfx1250 gfx12-generic
0 sm_90 sm_90
0 sm_120 sm_90
2 sm_89 sm_90 sm_100
0 sm_90 sm_90a
2 sm_100 sm_90a
0 sm_103 sm_100f
2 sm_120 sm_100f
CASES
}

run_tests
