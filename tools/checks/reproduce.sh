# shellcheck shell=bash disable=SC2154,SC2164  # support.sh sets the variables, and `set -e`.
# `hiptest reproduce`, on the reference with deliberate bugs.

hiptest=$scratch/reproduce/hiptest/bin/hiptest
fill=(//hiptest/memory:memset3d_basic --fault fill_drops_top_bit)

# One fault for each kind of evidence, and for each thing that a program can hold.
programs_fail_with_their_fault_and_pass_without() {
  unpack_bundle reproduce --config=cpu
  bazel run --config=cpu //hiptest/faults/linked:hipcc -- --version
  export -f jq
  top=$top tools/benchmarks/reproducers "$hiptest" bazel-bin/hiptest/faults/linked/hipcc "$scratch/programs" \
    fill_drops_top_bit fill_ignores_slice_height htod_odd_size_loses_byte atoh_ignores_offset symbol_copy_ignores_offset \
    captured_fill_is_dropped executable_wait_keeps_its_event global_capture_is_relaxed value_wait_ignores_mask launch_blocks \
    copy_hides_error block_is_clamped_to_bounds null_stream_has_no_device_id batch_blames_first_copy \
    kernel_belongs_to_newest_library cached_lowered_name_is_empty update_after_launch_is_lost \
    box_download_steps_by_source_pitch device_is_its_own_peer log_is_empty
  (($(wc -l <"$scratch/programs/fill_drops_top_bit/bug.c") < 50))
  [[ $(grep -c 'CHECK(hipMemset3D' "$scratch/programs/fill_ignores_slice_height/"bug.*) == 1 ]]
}

# has FAULT PATTERN
has() { grep -qE -- "$2" "$scratch/programs/$1/"bug.* || die "the program for $1 should match: $2"; }

programs_have_loops_leaks_threads_host_functions_and_files() {
  export -f jq
  top=$top tools/benchmarks/reproducers "$hiptest" bazel-bin/hiptest/faults/linked/hipcc "$scratch/programs" \
    event_table_refuses_past_40000 module_load_leaks_descriptor capture_mode_is_the_latest_threads \
    second_waiter_returns_at_once callback_runs_late batch_escapes_capture log_lines_are_shifted
  has event_table_refuses_past_40000 'for \(size_t i = 0; i < [0-9]{4,};'
  (($(wc -l <"$scratch/programs/event_table_refuses_past_40000/bug.c") < 100))
  has module_load_leaks_descriptor 'kept = gauge\(\)'
  has module_load_leaks_descriptor 'make_file\(file'
  has capture_mode_is_the_latest_threads 'ON_THREAD\(1,'
  has second_waiter_returns_at_once 'std::thread waiter'
  has callback_runs_late 'hipStreamAddCallback\(.*LASTING'
  has batch_escapes_capture 'refused, as it may be'
  has log_lines_are_shifted 'is_wrong &= fits'
}

# The linked faults reach no kernel, so the program is changed to make the same mistake by itself.
device_function_gets_a_program_with_one_input() {
  local hipcc=$top/bazel-bin/hiptest/faults/linked/hipcc
  mkdir "$scratch/device"
  cd "$scratch/device"
  "$hiptest" reproduce //hiptest/devicelib:convert_float_to_half_rz --fault half_toward_zero_rounds_to_nearest --out bug.c
  (($(wc -l <bug.hip) < 50))
  "$hipcc" bug.hip -o bug
  ./bug
  sed -i 's/= __float2half_rz(/= __float2half_rn(/' bug.hip
  "$hipcc" bug.hip -o bug
  status_is 1 ./bug
  says 'the result has the bits 0x[0-9a-f]+, and 0x[0-9a-f]+ are due'
}

# Each takes its kernel from a source of another shape.
kernels_are_cut_out_whole() {
  local pair
  mkdir "$scratch/kernels"
  cd "$scratch/kernels"
  for pair in 'atomics:atomic_edges_add_ulong_device add_loses_carry' \
    'language:small_limits_e4m3_beyond_single fp8_always_saturates' \
    'language:complex_math_mul complex_product_conjugates' \
    'devicelib:half_nan_ne ordered_not_equal_is_unordered'; do
    "$hiptest" reproduce "//hiptest/${pair% *}" --fault "${pair#* }" --out bug.hip
    "$top/bazel-bin/hiptest/faults/linked/hipcc" bug.hip -o bug
    ./bug
  done
}

# status_is STATUS COMMAND...
status_is() {
  local status=0
  output=$("${@:2}" 2>&1) || status=$?
  echo "$output"
  ((status == $1)) || die "the status is $status, and should be $1"
}

reproduce_says_why_it_writes_nothing() {
  mkdir "$scratch/nothing"
  cd "$scratch/nothing"
  status_is 4 "$hiptest" reproduce //hiptest/memory:memset3d_basic --out bug.c
  says 'passed, so there is nothing to reproduce'
  status_is 1 "$hiptest" reproduce //hiptest/device:reset_refuses_default --fault absent_device_is_reset --out bug.c
  says 'it went wrong outside its own calls'
  status_is 2 "$hiptest" reproduce //hiptest/memory/fill:all --out bug.c
  says 'takes one target'
  status_is 2 "$hiptest" reproduce "${fill[@]}"
  says 'needs --out'
  status_is 2 "$hiptest" reproduce "${fill[@]}" --out .
  says 'is a folder'
  [[ -z $(ls -A) ]]
  echo mine >bug.hip
  status_is 2 "$hiptest" reproduce //hiptest/memory:launch_returns_at_once --fault launch_blocks --out bug.c
  [[ $(cat bug.hip) == mine ]]
}

odd_file_name_stays_a_name() {
  local name="-a \$(b) 'c'.txt"
  mkdir "$scratch/odd"
  cd "$scratch/odd"
  "$hiptest" reproduce "${fill[@]}" "--out=$name"
  # shellcheck disable=SC2317  # The build line calls it.
  hipcc() { "$top/bazel-bin/hiptest/faults/linked/hipcc" "$@"; }
  eval "$(sed -n '1s|^// Build: ||p' "./$name")"
  ./bug
}

# The preloaded hipMemset3D aborts or hangs.
crash_and_hang_keep_their_last_calls_and_get_a_program() {
  local target=//hiptest/memory:memset3d_basic
  mkdir "$scratch/dying"
  cd "$scratch/dying"
  cc -shared -fPIC -o crash.so -x c - <<<'void abort(void); int hipMemset3D(void) { abort(); }'
  cc -shared -fPIC -o hang.so -x c - <<<'int pause(void); int hipMemset3D(void) { for (;;) pause(); }'
  LD_PRELOAD=$PWD/hang.so fails "$hiptest" run $target --timeout 2
  says 'hipMemset3D\(dst=\{buffer1.* did not return'
  LD_PRELOAD=$PWD/crash.so fails "$hiptest" run $target
  says 'hipMemset3D\(dst=\{buffer1.* did not return'
  LD_PRELOAD=$PWD/crash.so "$hiptest" reproduce $target --out bug.c
  "$top/bazel-bin/hiptest/faults/linked/hipcc" bug.c -o bug
  ./bug
  LD_PRELOAD=$PWD/crash.so status_is 1 ./bug
  says 'it crashed'

  # AMD's emulator has a handler of its own.
  cc -shared -fPIC -o librocjitsu.so -x c - <<<'#include <signal.h>
    static void again(int number) { signal(number, SIG_DFL), raise(number); }
    __attribute__((constructor)) static void install(void) { signal(SIGABRT, again); }'
  LD_PRELOAD=$PWD/librocjitsu.so:$PWD/crash.so fails "$hiptest" run $target
  says 'hipMemset3D\(dst=\{buffer1.* did not return'
}

check programs_fail_with_their_fault_and_pass_without
check programs_have_loops_leaks_threads_host_functions_and_files
check device_function_gets_a_program_with_one_input
check kernels_are_cut_out_whole
check reproduce_says_why_it_writes_nothing
check odd_file_name_stays_a_name
check crash_and_hang_keep_their_last_calls_and_get_a_program
