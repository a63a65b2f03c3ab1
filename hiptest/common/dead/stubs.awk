# Reads the names that headers #define, and writes a C function for each that matches `dropped`.
# HIP on CUDA is inline functions, so there it is CUDA's that have to do nothing: the runtime's,
# which are named like HIP's, and the driver's. A stub ignores its arguments, and 0 is success to all.
function stub(name) {
  printf "int %s(void);\nint %s(void) { return 0; }\n", name, name
}

$1 == "#define" && $2 ~ /^(hip|cu)[A-Z][A-Za-z0-9_]*$/ && $2 ~ dropped {
  stub($2)
  if (sub(/^hip/, "cuda", $2)) stub($2)
  if ($2 == "cudaLaunchKernel") stub("__" $2)  # What nvcc makes of <<<...>>>.
}
