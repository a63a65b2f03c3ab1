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

warm_targets_use_the_server() {
  export HIPTEST_SOCKET
  HIPTEST_SOCKET=$(mktemp -d -p /dev/shm)/socket
  trap 'bazel run --config=cpu //hiptest/runner:hiptest -- serve --stop; rm -rf "${HIPTEST_SOCKET%/*}"' EXIT
  succeeds bazel test --config=cpu --config=warm --test_output=all //hiptest/memory:memset3d_during_capture
  says ': 8 checked'
  never_says 'by itself'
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
check warm_targets_use_the_server
check reproducers_pass_on_the_reference
