#!/usr/bin/env bash
# `hiptest serve`, and cc_tests that hand their scenario to it.
source hiptest/runner/tests/testing.sh

peer() { "$runner/tests/peer" "$@"; }

test_tests_share_one_worker_and_keep_their_own_logs() {
  serve
  warm 0 first print=1
  logged 'line 1'
  XML_OUTPUT_FILE=$PWD/test.xml warm 0 second ''
  not_logged 'line 1'
  contains "$(inspect xml test.xml)" 'name=warm value=true'
  equal "$(process_count)" 1
}

test_warm_equals_cold() {
  serve
  printf 'runtime: 6.2\n//suite:known fail bug 12\n' >known.txt
  local case status
  for case in 0:plain: 1:wrong:fail 0:absent:skip=image-support 1:dies:call=hipFree,crash \
    0:known:fail 0:figure:measure=150 1:nasty:hostile 0:broken:poison 0:self:describe 1:stuck:hang; do
    IFS=: read -r status name script <<<"$case"
    local arguments=(--expectations "$PWD/known.txt" --gtest_print_time=0 --seed 3 --attributes=new=x)
    [[ $script != hang ]] || arguments+=(--timeout 0.2)
    expect "$status" cc_test "$name" "$script" "${arguments[@]}"
    mv log cold.log
    warm "$status" "$name" "$script" "${arguments[@]}"
    cmp log cold.log
  done
}

test_a_warm_test_records_the_same_devices_and_versions() {
  serve
  export HIPTEST_FAKE_DEVICES=2
  XML_OUTPUT_FILE=$PWD/cold.xml expect 0 cc_test fill ''
  XML_OUTPUT_FILE=$PWD/warm.xml warm 0 fill ''
  recorded() { inspect xml "$1" | grep -oE '"gpu": [a-z]+|"runtime_version".*"clock_khz": [0-9]+'; }
  contains "$(recorded cold.xml)" '"bus_id": "fake:1"'
  equal "$(recorded warm.xml)" "$(recorded cold.xml)"
}

test_a_failure_that_needs_company_is_flaky() {
  serve
  warm 0 polluter pollute
  warm 1 victim dislike_pollution
  logged 'flaky //suite:victim_x'
  logged '  //suite:polluter_x'
}

test_a_failure_that_is_foretold_keeps_the_worker() {
  serve
  echo '//suite:culprit fail bug 1' >known.txt
  warm 0 before ''
  warm 0 culprit fail --expectations "$PWD/known.txt"
  warm 0 after ''
  equal "$(process_count_of 'before|after') $(process_count_of culprit)" '1 2'
}

test_with_no_server_the_test_runs_by_itself_and_says_so() {
  expect 0 cc_test first '' --warm
  logged "no server at $HIPTEST_SOCKET (\`tools/bazel test\` starts one"
  logged 'the test runs by itself'
  equal "$(order)" first
}

test_a_rebuilt_family_retires_its_worker_and_an_identical_one_does_not() {
  serve
  replace family family
  warm 0 before describe
  logged edition=1
  replace family family
  warm 0 same describe
  equal "$(process_of same)" "$(process_of before)"
  replace family rebuilt_family
  warm 0 after describe
  logged edition=2
  eventually is_gone "$(process_of before)"
}

test_a_swapped_runtime_gets_a_new_worker_even_when_named_by_soname() {
  serve
  replace runtime runtime
  warm 0 before describe
  replace runtime newer_runtime
  warm 0 after describe
  logged runtime=7.0.1
  override '"runtime":"libfake_runtime.so"'
  export LD_LIBRARY_PATH=$PWD/bundle/lib
  warm 0 before describe
  replace runtime runtime
  warm 0 after describe
  logged runtime=6.2.41133
}

test_the_environment_is_the_tests_and_not_the_servers() {
  HIPTEST_FAKE_NOTE=server serve
  warm 0 plain describe
  logged 'note= '
  HIPTEST_FAKE_NOTE=client warm 0 noted describe
  logged note=client
  UNRELATED=1 warm 0 plain_again ''
  equal "$(process_of plain_again)" "$(process_of plain)"
  HIPTEST_FAKE_DEVICES=0 warm 1 deviceless ''
  logged 'has no device here'
}

test_sandboxes_of_links_share_a_worker() {
  serve
  override '"library_dirs":["lib"]'
  warm 0 first ''
  mv bundle first_sandbox
  cp -a first_sandbox bundle2
  describe_test second
  expect 0 env -C bundle2 "${test_command[@]:3}" --warm
  equal "$(process_count)" 1
  mv first_sandbox bundle
}

test_a_file_that_changes_under_the_scenario_voids_the_warm_verdict() {
  serve
  replace family family
  describe_test slow "await=$PWD/go,describe"
  start "${test_command[@]}" --warm
  eventually has_begun slow
  replace family rebuilt_family
  touch go
  finish 0
  logged 'a file changed while the scenario ran'
  logged edition=2
}

test_idle_workers_of_any_setup_stop_before_an_exclusive_scenario() {
  serve
  HIPTEST_FAKE_NOTE=other warm 0 bystander ''
  describe_test alone "await=$PWD/go" device-count-1,exclusive-device
  start "${test_command[@]}" --warm
  eventually has_begun alone
  is_gone "$(process_of bystander)"
  touch go
  finish 0
}

