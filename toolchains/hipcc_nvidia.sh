#!/usr/bin/env bash
# Runs hipcc on CUDA. Bazel speaks gcc's flags, and hipcc hands them to nvcc as they are.
# The repository rule fills in the paths.
set -euo pipefail
export HIP_PLATFORM=nvidia HIP_PATH='%{hip}' CUDA_PATH='%{cuda}' PATH=/usr/bin:/bin

if [[ $# == 1 && $1 == @* ]]; then
  mapfile -t lines <"${1#@}"
  set -- "${lines[@]}"
fi

arguments=() seed_option='%{seed_option}'
for argument; do
  case $argument in
    --offload-arch=sm_*)
      # The PTX lets a newer GPU run the kernels too.
      number=${argument#*=sm_}
      arguments+=("-gencode=arch=compute_$number,code="{sm,compute}"_$number")
      ;;
    *.cu)
      # nvcc would name symbols after its process id and the real path of the source.
      arguments+=(--objdir-as-tempdir ${seed_option:+"$seed_option=$argument"})
      arguments+=("-Xcudafe=--orig_src_path_name=$argument" "-Xcicc=--orig_src_path_name,$argument" "$argument")
      ;;
    -iquote) arguments+=(-I) ;;
    -Werror) arguments+=(-Werror=all-warnings -Xcompiler=-Werror) ;;
    -f* | -W* | -m* | -nostdinc | -isystem/*) arguments+=("-Xcompiler=$argument") ;;
    *) arguments+=("$argument") ;;
  esac
done
exec "$HIP_PATH/bin/hipcc" "${arguments[@]}"
