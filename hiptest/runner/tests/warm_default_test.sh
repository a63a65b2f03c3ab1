#!/usr/bin/env bash
# When a test runs warm, who starts its server, and what that server must never serve.
source hiptest/runner/tests/testing.sh
source tools/server_starter.sh

# ran_warm true|false COMMAND...
ran_warm() {
  XML_OUTPUT_FILE=$PWD/test.xml expect 0 "${@:2}"
  contains "$(inspect xml test.xml)" "name=warm value=$1"
}
offer() {
  ln -sf "$runner/hiptest-server" bundle/bin
  override '"server":"bin/hiptest-server","warm":true'
  offer_server "$HIPTEST_SOCKET"
}
# put FOLDER FAKE
put() { mkdir -p "$1" && cp --remove-destination "$fakes/libfake_$2.so" "$1/libplugin.so"; }
# finds VERSION: and keeps its worker for as long as nothing changes. Files' times are coarse.
finds() {
  sleep 0.02
  : >journal
  warm 0 first load=libplugin.so
  logged "loaded=$1"
  warm 0 second load=libplugin.so
  equal "$(process_count)" 1
}

test_the_setup_chooses_and_the_last_option_overrides_it() {
  serve
  ran_warm false cc_test fill ''
  ran_warm true cc_test fill '' --cold --warm
  override '"warm":true'
  ran_warm true cc_test fill ''
  ran_warm false cc_test fill '' --warm --cold
  not_logged 'runs by itself'
  expect 1 cc_test fill fail --cold
  logged 'bazel test --config=amd --config=cold '
  BUILD_WORKSPACE_DIRECTORY=/ ran_warm false cc_test fill ''
  override '"sanitized":true'
  ran_warm false cc_test fill '' --warm
}

test_a_test_that_runs_under_another_program_is_cold() {
  serve
  describe_test fill
  mkdir -p tools/test
  # shellcheck disable=SC2016
  echo 'cd bundle && "$@"; exit $?' >tools/test/test-setup.sh
  export TEST_BINARY=suite/scenario_main
  ran_warm true bash "$PWD/tools/test/test-setup.sh" "${test_command[@]:3}" --warm
  ran_warm false bash "$PWD/tools/test/test-setup.sh" nice "${test_command[@]:3}" --warm
}

test_the_first_test_starts_the_server_which_ends_with_the_offer() {
  offer
  [[ ! -e $HIPTEST_SOCKET ]]
  local name tests=()
  for name in a b c d; do
    cc_test $name '' >$name.log 2>&1 &
    tests+=($!)
  done
  for name in "${tests[@]}"; do wait "$name"; done
  expect 1 grep 'by itself' {a,b,c,d}.log
  expect 0 hiptest serve --stop
  ran_warm true cc_test again ''
  exec {server_offer}>&-
  eventually is_gone "$(server_process)"
  no_process_is_left
  equal "$(echo server/*)" 'server/socket.lock server/socket.log'
  ran_warm false cc_test late ''
}

test_idle_workers_let_go_of_the_device_before_the_server_exits() {
  serve --idle 600
  warm 0 first ''
  no_process_is_left
  warm 0 second ''
}

test_a_library_that_was_opened_late_is_never_stale() {
  serve
  mkdir near far
  export LD_LIBRARY_PATH=$PWD/absent:$PWD/near:$PWD/far
  finds nothing
  put far runtime
  finds 6.2.41133
  put far newer_runtime
  finds 7.0.1
  put near runtime
  finds 6.2.41133
  put absent newer_runtime
  finds 7.0.1
  rm absent/libplugin.so
  finds 6.2.41133
}

test_a_link_that_points_elsewhere_replaces_the_workers() {
  serve
  put old runtime
  put new newer_runtime
  mkdir lib
  ln -s old current
  ln -s ../current/libplugin.so lib
  export LD_LIBRARY_PATH=$PWD/lib
  finds 6.2.41133
  ln -sfn new current
  finds 7.0.1
}

