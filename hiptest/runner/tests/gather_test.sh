#!/usr/bin/env bash
# Which results stand when a folder holds several runs.
source hiptest/runner/tests/testing.sh

# run_in FOLDER HOST DAY NAME=STATUS...
run_in() {
  local pair entries=''
  for pair in "${@:4}"; do
    entries+="${entries:+,}{\"label\": \"//p:${pair%=*}\", \"family\": \"//p:f\", \"status\": \"${pair#*=}\", \"device\": 0}"
  done
  mkdir -p "$1"
  cat >"$1/results.json" <<END
{"schema": 1, "environment": {"backend": "amd", "host": "$2", "started": "2026-01-$3T00:00:00Z",
 "devices": [{"name": "GPU of $2", "bus_id": "${BUS:-0:1}"}]}, "results": [$entries]}
END
}
# gather FOLDER leaves the page's data where `results` reads.
gather() {
  expect 0 hiptest report "$1" --out out
  sed -n '/<script id="data"/,/<\/script>/{//!p}' out/report.html >out/results.json
}
# Each result, with these members.
listed() {
  local i key all=()
  for ((i = 0; i < 9; i++)); do
    for key; do results results $i "$key" >value 2>/dev/null && all+=("$(<value)"); done
  done
  echo "${all[*]}"
}

test_an_older_pass_does_not_stand_in_for_todays_result() {
  run_in run node 02 a=not-run b=skip c=pass
  run_in run/archive node 01 a=pass b=pass c=fail
  run_in run/zoo node 01 a=pass
  gather run
  equal "$(statuses a b c)" 'not-run skip fail'
  expect 1 hiptest compare run/zoo run
  logged '//p:a: pass to not-run'
  run_in run/archive node 02 a=pass
  gather run
  equal "$(statuses a)" not-run
}

test_links_are_followed_once_and_a_broken_one_is_a_problem() {
  run_in run/1 node 01 a=pass
  run_in elsewhere node 01 b=fail
  run_in unrelated node 01 c=pass
  ln -s ../elsewhere run/2
  ln -s .. run/1/circle
  ln -s .. run/above
  gather run
  equal "$(listed label status) $(results problems)" '//p:a pass //p:b fail []'
  rm -r elsewhere
  gather run
  contains "$(results problems 0)" 'results are lost: cannot reach run/2'
}

test_each_result_keeps_its_host() {
  run_in fleet/1 node9 01 a=pass
  run_in fleet/2 node10 01 a=fail
  gather fleet
  equal "$(listed host status)" 'node9 pass node10 fail'
  equal "$(results environment hosts node10 devices 0 name)" 'GPU of node10'
  expect 1 results environment host
  equal "$(results notes)" "[\"the device differs: 'GPU of node9' and 'GPU of node10'\"]"
  expect 1 hiptest compare fleet/1 fleet
  logged '//p:a on node10: pass to fail'
  run_in later/1 node9 02 a=fail
  run_in later/2 node10 02 a=pass
  expect 1 hiptest compare fleet later
  logged '//p:a on node9: pass to fail'
  logged '//p:a on node10: fail to pass'
}

test_a_host_that_has_dropped_out_is_missing() {
  run_in old/1 node1 01 a=pass
  run_in old/2 node2 01 a=pass
  run_in old/3 node3 01 a=pass
  cp -r old new
  rm -r new/2
  expect 1 hiptest compare old new
  logged '//p:a on node2: pass to absent'
  rm -r old/2 new/3
  expect 1 hiptest compare old new
  logged '//p:a on node3: pass to absent'
  not_logged 'on node1'
  expect 0 hiptest compare old new/1
}

test_a_gpu_that_has_dropped_out_is_missing() {
  local gpu
  for gpu in 1 2 3; do BUS=0:$gpu run_in old/$gpu node 01 a=pass; done
  cp -r old new
  for gpu in 3 2; do
    rm -r new/$gpu
    expect 1 hiptest compare old new
    logged "//p:a at 0:$gpu: pass to absent"
    not_logged 'at 0:1'
  done
}

test_each_gpu_of_a_host_keeps_its_result() {
  BUS=0:1 run_in run/gpu0 node 01 a=pass
  BUS=0:2 run_in run/gpu1 node 01 a=crash
  gather run
  equal "$(listed bus_id status) $(results environment host)" '0:2 crash 0:1 pass node'
}

test_a_missing_gpu_replaces_only_the_results_that_are_filed_below_it() {
  BUS=0:1 run_in run/gpu0 node 01 a=pass
  BUS=0:2 run_in run/gpu1 node 01 a=pass
  BUS=0:3 run_in run/gpu2/archive node 01 a=pass
  run_in run/gpu2 node 02 a=not-run
  sed -i 's/, "device": 0//' run/gpu2/results.json
  gather run
  equal "$(listed bus_id status)" 'not-run 0:1 pass 0:2 pass'
}

test_a_cut_file_is_a_problem_beside_the_rest() {
  run_in fleet/1 node1 01 a=pass
  run_in fleet/2 node2 01 a=pass
  truncate -s 100 fleet/2/results.json
  gather fleet
  logged 'Problem: results are lost: fleet/2/results.json'
  contains "$(results problems 0)" 'cut short'
  equal "$(statuses a)" pass
  expect 1 hiptest compare fleet/1 fleet
  expect 1 hiptest compare fleet fleet
}

# with_memory MEBIBYTES COMMAND...
with_memory() { (ulimit -v $(($1 * 1024)) && "${@:2}"); }
# A sanitizer reserves terabytes of addresses.
is_sanitized() { grep -qaE '__[at]san_init' "$runner/hiptest"; }

test_a_file_of_empty_values_is_refused_before_it_is_parsed() {
  local limit=(with_memory 200)
  ! is_sanitized || limit=()
  awk 'BEGIN { printf "{\"schema\": 1, \"results\": ["; for (i = 0; i < 970000; i++) printf "{},{},{},{},{},{},{},{},{},{},"; print "{}]}" }' >empty.json
  expect 2 "${limit[@]}" hiptest report empty.json
  logged 'empty.json has too many JSON values'
}

test_a_large_file_opens_and_a_lack_of_memory_is_called_that() {
  awk 'BEGIN { printf "{\"schema\":1,\"environment\":{},\"results\":["
    for (i = 0; i < 100000; i++) printf "%s{\"label\":\"//p:%d\",\"status\":\"pass\"}", i ? "," : "", i; print "]}" }' >large.json
  expect 0 hiptest report large.json
  logged 'with 100000 results'
  ! is_sanitized || return 0
  expect 2 with_memory 30 hiptest report large.json
  logged 'out of memory while reading large.json'
}

run_tests
