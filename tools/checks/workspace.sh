# shellcheck shell=bash disable=SC2154,SC2164  # support.sh sets the variables, and `set -e`.
# What Bazel reruns, and what it refuses. These edit files, so they work in a copy of the checkout.

copy=$scratch/copy
basic=//hiptest/memory:memset3d_basic
capture=//hiptest/memory:memset3d_during_capture
copy_checkout "$copy"

# A user's own cache would hide what is run again.
rerun() { bazel "$1" --disk_cache= --remote_cache= "${@:2}"; }

# It is the first to use the copy, so Bazel's server starts and everything is built.
passing_run_prints_only_its_result() {
  cd "$copy"
  succeeds tools/bazel test --config=cpu --noshow_progress //hiptest/memory/fill:fill_unpadded_last_row
  says '^Executed [0-9] out of 6 tests: 6 tests pass'
  local start='Starting local Bazel|\.\.\. still trying' counts='INFO: (Invocation|Analyzed|Found|Elapsed|[0-9]+ processes|Build [cE])'
  output=$(grep -vE "^($start|$counts|Executed |hiptest: |$)" <<<"$output") || true
  never_says .
}

# The startup options are the ones that conda-forge's build needs, wrapper or not.
plain_bazel_passes() {
  cd "$copy"
  local real prefix startup=()
  real=$(third_party/bazel/provide)
  prefix=${real%/bin/*}
  if [[ -d $prefix/share/bazel/install ]]; then
    export JAVA_HOME=$prefix/lib/jvm
    startup=(--install_base="$(echo "$prefix"/share/bazel/install/*/ | sed 's|/$||')" --output_user_root="$HIPTEST_CACHE/output")
  fi
  succeeds "$real" "${startup[@]}" test --config=cpu $basic $capture
  says 'out of 9 tests: 9 tests pass'
}

edit_reruns_one_family() {
  cd "$copy"
  sed -i 's/LATER_VALUE = 0x5d/LATER_VALUE = 0x5e/' hiptest/memory/memset3d_during_capture.c
  succeeds rerun test --config=cpu --subcommands $basic $capture
  says '^Executed 8 out of 9'
  never_says 'Linking hiptest/memory/memset3d'
}

# Either short cut would fall back on the slow way in silence.
tests_are_copied_and_start_without_bazels_script() {
  cd "$copy"
  local program=bazel-bin/hiptest/memory/memset3d_basic_default logs=bazel-testlogs/hiptest/memory/memset3d_basic_default
  succeeds rerun test --config=cpu --nocache_test_results $basic
  cmp $program bazel-bin/hiptest/memory/hiptest.main
  grep -q 'name="verdict" value="pass"' $logs/test.xml
  succeeds cat $logs/test.log
  never_says PAGER # The first line of Bazel's script.
  succeeds rerun test --config=cpu --test_output=all --run_under='env LD_SHOW_AUXV=1' $basic
  says '^AT_EXECFN: .*memset3d_basic_default'
  says ': 1 checked'
  succeeds bazel run --config=cpu ${basic}_default
  says ': 1 checked'
}

other_runtime_voids_the_cache() {
  cd "$copy"
  local runtime=$scratch/libhip_reference.so
  install bazel-bin/hiptest/reference/libhip_reference.so "$runtime"
  rerun test --config=cpu --runtime="$runtime" $basic
  succeeds rerun test --config=cpu --runtime="$runtime" $basic
  says '^Executed 0 out of 1'
  echo 'another build' >>"$runtime"
  succeeds rerun test --config=cpu --runtime="$runtime" $basic
  says '^Executed 1 out of 1'
  echo 'not a library' >"$runtime"
  fails rerun test --config=cpu --runtime="$runtime" $basic
}

