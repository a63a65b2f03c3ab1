# shellcheck shell=bash disable=SC2154  # support.sh sets the variables.
# The whole suite and the faults, through the bundle, on variations of the reference.

hiptest=$scratch/cpu/hiptest/bin/hiptest

bundle_runs_from_any_folder() {
  unpack_bundle cpu --config=cpu
  cd /
  succeeds env -i "$hiptest" probe
  says 'reference'
}

# Every target has a device count, and the disruptive ones must be asked for.
EVERY_TARGET=--tags=device-count-0,device-count-1,device-count-2,disruptive

# A lost or renamed target shows in review, and no package is left out of the bundle.
case_list_is_current() {
  "$hiptest" list $EVERY_TARGET | LC_ALL=C sort | diff hiptest/cases.txt - ||
    die "refresh it: tools/bazel run //hiptest -- list $EVERY_TARGET | LC_ALL=C sort >hiptest/cases.txt"
  bazel query 'attr(tags, device-count, tests(//hiptest/... - //hiptest/common/...)) - (attr(tags, manual, //hiptest/...) - attr(tags, disruptive, //hiptest/...))' |
    LC_ALL=C sort | diff hiptest/cases.txt -
}

expectations_name_real_targets() { "$hiptest" expectations; }

every_family_states_its_promise_and_source() {
  "$hiptest" explain //... >"$scratch/explained"
  succeeds sed -n '\|^//|h; /none is stated$/{g;p}' "$scratch/explained"
  [[ -z $output ]] || die "write the promise and a line '// Source: ' directly above the scenario of: $output"
}

# run_variation shows that it misses no caller.
calls_select_targets_and_not_whole_families() {
  succeeds "$hiptest" list --calls hipMemset3D
  says ':memset3d_basic_default$'
  says ':fill_values_3d_sync$'
  never_says ':fill_values_(1d_sync|3d_created)$|:copy_1d_'
}

labels_with() { jq -r --arg status "$2" '.results[] | select(.status == $status) | .label' "$1/results.json" | sort; }

# On the reference, no fault may hide behind a skipped target of a family that runs.
HIDDEN_FAULT='no target that runs here reaches it'

# These decide by themselves: a small device does not write 4 GiB, and a fence's race may not come.
MAY_SKIP='_solid|:fence_message_passing'

# run_variation NAME TAGS_THAT_SKIP ARGUMENT...
# The skips must be exactly the targets with those tags, and those that the reference cannot build.
# The backends stage runs the compile-only ones.
run_variation() {
  local out=$scratch/$1 lacking=$2
  "$hiptest" run --out "$out" "${@:3}"
  ! jq -r '.notes[]' "$out/results.json" | grep -F tools/record_calls || die "run tools/record_calls"
  jq -r '.families[] | (.label | sub(":.*"; ":")) as $package | .targets[] | select(.incompatible) | $package + .name' \
    "${hiptest%/bin/*}/share/manifest.json" >"$out/expected"
  [[ -z $lacking ]] || "$hiptest" list --tags "$lacking" >>"$out/expected"
  # Only headers that are older than a function or a property excuse its skip.
  jq -r 'select(.environment.hip_version | startswith("5.")) | .results[] |
    select(.status == "skip" and (.message | test("came with HIP|^this SDK has no "))) | .label' "$out/results.json" >>"$out/expected"
  diff <(jq -r '.results[].label' "$out/results.json" | grep -Fxf "$out/expected" | grep -vE "$MAY_SKIP" | sort) \
    <(labels_with "$out" skip | grep -vE "$MAY_SKIP")
}

# With one queue, a scenario whose gate holds a stream that has to make progress fails here.
suite_passes_with_two_devices_one_queue_and_warps_of_32() {
  HIPTEST_REFERENCE_DEVICES=2 HIPTEST_REFERENCE_QUEUES=1 HIPTEST_REFERENCE_WARP_SIZE=32 \
    run_variation two '' --shuffle --tags=-device-count-0
}

suite_passes_with_one_device_no_images_and_warps_of_64() {
  HIPTEST_REFERENCE_IMAGES=0 HIPTEST_REFERENCE_WARP_SIZE=64 \
    run_variation one image-support,device-count-2 --tags=-device-count-0,-perf
  [[ $(labels_with "$scratch/one" skip) == *memset3d_basic* ]]
}

disruptive_targets_run_only_when_asked_for() {
  export HIPTEST_REFERENCE_DEVICES=2
  succeeds "$hiptest" list
  never_says ':device_reset'
  run_variation disruptive '' --tags=disruptive
  succeeds "$hiptest" faults --tags=disruptive
  never_says "$HIDDEN_FAULT"
  "$hiptest" dead --tags=disruptive
  succeeds bazel test --config=cpu --test_summary=short --test_tag_filters=disruptive //hiptest/device/...
  says '^//hiptest/device:device_reset_memory .*PASSED'
  succeeds bazel test --config=cpu --test_summary=short //hiptest/device/...
  never_says ':device_reset'
}

