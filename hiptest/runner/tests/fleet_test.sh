#!/usr/bin/env bash
# The report of many nodes, and of a run on each device, from results that are written here.
source hiptest/runner/tests/testing.sh

# node NAME writes fleet/NAME. BAD, SKIPPING and SLOW name a device. MORE adds to the environment.
node() {
  local device devices='' results='' common status
  for ((device = 0; device < ${DEVICES:-4}; device++)); do
    devices+="${devices:+,}{\"name\": \"${MODEL:-GPU}\", \"bus_id\": \"0:$device\"}"
    common="\"device\": $device, \"bus_id\": \"0:$device\""
    status='"pass"'
    [[ $device != "${BAD:-}" ]] || status='"fail", "call": "hipMemset", "symptom": "wrong-data"'
    [[ $device != "${SKIPPING:-}" ]] || status='"skip", "message": "no images"'
    results+="${results:+,}{\"label\": \"//suite:fill\", \"family\": \"//suite:fill\", $common, \"status\": $status},"
    results+="{\"label\": \"//suite:speed\", \"family\": \"//suite:speed\", $common, \"status\": \"pass\", \"figures\": [{\"name\": \"read\","
    results+="\"unit\": \"GB/s\", \"tolerance\": 0.02, \"median\": $((${SPEED:-1000} - device * ${STEP:-2} - (device == ${SLOW:--1}) * 100))}]}"
  done
  mkdir -p "fleet/$1"
  echo "{\"schema\": 1, \"environment\": {\"backend\": \"amd\", \"host\": \"$1${DOMAIN:-}\", \"each_device\": true, ${MORE:-}
    \"driver_version\": \"${DRIVER:-1}\", \"devices\": [$devices]}, \"results\": [$results]}" >"fleet/$1/results.json"
}
differences() { sed -n '/^What differs/,/^wrote/s/^  //p' log; }

test_what_differs_from_the_majority_comes_first() {
  node n1
  node n2
  BAD=2 node n3
  SLOW=1 node n4
  DRIVER=2 MORE='"variables": {"LD_PRELOAD": "x.so", "HIP_VISIBLE_DEVICES": "0"},' node n5
  DEVICES=3 SKIPPING=0 node n6
  mkdir fleet/n7
  expect 0 hiptest report fleet
  equal "$(differences)" "n7: no results
n3, device 2 (0:2): 1 target is red here and not on most devices: hipMemset leaves wrong data, only on n3, device 2
n4, device 1 (0:1): //suite:speed is 9.8% slower than on its peers: 898 against 996 GB/s
n6: the number of devices is 3, and 4 on 5 others
n5: the driver is 2, and 1 on 5 others
n5: LD_PRELOAD is 'x.so', and unset on 5 others
n6, device 0 (0:0): 1 target is skipped here and not on most devices, such as //suite:fill: no images"
  logged 'Problem: n7 has no results here'
}

test_what_all_share_and_what_lies_within_their_spread_is_no_difference() {
  local name
  for name in n1 n2 n3; do STEP=40 node $name; done
  sed -i 's/"pass"}/"fail"}/g' fleet/*/results.json
  expect 0 hiptest report fleet
  logged 'Nothing differs from the majority.'
  not_logged 'only on'
}

test_only_devices_of_one_model_are_peers() {
  node n1
  node n2
  MODEL=Small SPEED=500 node n3
  expect 0 hiptest report fleet
  equal "$(differences)" 'n3: the model is Small, and GPU on 2 others'
}

test_a_list_of_hosts_shows_those_that_left_nothing() {
  DOMAIN=.cluster node n1
  node n2
  printf '# rack 1\r\nN1 slots=8\r\nroot@n2.cluster:22, n3\r\nn3\r\n' >hosts.txt
  expect 0 hiptest report fleet --hosts hosts.txt
  equal "$(differences)" 'n3: no results'
  echo 'n[1-3]' >hosts.txt
  expect 2 hiptest report fleet --hosts hosts.txt
  logged "hosts.txt:1: 'n[1-3]' is a range"
  : >hosts.txt
  expect 2 hiptest report fleet --hosts hosts.txt
  logged 'names no host'
}

test_an_empty_folder_beside_shards_is_no_node() {
  node n1
  mv fleet/n1 fleet/1
  mkdir fleet/logs
  expect 0 hiptest report fleet
  not_logged 'no results'
}

test_a_run_on_each_device_names_the_device() {
  node n1
  mv fleet/n1 good
  BAD=2 MORE='"variables": {"LD_PRELOAD": "x.so"},' node n1
  expect 0 hiptest report fleet/n1
  logged '1. hipMemset leaves wrong data, only on device 2 (1 failure)'
  expect 1 hiptest compare good fleet/n1
  logged '//suite:fill on device 2: pass to fail'
  logged "Warning: LD_PRELOAD differs: unset and 'x.so'"
  DEVICES=3 node n1
  expect 1 hiptest compare good fleet/n1
  logged '//suite:fill on device 3: pass to absent'
}

test_what_a_budget_left_out_is_not_missing_but_a_device_is() {
  node n1
  mv fleet/n1 good
  MORE='"left_out": 4,' node n1
  sed -i 's/suite:speed/suite:other/g' fleet/n1/results.json
  expect 0 hiptest compare good fleet/n1
  logged '--budget left 4 targets out'
  DEVICES=3 MORE='"left_out": 4,' node n1
  expect 1 hiptest compare good fleet/n1
}

test_a_pass_on_one_device_mends_nothing_on_another() {
  scenario fill
  BAD=3 node n1
  expect 0 hiptest run --rerun-failed fleet/n1 --out fleet/n1
  grep -q '"status": "fail".*"bus_id": "0:3"' fleet/n1/results.json
  echo '//suite:fill fail why' | tee known.txt >copy.txt
  expect 0 hiptest expectations --prune fleet known.txt
  cmp known.txt copy.txt
}

run_tests