# pretend_gpu PCI_VENDOR PCI_DEVICE NVIDIA_DRIVER
pretend_gpu() {
  export HIPTEST_SYSROOT=$scratch/machine
  local device=$HIPTEST_SYSROOT/sys/bus/pci/devices/0000:01:00.0
  mkdir -p "$device" "$HIPTEST_SYSROOT/proc/driver/nvidia"
  echo 0x030200 >"$device/class"
  echo "$1" >"$device/vendor"
  echo "$2" >"$device/device"
  echo "NVRM version: NVIDIA UNIX Kernel Module  $3  Tue Jan 6" >"$HIPTEST_SYSROOT/proc/driver/nvidia/version"
}

other_driver_or_device_voids_the_cache() {
  cd "$copy"
  local step
  for step in '0x2330 580.1 1' '0x2330 580.1 0' '0x2330 580.2 1' '0x2335 580.2 1'; do
    read -r model driver executed <<<"$step"
    pretend_gpu 0x10de "$model" "$driver"
    succeeds rerun test --config=cpu $basic
    says "^Executed $executed out of 1"
  done
}

default_backend_follows_the_machine() {
  cd "$copy"
  unset LD_LIBRARY_PATH
  pretend_gpu 0x10de 0x2330 580.1
  succeeds bazel test $basic
  says 'an NVIDIA GPU was passed over'
  says '^hiptest: backend cpu'
  mkdir -p "$HIPTEST_SYSROOT/usr/lib64"
  touch "$HIPTEST_SYSROOT/usr/lib64/libcuda.so.1"
  succeeds bazel cquery //toolchains:sdk --output=starlark --starlark:expr=target.label
  says hiptest_cuda
  pretend_gpu 0x1002 0x740f 580.1
  use_rocm
  succeeds bazel cquery //toolchains:sdk --output=starlark --starlark:expr=target.label
  says hiptest_rocm
}

# builds_for ARCHITECTURES BAZEL_OPTION...
builds_for() {
  succeeds bazel cquery "${@:2}" //toolchains:sdk --output=starlark \
    '--starlark:expr=[" ".join(info.gpu_archs) for name, info in providers(target).items() if "HipSdk" in name][0]'
  says "^$1\$"
}

default_architectures_are_those_that_the_compiler_knows() {
  cd "$copy"
  mkdir "$scratch/no_gpu"
  export HIPTEST_SYSROOT=$scratch/no_gpu
  unset ROCM_PATH
  use_rocm
  builds_for 'gfx908 gfx90a gfx1030' --config=amd
  builds_for gfx906 --config=amd --gpu_archs=gfx906
}

# uses_hip VERSION_PATTERN BAZEL_OPTION...
uses_hip() {
  succeeds bazel cquery "${@:2}" @hip_headers//:sdk --output=starlark \
    '--starlark:expr=[info.hip_version for name, info in providers(target).items() if "HipSdk" in name][0]'
  says "^$1\.[0-9]+\$"
}

# remote/pools.json declares HIP 5.7 for its reference workers, and remote/check runs tests on them.
reference_has_current_headers_unless_5_7_is_asked_for() {
  cd "$copy"
  unset HIPTEST_HIP
  local current='(7\.([2-9]|[1-9][0-9])|([89]|[1-9][0-9])\.[0-9]+)' remote=(--config=cpu --repo_env=HIPTEST_REMOTE=1) older
  uses_hip "$current" --config=cpu
  uses_hip '5\.7' --config=hip5.7
  uses_hip '5\.7' --config=nvidia
  uses_hip '5\.7' "${remote[@]}" --repo_env=HIPTEST_POOLS=remote/pools.json
  sed 's/5\.7\.31921/7.2.53211/g' remote/pools.json >"$scratch/pools.json"
  uses_hip "$current" "${remote[@]}" --repo_env=HIPTEST_POOLS="$scratch/pools.json"
  older=$(realpath "$(bazel info output_base)/external/hiptest_hip_5_7/include/hip")
  HIPTEST_HIP=${older%/include/hip} uses_hip '5\.7' --config=cpu
  fails bazel build --nobuild --config=cpu --//toolchains:reference_hip=6.4 //toolchains:headers
  says 'is 6.4, and must be one of: 5.7, current'
}

