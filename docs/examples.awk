# Writes each block of C to a file in `folder`. The compiler's messages then name the page's line.
/^ *```$/ { file = "" }
file { print >file }
/^ *```c$/ {
  file = folder "/example_" ++count ".c"
  printf "#line %d \"%s\"\n", FNR + 1, FILENAME >file
}
END {
  if (!count) print "The pages have no block of C." >"/dev/stderr"
  exit !count
}