test_a_killed_test_ends_its_scenario_and_frees_the_device() {
  serve
  describe_test stuck hang device-count-1,perf
  start "${test_command[@]}" --warm
  eventually has_begun stuck
  kill -9 "$started"
  finish 137
  warm 0 next ''
  is_gone "$(process_of stuck)"
}

test_a_killed_server_leaves_no_worker_and_can_be_replaced() {
  serve
  describe_test slow "await=$PWD/go"
  start "${test_command[@]}" --warm
  eventually has_begun slow
  local worker
  worker=$(process_of slow)
  kill -9 "$(server_process)"
  eventually is_gone "$worker"
  touch go
  finish 0
  logged 'the connection closed; the test runs by itself'
  serve
  warm 0 next ''
}

test_detach_is_idempotent_and_the_server_goes_when_stopped_or_idle() {
  local starters=() server
  for _ in 1 2 3; do
    hiptest serve --detach --idle 30 &
    starters+=($!)
  done
  for server in "${starters[@]}"; do wait "$server"; done
  warm 0 first ''
  server=$(server_process)
  serve
  equal "$(server_process)" "$server"
  expect 2 hiptest serve
  logged 'a server is already at'
  expect 0 hiptest serve --stop
  is_gone "$(process_of first)"
  eventually is_gone "$server"
  expect 0 hiptest serve --stop
  serve --idle 0.3
  eventually is_gone "$(server_process)"
  [[ ! -e $HIPTEST_SOCKET ]]
}

test_a_server_that_is_cut_off_finishes_its_work_and_exits() {
  local lost server
  for lost in "$HIPTEST_SOCKET" "$HIPTEST_SOCKET.lock" "$PWD/server"; do
    : >journal
    rm -f go
    serve --idle 100
    server=$(server_process)
    describe_test slow "await=$PWD/go"
    start "${test_command[@]}" --warm
    eventually has_begun slow
    rm -r "$lost"
    touch go
    finish 0
    not_logged 'runs by itself'
    eventually is_gone "$server"
    no_process_is_left
  done
}

test_a_server_that_was_cut_off_leaves_its_successors_socket_alone() {
  serve
  local old
  old=$(server_process)
  kill -STOP "$old"
  rm -r server
  serve
  kill -CONT "$old"
  eventually is_gone "$old"
  warm 0 next ''
}

test_malformed_requests_are_refused_and_the_server_lives_on() {
  serve
  local fields
  fields='"hiptest":'$(peer version)',"action":0,"stamp":0,"backend":"amd","harness":"libh.so","family":"//a:b",'
  fields+='"label":"//a:b","needs":"device-count-1","seed":1,"effort":0,"timeout":1,"library":"/a.so","time_scale":1'
  # shellcheck disable=SC2059
  refused() { contains "$(printf "$1" | peer send | tr -d '\134')" "{\"refused\":\"$2"; }
  # A later member replaces an earlier one.
  refused_with() { refused "{$fields,\"worker\":\"/w\",$1}" "malformed message: $2"; }
  refused 'GET / HTTP/1.1' "malformed message: '[' or '{' expected"
  refused '{"action":0}' 'malformed message: Object item not found: hiptest'
  refused '{"hiptest":7}' 'it is of another version'
  refused 'hiptest=7\0request=run\0' 'it is of another version'
  refused "{$fields}" 'malformed message: "worker" is missing'
  refused_with '"action":99' 'unknown action 99'
  refused_with '"effort":3' 'unknown effort 3'
  refused_with '"worker":"bin/worker"' '"worker" is no absolute path'
  refused_with '"runtime":"lib/libr.so"' '"runtime" is no absolute path'
  refused_with '"seed":"one"' 'Expected integer, got string'
  refused_with '"timeout":0' '"timeout" must be a positive number'
  refused_with '"variables":["HIP_A"]' 'a variable has no value'
  refused "{$fields,\"worker\":\"/w\"}" 'it sees other files than the test does'
  refused '%200000s' 'the message is over the limit'
  warm 0 first ''
}

test_the_first_release_can_greet_and_stop_the_server() {
  serve
  local kind
  for kind in hello stop; do
    equal "$(printf 'hiptest=7\0request=%s\0' $kind | peer send | xargs)" "hiptest=$(peer version) reply=accepted"
  done
  eventually is_gone "$(server_process)"
}

test_the_socket_is_private_and_another_user_is_refused() {
  mkdir -m 755 server
  expect 2 hiptest serve --detach
  logged 'must be yours alone'
  chmod 700 server
  "$runner/tests/peer" other-user 2>peer.log &
  eventually test -S "$HIPTEST_SOCKET"
  expect 0 cc_test first '' --warm
  logged 'it belongs to another user; the test runs by itself'
  kill $!
  wait $!
}

test_a_server_of_another_version_is_passed_over_and_then_replaced() {
  "$runner/tests/peer" old-server &
  eventually test -S "$HIPTEST_SOCKET"
  expect 0 cc_test first '' --warm
  logged 'it is of another version; the test runs by itself'
  serve
  wait $!
  warm 0 second ''
}

run_tests
