// The released path of the header below.
#include "hiptest/faults/kit/mutant.h"
