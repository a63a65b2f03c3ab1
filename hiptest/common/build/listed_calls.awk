# Reads `nm --print-file-name`. A listed function has been renamed to its route by now, so any name of
# the runtime's that is still undefined is a call past the list.
{
  object = $1
  sub(/:[0-9a-f]*$/, "", object)
  symbol = $3
  sub(/\(.*/, "", symbol)
}
$2 !~ /^[Uw]$/ { defined[symbol]; next }

# The compiler's stub for each kernel calls these, and so does the reference's kernel language.
symbol ~ /^((hip|cuda)LaunchKernel|hipReference.*)$/ { next }
symbol ~ /^(hip|hiprtc|cu|cuda|nvrtc)[A-Z]/ { caller[symbol] = object }

END {
  for (symbol in caller) {
    if (symbol in defined) continue
    print caller[symbol] " calls " symbol " past the list of functions."
    status = 1
  }
  if (status) {
    print "Add the HIP function to a list in hiptest/common/api. If it is there, include"
    print "hiptest/common/core.h before the call, which a .hip file does not do by itself."
  }
  exit status
}
