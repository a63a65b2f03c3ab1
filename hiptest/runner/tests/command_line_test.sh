#!/usr/bin/env bash
# Selecting targets, `list`, `probe`, help, completion, and wrong calls.
source hiptest/runner/tests/testing.sh

small_suite() {
  family gpu/memory:fill '' 'fill_small||smoke' 'fill_array||image-support' 'fill_both||image-support,smoke'
  scenario gpu/memory/pool:trim
  scenario gpu/memory2:bandwidth '' perf
}
listed() {
  expect 0 hiptest list "${@:2}"
  equal "$(cut -d: -f2 log | xargs)" "$1"
}
wrong() {
  expect 2 hiptest "${@:2}"
  logged "$1"
}

test_patterns_are_bazels() {
  small_suite
  listed 'fill_small fill_array fill_both trim bandwidth'
  equal "$(head -n 1 log)" //gpu/memory:fill_small
  listed 'fill_small fill_array fill_both trim' //gpu/memory/...
  listed 'fill_small fill_array fill_both trim' gpu/memory/...:all
  listed 'fill_small fill_array fill_both' '//gpu/memory:*'
  listed 'fill_small fill_array fill_both' //gpu/memory:fill //gpu/memory:fill_array
  listed 'fill_array bandwidth' //gpu/memory2:all @hiptest//gpu/memory:fill_array
}

test_tags_are_bazels() {
  small_suite
  listed 'fill_small fill_both bandwidth' --tags smoke,perf
  listed 'fill_small' --tags=smoke,-image-support
  listed 'fill_both' --tags +smoke,+image-support
  listed 'fill_small trim' --tags -perf --tags -image-support
}

test_disruptive_targets_must_be_asked_for() {
  override '"known_tags":["device-count-1","disruptive","smoke"]'
  family gpu:fill '' 'fill_a||'
  family resets:reset '' 'reset_a||disruptive' 'reset_b||disruptive'
  listed 'fill_a'
  listed 'fill_a' //... --tags device-count-1
  listed 'fill_a' --tags -smoke
  listed 'reset_a reset_b' --tags disruptive
  listed 'reset_a reset_b' //resets:all --tags +disruptive
  listed 'reset_a reset_b' //resets:reset
  listed 'fill_a reset_b' //... //resets:reset_b
  wrong 'only disruptive targets are left' run //resets/...
}

test_shards_split_the_selection() {
  small_suite
  listed 'fill_small fill_both bandwidth' --shard 1/2
  listed 'fill_array trim' --shard 2/2
}

test_a_wrong_call_gets_one_clear_error() {
  small_suite
  wrong "no target matches '//gpu/memory:fill_smal'; did you mean //gpu/memory:fill_small?" run //gpu/memory:fill_smal
  wrong 'did you mean //gpu/memory/...?' list //... //gpu/memroy/...
  wrong 'did you mean //gpu/memory/pool:trim?' list trim
  wrong "unknown tag 'smok'; did you mean smoke?" run --tags -smok
  wrong "unknown tag 'images'" run --require images
  wrong 'no target is left after --tags perf' run //gpu/memory/... --tags perf
  wrong 'shard 6/6 is empty' run --shard 6/6
  wrong "--shard takes I/N, with I from 1 to N, not '0/2'" run --shard 0/2
  wrong "--repeat takes a whole number from 1 to 1000000, not '1e3'" run --repeat 1e3
  wrong "--seed takes a whole number" run --seed -1
  wrong "--timeout takes a number of seconds" run --timeout nan
  wrong "--effort takes least, default or full" run --effort hard
  for scale in 0 0.5 -1 nan inf 2x 10001; do
    wrong "--time-scale takes a factor from 1 to 10000, not '$scale'" run "--time-scale=$scale"
  done
  HIPTEST_TIME_SCALE=slow wrong "HIPTEST_TIME_SCALE takes a factor" run
  wrong '--out needs a value' run --out --isolate
  wrong '--isolate takes no value' run --isolate=no
  wrong "unknown option '--shufle'; did you mean --shuffle?" run --shufle
  wrong "unknown command 'lsit'; did you mean list?" lsit
  wrong '--runtime missing.so: No such file' run --runtime missing.so
  wrong "probe takes only options" probe //...
  equal "$(order)" ''
}

test_a_bad_manifest_gets_one_clear_error() {
  wrong 'the manifest lists no target' list
  scenario twice
  scenario twice
  wrong '//suite:twice is listed twice (in entry 2 of "families")' list
  override '"worker":7'
  wrong '"worker" must be a string' list
  override '"schema":2'
  wrong '"schema" must be 1' list
  truncate -s 65M "$HIPTEST_MANIFEST"
  wrong 'over the limit of 64 MiB' list
  rm "$HIPTEST_MANIFEST"
  wrong 'set HIPTEST_MANIFEST' list
}

test_a_bundle_finds_its_manifest_from_any_folder() {
  scenario first
  cp --remove-destination "$runner/hiptest" bundle/bin
  mv bundle 'my bundle'
  ln -s "$PWD/my bundle/bin/hiptest" shortcut
  expect 0 env -u HIPTEST_MANIFEST -C / "$PWD/shortcut" run
  equal "$(order)" first
}

test_probe_describes_the_host_and_runs_only_the_self_tests() {
  scenario gate fail_on_seed=2
  override "\"self_tests\":[$families]"
  families=''
  scenario ordinary
  listed ordinary
  HIPTEST_FAKE_DEVICES=2 expect 0 hiptest probe
  logged 'runtime:   6.2.41133'
  logged 'device 1:  Fake "GPU" (gfx90a:xnack-, bus fake:1)'
  logged 'capabilities: managed-memory'
  logged 'capabilities: none'
  equal "$(order)" gate
  expect 1 hiptest probe --seed 2
  logged 'Rerun: hiptest probe --seed=2'
  HIPTEST_FAKE_DEVICES=0 wrong 'has no device here' probe
}

test_version_and_help() {
  expect 0 hiptest --version
  equal "$(xargs <log)" 'hiptest 0.1.0 backend amd, built against HIP 6.2.0 for gfx90a'
  rm "$HIPTEST_MANIFEST"
  expect 0 hiptest --help
  local commands command
  commands=$(sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p' log)
  contains "$(xargs <<<"$commands")" 'list explain run reproduce probe faults'
  for command in $commands; do
    expect 0 hiptest "$command" --help
    contains "$(sed -n '/^Examples:/,$p' log)" "hiptest $command"
  done
}

test_bash_completes_commands_options_tags_and_labels() {
  small_suite
  eval "$(hiptest completion bash)"
  completes() {
    COMP_LINE=$1 COMP_POINT=${#1} _hiptest || true
    equal "${COMPREPLY[*]}" "$2"
  }
  completes 'hiptest ru' run
  completes 'hiptest run --sh' '--shard --shuffle'
  completes 'hiptest run --tags smoke,-pe' smoke,-perf
  completes 'hiptest run --effort=f' full
  completes 'hiptest list //gpu/memory/p' '//gpu/memory/pool:trim //gpu/memory/pool:all //gpu/memory/pool/...'
  completes 'hiptest run //gpu/memory:fill_a' fill_array
  completes 'hiptest run --out ' ''
  wrong 'bash or zsh' completion csh
}

run_tests