# CI has no emulator. The runner's tests show what a worker does with one.
emulator_chooses_the_build_and_is_an_input() {
  cd "$copy"
  use_rocm
  echo 'a library' >"$scratch/emulator.so"
  echo '{"gfx_target_version": 90008}' >"$scratch/gpu.json"
  export HIPTEST_EMULATOR=$scratch/emulator.so:$scratch/gpu.json
  builds_for gfx908
  succeeds bazel cquery ${basic}_default --output=starlark \
    '--starlark:expr=[file.basename for file in providers(target)["DefaultInfo"].default_runfiles.files.to_list()]'
  says '"emulator.so"'
  says '"gpu.json"'
  echo '{"gfx_target_version": 100300}' >"$scratch/gpu.json"
  builds_for gfx1030
  fails bazel build --nobuild --config=cpu $basic
  says "HIPTEST_EMULATOR runs AMD's runtime"
  HIPTEST_EMULATOR=$scratch/gpu.json fails bazel build --nobuild $basic
  says 'HIPTEST_EMULATOR takes LIBRARY:CONFIG'
}

expectations_are_inputs() {
  cd "$copy"
  echo "$capture skip this is a test" >"$scratch/expected.txt"
  succeeds bazel test --config=cpu --expectations "$scratch/expected.txt" $basic $capture
  says ': 1 checked, 8 skipped'
  echo "$basic fail this is a test" >"$scratch/expected.txt"
  fails bazel test --config=cpu --expectations "$scratch/expected.txt" $basic
  says 'unexpected-pass'
}

skips_alone_are_not_green() {
  cd "$copy"
  HIPTEST_REFERENCE_IMAGES=0 fails bazel test --config=cpu $basic
  says 'nothing was checked'
}

blocking_launches_are_not_green_unless_excused() {
  cd "$copy"
  local gated=//hiptest/stream:stream_reports_done
  local -x HIP_LAUNCH_BLOCKING=1
  fails bazel test --config=cpu $gated
  says 'launches block the host.*That fails the run'
  echo '//hiptest/memory:launch_returns_at_once fail this is a test' >"$scratch/expected.txt"
  succeeds bazel test --config=cpu --expectations "$scratch/expected.txt" $gated
}

# changed_sdk_rebuilds BACKEND VARIABLE ORIGINAL_ROOT INSIDE FILE ARCHITECTURE
changed_sdk_rebuilds() {
  cd "$copy"
  local sdk=$scratch/$1-sdk kernels=//hiptest/common/device:harness_kernels
  cp -al "$3" "$sdk" 2>/dev/null || { rm -rf "$sdk" && cp -a "$3" "$sdk"; }
  export "$2=$sdk$4"
  bazel build "--config=$1" "--gpu_archs=$6" $kernels
  # A new file, since the old one is a hard link into the cache.
  sed -i '$a\ ' "$sdk$4/$5"
  succeeds rerun build "--config=$1" "--gpu_archs=$6" --subcommands $kernels
  says 'hipcc .*harness_kernels.hip.cu'
}

changed_rocm_rebuilds_kernels() {
  changed_sdk_rebuilds amd ROCM_PATH "$(dirname "$(third_party/rocm/provide)")" /usr bin/hipcc.pl gfx90a
}

changed_cuda_rebuilds_kernels() {
  local root
  root=$(cd "$copy" && bazel query @hiptest_cuda//:toolchain >/dev/null &&
    realpath "$(bazel info output_base)/external/hiptest_cuda/compiler/bin/nvcc")
  changed_sdk_rebuilds nvidia CUDA_PATH "${root%/bin/nvcc}" '' targets/x86_64-linux/include/crt/device_functions.h sm_90
}

# builds_alike FILE TARGET BAZEL_OPTION...: the copy has other paths, and without a sandbox other process ids.
builds_alike() {
  bazel build "${@:2}"
  (cd "$copy" && rerun build --strategy=CppCompile=local "${@:2}")
  cmp "bazel-bin/$1" "$copy/bazel-bin/$1"
}