test_a_library_that_changes_before_the_server_has_seen_it_replaces_the_workers() {
  serve
  put lib runtime
  export LD_LIBRARY_PATH=$PWD/lib
  describe_test slow "load=libplugin.so,touch=$PWD/loaded,await=$PWD/go"
  start "${test_command[@]}" --warm
  eventually test -e loaded
  put lib newer_runtime
  touch go
  finish 0
  finds 7.0.1
}

test_another_driver_in_the_cache_key_gets_new_workers() {
  serve
  override '"machine":"gpus.txt"'
  echo 'driver amd 1' >bundle/gpus.txt
  warm 0 before ''
  echo 'driver amd 2' >bundle/gpus.txt
  warm 0 after ''
  equal "$(process_count)" 2
}

test_the_users_own_record_of_the_loader_makes_a_test_cold() {
  serve
  describe_test fill
  ran_warm false env LD_DEBUG=statistics "${test_command[@]}" --warm
  logged 'a server needs LD_DEBUG for itself'
}

test_another_jobs_test_is_refused() {
  export HIPTEST_SYSROOT=$PWD/machine
  mkdir -p machine/{dev,proc/self} other
  touch machine/dev/nvidia0
  echo '0::/user.slice/session-1.scope' >machine/proc/self/cgroup
  SLURM_JOB_ID=1 serve
  describe_test fill
  # Like Bazel, this keeps the job's id from the test.
  # shellcheck disable=SC2016,SC2317
  in_job() { SLURM_JOB_ID=$1 bash -c 'env -u SLURM_JOB_ID "$@" --warm; exit $?' - "${test_command[@]}"; }
  is_refused() { ran_warm false "$@" && logged 'it belongs to another job'; }
  ran_warm true in_job 1
  is_refused in_job 2
  is_refused cc_test fill '' --warm

  cp -r machine/* other
  export HIPTEST_SYSROOT=$PWD/other
  printf '4:memory:/a\n0::/user.slice/session-2.scope\n' >other/proc/self/cgroup
  ran_warm true in_job 1
  mv other/dev/nvidia{0,1}
  is_refused in_job 1
  mv other/dev/nvidia{1,0}
  local groups
  for groups in '0::/slurm/job_2' $'5:devices:/slurm/job_2\n0::/user.slice/session-1.scope'; do
    echo "$groups" >other/proc/self/cgroup
    is_refused in_job 1
  done
}

test_a_starter_starts_no_server_for_another_jobs_socket() {
  offer
  HIPTEST_SOCKET=$PWD/server/theirs ran_warm false cc_test fill ''
  logged 'if Bazel was started in another job'
  equal "$(find server -type s)" ''
}

# action NAME SCRIPT: runs in an input root of its own, which then vanishes.
action() {
  echo '{"schema":1,"name":"gpu"}' >bundle/pool.json
  cp -rL bundle "root-$1"
  install -Dt "root-$1/_solib_k8/$1" bundle/lib/libfake_family.so # As Bazel lays it out.
  describe_test "$1" "$2"
  ran_warm "${3:-true}" env -C "root-$1" "${test_command[@]:3}" --pool=pool.json
  rm -r "root-$1"
}

test_remote_actions_share_a_worker_until_a_file_has_other_content() {
  offer
  action first describe
  action second describe
  replace family rebuilt_family
  action rebuilt describe
  logged edition=2
  equal "$(process_count)" 1
  replace runtime newer_runtime
  action newer describe
  logged runtime=7.0.1
  override '"library_dirs":["plugins"]'
  put bundle/plugins runtime
  action with_plugin load=libplugin.so
  logged loaded=6.2.41133
  put bundle/plugins newer_runtime
  action with_newer_plugin load=libplugin.so
  logged loaded=7.0.1
  exec {server_offer}>&-
  no_process_is_left
}

test_a_remote_worker_with_no_starter_keeps_no_copies_and_old_ones_are_swept() {
  mkdir -m 700 server
  mkdir -p server/hiptest-copies/{0000000000000001,0000000000000002}
  touch -d '3 hours ago' server/hiptest-copies/*1
  serve
  override '"server":"bin/hiptest-worker","warm":true'
  action first '' false
  logged 'this remote worker offers no server'
  eventually test ! -e server/hiptest-copies/0000000000000001
  equal "$(ls server/hiptest-copies)" 0000000000000002
}

run_tests