# No device fault runs here, which halves the kernels to build.
suite_passes_on_the_older_headers() {
  local hiptest=$top/bazel-bin/hiptest/without_mutants.tree/hiptest/bin/hiptest
  bazel test --config=hip5.7 //hiptest/reference/...
  bazel build --config=hip5.7 //hiptest:without_mutants
  succeeds "$hiptest" probe
  says '^runtime: +5\.7\.'
  HIPTEST_REFERENCE_DEVICES=2 run_variation older '' --tags=-device-count-0,-perf
}

only_declared_targets_pass_on_dead_runtimes() { HIPTEST_REFERENCE_DEVICES=2 "$hiptest" dead; }

# blocking_launches_are_one_failure SETTING ARGUMENT...
blocking_launches_are_one_failure() {
  local out=$scratch/$1
  fails env "$1" timeout 180 "$hiptest" run --out "$out" "${@:2}"
  [[ $(grep -c '^Warning: kernel launches block' <<<"$output") == 1 ]]
  succeeds jq -r '(.results[] | select(.status != "pass" and .status != "skip") | .label), .problems[]' "$out/results.json"
  [[ $output == //hiptest/memory:launch_returns_at_once_default ]]
}

# The copy of the reference exports hipMemset3D under another name.
missing_function_fails_unless_it_is_a_known_failure() {
  local runtime=$scratch/partial.so target=//hiptest/memory:memset3d_basic
  LC_ALL=C sed 's/hipMemset3D\x00/hipMemsetXX\x00/g' "${hiptest%/bin/*}/lib/libhip_reference.so" >"$runtime"
  fails "$hiptest" run $target --runtime "$runtime" --write-expectations "$scratch/partial.txt"
  says 'has no hipMemset3D, which is a part of that version'
  succeeds "$hiptest" run $target --runtime "$runtime" --expectations "$scratch/partial.txt"
  says '1 known to fail'
}

# The steps of docs/porting.md. Each takes the functions that the last one's message named.
porting_guide_leads_to_a_green_job() {
  local runtime=$scratch/port.so known=$scratch/port.txt needed
  local functions=(hipGetDeviceCount hipGetDeviceProperties hipSetDevice hipGetDevice hipMalloc hipFree
    hipMemcpy hipMemset hipDeviceSynchronize hipGetErrorName)
  local run=("$hiptest" run --runtime "$runtime" //hiptest/memory/fill:fill_values --out "$scratch/port")
  tools/cut_reference "$runtime" "${functions[@]}"
  fails "$hiptest" probe --runtime "$runtime"
  read -ra needed < <(sed -nE 's/.*The runtime lacks ([^.]*)\..*/\1/p' <<<"$output" | tr -d ,)
  tools/cut_reference "$runtime" "${functions[@]}" "${needed[@]}"
  succeeds "$hiptest" probe --runtime "$runtime"
  never_says 'The runtime lacks'
  fails "${run[@]}" --write-expectations "$known"
  says 'for want of .*hipMemsetAsync'
  says '^pass +[^ ]*:fill_values_1d_sync '
  succeeds "${run[@]}" --expectations "$known"
  tools/cut_reference "$runtime" "${functions[@]}" "${needed[@]}" hipMemsetAsync
  fails "${run[@]}" --expectations "$known"
  says '^unexpected-pass +[^ ]*:fill_values_1d_created '
  "$hiptest" expectations --prune "$scratch/port" "$known"
  succeeds "${run[@]}" --expectations "$known"
}

# The targets for two devices must not fail the faulty one's neighbour.
each_device_blames_the_faulty_one_alone() {
  HIPTEST_REFERENCE_DEVICES=4 HIPTEST_REFERENCE_FAULTY=2 fails "$hiptest" run --each-device --out "$scratch/node" \
    --tags smoke //hiptest/memory/{fill,copy,sharing}/... //hiptest/device/...
  succeeds jq -c '.results | [map(.device), map(select(.status != "pass" and .status != "skip") | .device)] | map(unique)' \
    "$scratch/node/results.json"
  [[ $output == '[[0,1,2,3],[2]]' ]]
}

debugging_runs_a_real_scenario_alone() {
  succeeds "$hiptest" run --debug //hiptest/memory:memset3d_async_created
  fails "$hiptest" run --debug //hiptest/memory:memset3d_basic --fault fill_drops_top_bit
  says 'bad bytes'
}

required_capability_cannot_skip() {
  HIPTEST_REFERENCE_IMAGES=0 fails "$hiptest" run --require=image-support //hiptest/memory:memset3d_basic
  says 'image support'
}

# The runtime that the harness was linked with must never answer in place of the one asked for.
only_a_runtime_can_stand_in_for_the_runtime() {
  local libraries=${hiptest%/bin/*}/lib target=//hiptest/memory:memset3d_basic
  cp "$libraries/libhip_reference.so" "$scratch/my_build.so"
  succeeds "$hiptest" run $target --runtime "$scratch/my_build.so"
  succeeds env "LD_PRELOAD=$scratch/my_build.so" "$hiptest" run $target
  fails "$hiptest" run $target --runtime "$libraries/libgmp.so.10"
  says 'libgmp.so.10 cannot stand in for the runtime: it needs the soname of .*libhip_reference.so'
}

# The partner is behind a gate when this fails, and the shared event is pending.
failure_outlives_a_destroy_that_waits_for_the_partner() {
  bazel build --config=cpu //hiptest/common/tests:waiting_destroy
  fails env "LD_PRELOAD=$top/bazel-bin/hiptest/common/tests/libwaiting_destroy.so" "$hiptest" run \
    //hiptest/memory/sharing:ipc_event_import --fault stream_ignores_event --timeout 20
  says 'hipStreamQuery'
}

# The loader writes a file for each process.
one_partner_serves_all_the_ipc_targets() {
  mkdir "$scratch/loaded"
  succeeds env LD_DEBUG=files "LD_DEBUG_OUTPUT=$scratch/loaded/by" "$hiptest" run --jobs 1 //hiptest/memory/sharing:ipc
  says '8 checked'
  [[ $(grep -l 'initialize program: .*hiptest-partner' "$scratch"/loaded/* | wc -l) == 1 ]]
}

warm_shuffled_and_isolated_runs_agree() {
  tools/benchmarks/agreement "$hiptest" "$scratch/verdicts" run --tags smoke,-device-count-0
  tools/benchmarks/agreement "$hiptest" "$scratch/catches" faults \
    //hiptest/memory:all //hiptest/memory/pool/... //hiptest/atomics:atomic_exch //hiptest/devicelib:device_malloc
}

every_fault_is_caught() {
  HIPTEST_REFERENCE_DEVICES=2 succeeds "$hiptest" faults
  never_says "$HIDDEN_FAULT"
}

# It is red until a new function has a check of its effect and one of a refusal.
every_function_can_fail() { "$hiptest" faults --derived $EVERY_TARGET; }

# The run with two devices has reached all that the reference can, so its page has the whole table.
# hiptest/common/api/unlisted.txt gives the reason for a function that no scenario calls. Modules and
# resets have scenarios, which this run leaves out.
every_function_is_called_or_has_a_reason() {
  succeeds "$hiptest" coverage //hiptest/memory:memset3d_basic
  says '^hipMemset3D$'
  succeeds "$hiptest" report "$scratch/two"
  sed -n 's/^"functions": //p' "$scratch/two/report.html" >"$scratch/functions.json"
  jq -e 'length > 400' "$scratch/functions.json"
  succeeds jq -r '.[] | select((.targets == 0 or .refusals_only) and
    (.reason or (.listed and (.name | test("^hipModule|Reset$"))) | not)) | .name' "$scratch/functions.json"
  [[ -z $output ]] || die "no scenario checks the effect of: $output"
}

page_works_in_a_browser() { hiptest/runner/tests/page/check "$hiptest"; }

check bundle_runs_from_any_folder
check case_list_is_current
check expectations_name_real_targets
check every_family_states_its_promise_and_source
check calls_select_targets_and_not_whole_families
check suite_passes_with_two_devices_one_queue_and_warps_of_32
check suite_passes_with_one_device_no_images_and_warps_of_64
check disruptive_targets_run_only_when_asked_for
check suite_passes_on_the_older_headers
check only_declared_targets_pass_on_dead_runtimes
check blocking_launches_are_one_failure HIP_LAUNCH_BLOCKING=1 //hiptest/memory/...
check blocking_launches_are_one_failure AMD_SERIALIZE_KERNEL=1 --tags smoke,-device-count-0
check missing_function_fails_unless_it_is_a_known_failure
check porting_guide_leads_to_a_green_job
check each_device_blames_the_faulty_one_alone
check debugging_runs_a_real_scenario_alone
check required_capability_cannot_skip
check only_a_runtime_can_stand_in_for_the_runtime
check failure_outlives_a_destroy_that_waits_for_the_partner
check one_partner_serves_all_the_ipc_targets
check warm_shuffled_and_isolated_runs_agree
check every_fault_is_caught
check every_function_can_fail
check every_function_is_called_or_has_a_reason
check page_works_in_a_browser