two_checkouts_build_the_same_bytes() {
  local kernels=(hiptest/common/device/_objs/harness_kernels/harness_kernels.hip.pic.o //hiptest/common/device:harness_kernels)
  builds_alike tools/bundle/sample.tar.gz //tools/bundle:sample --config=cpu
  builds_alike "${kernels[@]}" --config=nvidia --gpu_archs=sm_90
  use_rocm
  builds_alike "${kernels[@]}" --config=amd --gpu_archs=gfx90a
}

# builds_against old|host BAZEL_OPTION...
builds_against() {
  succeeds bazel aquery --config=cpu "${@:2}" 'mnemonic("CppCompile|CppLink", //hiptest/runner:hiptest)'
  says '^action .Linking'
  if [[ $1 == old ]]; then says --sysroot= && says -nostdinc; else never_says 'sysroot|nostdinc'; fi
}

glibc_is_old_unless_the_hosts_is_needed() {
  cd "$copy"
  local libc
  builds_against old
  libc=$(realpath "$(bazel info output_base)/external/hiptest_compiler/compiler/libc")
  builds_against host --features=asan
  HIPTEST_GLIBC=host builds_against host
  HIPTEST_GMP=/usr builds_against host
  HIPTEST_GMP=/usr HIPTEST_GLIBC=${libc%/*/sysroot/*} builds_against old
  HIPTEST_GLIBC=2.17 fails bazel build --nobuild --config=cpu //hiptest/runner:hiptest
  says 'HIPTEST_GLIBC is 2.17, and must be'
  HIPTEST_GLIBC=$scratch fails bazel build --nobuild --config=cpu //hiptest/runner:hiptest
  says 'has no .*features.h; point HIPTEST_GLIBC'
}

missing_sdk_is_named() {
  cd "$copy"
  mkdir "$scratch/empty"
  ROCM_PATH=$scratch/empty fails bazel build --config=amd //hiptest/common:device
  says 'has no include/hip/hip_version.h; point ROCM_PATH'
  CUDA_PATH=/nowhere fails bazel build --config=nvidia //hiptest/common:device
  says 'CUDA_PATH is /nowhere, which is not'
  fails bazel build --config=nvidia --gpu_archs=gfx90a //hiptest/common:device
  says 'gfx90a is no architecture of the nvidia backend'
}

bad_family_is_refused() {
  cd "$copy"
  mkdir bad
  local arguments message
  while IFS='|' read -r arguments message; do
    printf 'load("//hiptest/common:scenarios.bzl", "hip_scenarios", "lacks", "without")\nhip_scenarios(name = "f", srcs = ["f.c"], %s)\n' "$arguments" >bad/BUILD
    fails bazel query //bad:all </dev/null
    says "f: $message"
  done <<'CASES'
needs = ["device-count-1", "images"]|unknown need "images"
needs = ["image-support"]|`needs` must give one of device-count-0
needs = ["device-count-0", "image-support"]|"image-support" is a device's capability
needs = ["device-count-1"], axes = {"w": [1]}, smoke = [{"w": 2}]|`smoke` names 2, and the axis "w" has only
needs = ["device-count-1"], axes = {"w": [1]}, exclude = [{"h": 1}]|`exclude` names the unknown axis "h"
needs = ["device-count-1"], axes = {"w": [1]}, exclude = [{"w": 1}]|`exclude` leaves no target
needs = ["device-count-1"], axes = {"w": [1]}, axis_needs = {"w": {2: ["perf"]}}|`axis_needs` names 2
needs = ["device-count-1"], axes = {"w": ["a b"]}|a value of "w" is "a b"
needs = ["device-count-1"], axes = {"w": range(200), "h": range(200)}|the matrix has 40000 points
needs = ["device-count-1"], smoke = []|`smoke` selects no target
needs = ["device-count-1"], min_hip = "six"|min_hip is "six"
needs = ["device-count-1"], timeout = "1,5"|timeout is "1,5", and may hold only
needs = ["device-count-1"], lacking = [lacks("nvida", "x")]|`lacking` names the unknown backend "nvida". The backends are: amd, cpu, nvidia
needs = ["device-count-1"], axes = {"w": [1]}, lacking = [lacks("amd", "x", {"h": 1})]|`lacking` names the unknown axis "h". The axes are: w
needs = ["device-count-1"], axes = {"w": [1]}, lacking = [lacks("amd", "x", {"w": 2})]|`lacking` names 2, and the axis "w" has only
needs = ["device-count-1"], axes = {"w": [1, 2]}, exclude = [{"w": 2}], lacking = [lacks("amd", "x", {"w": 2})]|`lacking` selects no target for "x"
needs = ["device-count-1"], lacking = [lacks("amd", "")]|`lacking` must say what amd lacks
needs = ["device-count-1"], lacking = {"amd": "x"}|`lacking` is a list of lacks
needs = ["device-count-1"], lacking = [lacks("amd", "x", "w")]|`lacking` is a list of lacks
needs = ["device-count-1", "modules"], lacking = [lacks(["amd", "nvidia"], "x")]|`lacking` leaves no backend for f_default
needs = ["device-count-1", "modules", "amd-extensions", "system-inc-dec"]|no backend can try f_default
needs = ["device-count-1"], passes = [without("copies", "x")]|`passes` names the unknown dead runtime "copies". They are: launches, work
needs = ["device-count-1"], passes = [without("work", " ")]|`passes` must say why
needs = ["device-count-1"], passes = ["work"]|`passes` is a list of without
needs = ["device-count-1"], axes = {"w": [1, 2]}, exclude = [{"w": 2}], passes = [without("work", "x", {"w": 2})]|`passes` selects no target for "x"
CASES
  rm -r bad
}

what_a_backend_lacks_is_skipped_with_its_reason() {
  cd "$copy"
  mkdir lacking
  cat >lacking/BUILD <<'END'
load("//hiptest/common:scenarios.bzl", "hip_families", "hip_scenarios", "lacks")
load("//hiptest/common:suite.bzl", "hip_suite")
hip_scenarios(name = "part", srcs = ["part.c"], needs = ["device-count-1"], axes = {"w": [1, 2, 3]},
              lacking = [lacks("cpu", "even width", where = {"w": 2}), lacks("amd", "width of 3", where = {"w": 3})])
hip_scenarios(name = "whole", srcs = ["whole.c"], needs = ["device-count-1"], lacking = [lacks(["amd", "cpu"], "such header")])
hip_families()
hip_suite(name = "suite", families = [":families"])
END
  printf '#include "hiptest/common/hiptest.h"\nHT_SCENARIO(part) { HT_EXPECT(ht_axis_number(t, "w") %% 2, "even"); }\n' >lacking/part.c
  echo '#include <absent.h>' >lacking/whole.c
  succeeds bazel test --config=cpu //lacking:all
  says '2 tests pass and 2 were skipped'
  succeeds bazel run --config=cpu //lacking:suite -- run
  says '^skip +//lacking:part_w2 \(the cpu backend has no even width\)'
  says '^skip +//lacking:whole_default \(the cpu backend has no such header\)'
  says ': 2 checked, 2 skipped'
  rm -r lacking
}

check passing_run_prints_only_its_result
check plain_bazel_passes
check edit_reruns_one_family
check tests_are_copied_and_start_without_bazels_script
check other_runtime_voids_the_cache
check other_driver_or_device_voids_the_cache
check default_backend_follows_the_machine
check default_architectures_are_those_that_the_compiler_knows
check reference_has_current_headers_unless_5_7_is_asked_for
check emulator_chooses_the_build_and_is_an_input
check expectations_are_inputs
check skips_alone_are_not_green
check blocking_launches_are_not_green_unless_excused
check two_checkouts_build_the_same_bytes
check glibc_is_old_unless_the_hosts_is_needed
check changed_rocm_rebuilds_kernels
check changed_cuda_rebuilds_kernels
check missing_sdk_is_named
check bad_family_is_refused
check what_a_backend_lacks_is_skipped_with_its_reason

source "$top/tools/checks/boundaries.sh"
