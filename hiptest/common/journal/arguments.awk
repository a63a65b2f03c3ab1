# Reads the signatures of the listed functions. For each, it writes a structure that holds one
# call's arguments, and a macro that passes them on from such a structure.
/^#define HT_PARAMETERS_/ {
  name = substr($2, length("HT_PARAMETERS_") + 1)
  members = substr($0, index($0, "(") + 1)
  sub(/\)$/, ";", members)
  gsub(/,/, ";", members)
  print "struct ht_arguments_" name " { " (members == "void;" ? "char none;" : members) " };"
}
/^#define HT_ARGUMENTS_/ {
  names = substr($0, index($0, "(") + 1)
  sub(/\)$/, "", names)
  print "#define HT_PACKED_" name " {" (names == "" ? "0" : names) "}"
  gsub(/[a-z_0-9]+/, "(PACK)->&", names)
  print "#define HT_UNPACKED_" name "(PACK) (" names ")"
}
