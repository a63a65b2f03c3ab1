# shellcheck shell=bash disable=SC2154  # support.sh sets the variables.
# Bazel's own targets, on the reference. The runner stage covers the scenarios that these leave out.

scenarios_where() { bazel query "attr(tags, '(\\[| )$1(,|\\])', tests(//hiptest/...)) - attr(tags, manual, //hiptest/...)" 2>/dev/null | sort; }

main_job_passes() {
  succeeds bazel test --config=cpu //hiptest/memory/...
  says '^hiptest: backend cpu .*: [1-9][0-9]* checked'
}

second_run_executes_nothing() {
  succeeds bazel test --config=cpu //hiptest/memory/...
  says '^Executed 0 out of'
  says '^hiptest: backend cpu .*: [1-9][0-9]* checked'
}

unit_tests_pass() {
  bazel test --config=cpu --test_tag_filters=-device-count-0,-device-count-1,-device-count-2 //...
}

smoke_run_touches_every_family() {
  succeeds bazel test --config=cpu --config=smoke --test_summary=short //hiptest/...
  local family families
  families=$(bazel query 'kind(hip_family, //hiptest/... - //hiptest/perf/...) - attr(tags, manual, //hiptest/...) - attr(description, disruptive, //hiptest/...)')
  for family in $families; do says "^${family%.family}_.* (PASSED|SKIPPED)"; done
}

each_tag_selects_its_targets() {
  local tag
  for tag in device-count-0 device-count-1 device-count-2 image-support managed-memory exclusive-device fresh-process perf smoke; do
    # Analysis alone shows what the filter selects.
    succeeds bazel build --config=cpu --nobuild --build_tests_only --test_tag_filters=$tag //hiptest/...
    says "Found $(scenarios_where $tag | grep -c .) (test )?targets?"
  done
}

measurements_are_never_cached() {
  local target
  target=//hiptest/perf:shared_read_peak_fitted
  bazel test --config=cpu --config=perf "$target"
  succeeds bazel test --config=cpu --config=perf "$target"
  says '^Executed 1 out of 1'
  says 'GB/s'
}

# ran_warm true|false OPTION...
ran_warm() {
  local name=memset3d_capture_replay_w3_h3_d3
  succeeds bazel test --config=cpu --config=warm "${@:2}" //hiptest/memory:$name
  never_says 'by itself'
  grep "name=\"warm\" value=\"$1\"" "bazel-testlogs/hiptest/memory/$name/test.xml"
}

has_no_server() { ! compgen -G "$HIPTEST_SOCKET*.loaded-*" && [[ ! -e $HIPTEST_SOCKET ]]; }

warm_targets_use_a_server_that_ends_with_the_run() {
  export HIPTEST_SOCKET
  HIPTEST_SOCKET=$(mktemp -d -p /dev/shm)/socket
  trap 'rm -rf "${HIPTEST_SOCKET%/*}"' EXIT
  ran_warm true
  ran_warm true
  says '^Executed 0 out of'
  for _ in {1..100}; do has_no_server || sleep 0.1; done
  has_no_server || die "the server has outlived the run"
  ran_warm false --config=cold
  ran_warm false --run_under=nice
}

# setup_says PATTERN OPTION...: analysis alone shows it.
setup_says() {
  succeeds bazel aquery "${@:2}" --include_file_write_contents --output=jsonproto 'outputs(".*/device_setup.json", //hiptest/common:device_setup)'
  says "$1"
}

gpu_builds_are_warm_and_sanitized_ones_cold() {
  setup_says 'warm\\":false' --config=cpu
  setup_says 'sanitized\\":true' --config=asan
  setup_says 'sanitized\\":false.*warm\\":true' --config=nvidia
  never_says 'many times faster'
}

# A program that failed on a sound runtime would show no bug. The reference has no hiprtc of its own,
# and not the kernel language of the .hip programs.
reproducers_pass_on_the_reference() {
  local source name names=()
  for source in expectations/reproducers/*/*.c; do
    name=$(basename "$source" .c)
    [[ $name == rtc_* ]] || names+=("expectations/reproducers:$name.program")
  done
  bazel build --config=cpu "${names[@]}"
  for name in "${names[@]}"; do "bazel-bin/${name/://}" || die "$name fails on the reference"; done
}

check main_job_passes
check second_run_executes_nothing
check unit_tests_pass
check smoke_run_touches_every_family
check each_tag_selects_its_targets
check measurements_are_never_cached
check reproducers_pass_on_the_reference
check warm_targets_use_a_server_that_ends_with_the_run
check gpu_builds_are_warm_and_sanitized_ones_cold
