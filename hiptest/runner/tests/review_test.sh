#!/usr/bin/env bash
# hiptest compare and hiptest report, on results that are written here.
# shellcheck source=hiptest/runner/tests/testing.sh
source hiptest/runner/tests/testing.sh

# results_in FOLDER DRIVER RESULT...
results_in() {
  mkdir -p "$1"
  local IFS=,
  printf '{"schema": 1,\n"environment": {"backend": "amd", "driver_version": "%s"},\n"results": [%s]}\n' "$2" "${*:3}" >"$1/results.json"
}
# verdict NAME STATUS [MESSAGE]
verdict() { printf '{"label": "//p:%s", "family": "//p:f", "status": "%s", "message": "%s"}' "$1" "$2" "${3:-}"; }
# figure NAME MEDIAN [UNIT [UNCERTAINTY [CLIFF]]]
figure() {
  printf '{"label": "//p:%s", "status": "pass", "figures": [{"name": "n", "median": %s, "unit": "%s", "uncertainty": %s, "tolerance": 0.02, "cliff": %s}]}' \
    "$1" "$2" "${3:-GB/s}" "${4:-0}" "${5:-0}"
}
listed_under() { sed -n "/^$1 (/,/^\$/s|^  //p:\([a-z_]*\).*|\1|p" log | xargs; }

test_verdicts_are_sorted_into_their_changes() {
  results_in old 1 "$(verdict broke pass)" "$(verdict excused pass)" "$(verdict mended crash)" "$(verdict surprise known-fail)" \
    "$(verdict skipped pass)" "$(verdict gone pass)" "$(verdict stopped pass)" "$(verdict still fail)" "$(verdict same skip)"
  results_in new 1 "$(verdict broke timeout 'stuck\nmore')" "$(verdict excused known-fail)" "$(verdict mended pass)" \
    "$(verdict surprise unexpected-pass)" "$(verdict skipped skip)" "$(verdict stopped not-run)" "$(verdict still flaky)" \
    "$(verdict same skip)" "$(verdict added fail)" "$(verdict welcome pass)"
  expect 1 hiptest compare old new
  equal "$(listed_under 'New failures')" 'added broke excused'
  equal "$(listed_under Fixed)" 'mended surprise'
  equal "$(listed_under 'New skips')" skipped
  equal "$(listed_under 'Missing results')" 'stopped gone'
  logged '//p:broke: pass to timeout: stuck'
  logged '6 regressions, 1 still failing, 2 new targets'
  not_logged Warning
  expect 0 hiptest compare new new
}

test_a_skip_is_no_verdict_to_lose_and_no_failure_to_keep() {
  results_in old 1 "$(verdict gone skip)" "$(verdict excused skip)" "$(verdict known known-fail)"
  results_in new 1 "$(verdict excused known-fail)" "$(verdict known known-fail)"
  expect 1 hiptest compare old new
  equal "$(listed_under 'New failures')" excused
  logged '1 regression, 1 still failing'
}

test_figures_are_faster_slower_same_or_inconclusive() {
  results_in old 1 "$(figure down 100)" "$(figure up 100)" "$(figure level 100)" "$(figure longer 10 us)" "$(figure shorter 10 us)" \
    "$(figure noisy 100)" "$(figure close 100 GB/s 0.009)" "$(figure steep 100)" "$(figure zero 0)"
  results_in new 1 "$(figure down 95)" "$(figure up 105)" "$(figure level 98.5)" "$(figure longer 10.5 us)" "$(figure shorter 9 us)" \
    "$(figure noisy 50 GB/s 0.2)" "$(figure close 97 GB/s 0.009)" "$(figure steep 100 GB/s 0 7)" "$(figure zero 0)"
  expect 1 hiptest compare old new
  equal "$(listed_under Slower)" 'down longer'
  equal "$(listed_under Faster)" 'shorter up'
  equal "$(listed_under Same)" 'level steep'
  equal "$(listed_under Inconclusive)" 'close noisy zero'
  equal "$(listed_under 'New cliffs')" steep
  logged '100 to 95 GB/s (-5.0%)'
}

