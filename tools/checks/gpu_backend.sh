# shellcheck shell=bash disable=SC2154  # support.sh sets the variables.
# A GPU backend, as far as a machine with no GPU can take it. Each check takes the backend's name,
# and then more options for Bazel.

# A family's tests are copies of one program with the same files, so its smoke targets stand for the rest.
everything_builds_for() {
  local copies='attr(features, hiptest_copied_program, //...) - attr(tags, "\bsmoke\b", //...)'
  bazel query "//... - attr(tags, '\bmanual\b', //...) - kind(test_suite, //...) - ($copies)" >"$scratch/everything"
  grep -qx //:bundle "$scratch/everything"
  bazel build --config="$1" "${@:2}" --keep_going --skip_incompatible_explicit_targets --target_pattern_file="$scratch/everything"
}

every_reproducer_links_for() {
  local source programs=()
  for source in expectations/reproducers/*/*; do
    source=${source##*/}
    programs+=("//expectations/reproducers:${source%.*}.program")
  done
  bazel build --config="$1" "${@:2}" --skip_incompatible_explicit_targets "${programs[@]}"
}

# That is the hiprtc scenarios, against the vendor's compiler, and the tests of machine code.
what_needs_no_device_passes_on() {
  succeeds bazel test --config="$1" "${@:2}" --test_tag_filters=smoke //hiptest/atomics:atomic_exch_rejects
  says "^hiptest: backend $1: [1-9][0-9]* checked"
  [[ $1 != nvidia ]] || bazel test --config=nvidia "${@:2}" //hiptest/perf:shared_loads_test //hiptest/atomics:mutant_registers_test
  bazel run --config="$1" "${@:2}" //hiptest -- run --tags device-count-0
}

no_device_is_red_on() {
  export HIP_VISIBLE_DEVICES=-1 CUDA_VISIBLE_DEVICES=-1
  unpack_bundle "$1" --config="$1" "${@:2}"
  fails "$hiptest" run //hiptest/memory/...
  says 'no device'
  fails "$hiptest" probe --runtime "${hiptest%/bin/*}/lib/libgmp.so.10"
  says 'cannot stand in for the runtime'
  fails bazel test --config="$1" "${@:2}" //hiptest/memory:memset3d_basic
  says 'no device'
}