test_another_environment_is_a_warning_and_no_regression() {
  results_in old 1.0 "$(verdict a pass)"
  results_in new 2.0 "$(verdict a pass)"
  expect 0 hiptest compare old new/results.json
  logged "Warning: driver_version differs: '1.0' and '2.0'"
}

test_markdown_keeps_messages_plain() {
  results_in old 1 "$(verdict a pass)"
  results_in new 1 "$(verdict a fail '| <img> [x](y) \u001b')"
  expect 1 hiptest compare --markdown old new
  logged '### New failures (1)'
  logged '\| \<img\> \[x\]\(y\) \\x1b |'
}

test_a_bom_and_crlf_are_read() {
  results_in old 1 "$(verdict a pass)"
  mkdir new
  { printf '\xef\xbb\xbf' && sed 's/$/\r/' old/results.json; } >new/results.json
  expect 0 hiptest compare old new
  logged '0 regressions'
}

test_bad_results_are_refused_with_the_cause() {
  results_in good 1 "$(verdict a pass)"
  mkdir cut newer huge empty
  head -c 90 good/results.json >cut/results.json
  sed 's/"schema": 1/"schema": 2/' good/results.json >newer/results.json
  truncate -s 257M huge/results.json
  local folder cause
  while read -r folder cause; do
    expect 2 hiptest compare good "$folder"
    logged "$cause"
    expect 2 hiptest report "$folder"
    logged "$cause"
  done <<'CASES'
cut cut short
newer "schema" must be 1
huge over the limit of 256 MiB
empty holds no results
absent No such file
CASES
  expect 2 hiptest compare good
}

test_shards_are_joined_and_no_failure_is_lost() {
  results_in run/1 1 "$(verdict a pass)" "$(verdict both fail)" "$(verdict late not-run)"
  results_in run/2 2 "$(verdict b pass)" "$(verdict both pass)" "$(verdict late pass)"
  expect 0 hiptest report run
  logged 'wrote run/report.html, with 4 results'
  cp run/report.html log
  logged '"label": "//p:both", "status": "fail"'
  logged '"label": "//p:late", "status": "pass"'
  logged 'driver_version differs'
}

test_a_missing_shard_is_a_problem() {
  family fill '' a b c
  expect 0 hiptest run --shard 1/3 --out run/1
  expect 0 hiptest run --shard 3/3 --out run/3
  expect 0 hiptest report run
  grep -q 'shard 2.*3 has no results here' run/report.html
  expect 0 hiptest compare run/1 run/1/results.json
  expect 1 hiptest compare run/1 run
  logged 'shard 2/3 has no results here'
  not_logged 'shard 3/3'
  expect 0 hiptest run --shard 2/3 --out run/2
  expect 0 hiptest compare run/1 run
}

test_bazels_logs_are_read() {
  mkdir -p logs/{good,bad,unit}
  XML_OUTPUT_FILE=$PWD/logs/good/test.xml expect 0 cc_test good measure=150
  XML_OUTPUT_FILE=$PWD/logs/bad/test.xml expect 1 cc_test bad hostile
  echo '<testsuites><testcase name="unit"/></testsuites>' >logs/unit/test.xml
  ln -s logs bazel-testlogs
  expect 0 hiptest report bazel-testlogs --out page
  logged 'with 2 results'
  cp page/report.html log
  logged '"median": 150'
  logged 'tools/bazel test --config=amd //suite:bad_x'
  not_logged 'a test went wrong'
  echo '<testsuites><testcase name="ended"><error message="timed out"/></testcase></testsuites>' >logs/unit/test.xml
  expect 0 hiptest report logs
  grep -q 'a test went wrong' logs/report.html
}

test_figures_are_written_for_google_benchmarks_tools() {
  scenario bandwidth measure=150
  scenario plain
  expect 0 hiptest run --out out
  equal "$(inspect json out/benchmarks.json benchmarks 0 name)" //suite:bandwidth/read
  equal "$(inspect json out/benchmarks.json benchmarks 0 bytes_per_second)" 150000000000.0
  equal "$(inspect json out/benchmarks.json benchmarks 0 time_unit)" ns
  expect 0 hiptest run //suite:plain --out out
  [[ ! -e out/benchmarks.json ]]
}

run_tests
