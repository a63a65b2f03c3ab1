# Turns what `readelf --debug-dump=info` prints for described.c into the tables of types.h. The
# layouts and the enumerators are thus those of the SDK in use, and no list repeats them.
function number(text,    i, value) {
  if (text !~ /^0x/) return text + 0
  for (i = 3; i <= length(text); i++) value = value * 16 + index("0123456789abcdef", substr(text, i, 1)) - 1
  return value + 0
}

function quoted(text) { return text == "" ? "NULL" : "\"" text "\"" }
function target_of(die) { return index_of[target[die]] + 0 }

function kind_of(die) {
  if (tag[die] != "base_type") return KINDS[tag[die]]
  if (name[die] == "char") return "CHARACTER"
  return name[die] ~ /float|double/ ? "REAL" : name[die] ~ /unsigned|_Bool/ ? "UNSIGNED" : "SIGNED"
}

BEGIN {
  split("base_type BASE typedef ALIAS volatile_type ALIAS restrict_type ALIAS const_type CONST " \
        "pointer_type POINTER subroutine_type FUNCTION enumeration_type ENUM array_type ARRAY " \
        "structure_type STRUCT union_type UNION", pairs, " ")
  for (i = 1; i in pairs; i += 2) KINDS[pairs[i]] = pairs[i + 1]
}

/^ *<[0-9]+><[0-9a-f]+>:/ {
  split($1, place, /[<>]/)
  depth = place[2]
  die = open[depth] = "<0x" place[4] ">"
  tag[die] = $NF
  gsub(/^\(DW_TAG_|\)$/, "", tag[die])
  parent = open[depth - 1]
  if (tag[die] in KINDS) types[index_of[die] = ++type_count] = die
  if (tag[die] == "member" || tag[die] == "enumerator") children[parent, ++child_count[parent]] = die
  next
}

{ sub(/:$/, "", $2) }
$2 == "DW_AT_name" { name[die] = $0; sub(/.*: /, "", name[die]) }
$2 == "DW_AT_type" { target[die] = $NF }
$2 == "DW_AT_byte_size" { size[die] = number($NF) }
$2 == "DW_AT_bit_size" { is_bit_field[die] = 1 }
$2 == "DW_AT_data_member_location" || $2 == "DW_AT_const_value" { value[die] = $NF }
$2 == "DW_AT_upper_bound" || $2 == "DW_AT_count" {
  length_of[parent] = (parent in length_of ? length_of[parent] : 1) * (number($NF) + ($2 != "DW_AT_count"))
}

END {
  if (!type_count) {
    print "readelf showed no type, so the table of types cannot be made" >"/dev/stderr"
    exit 1
  }
  print "#include \"hiptest/common/journal/types.h\"\n\nconst ht_member HT_MEMBERS[] = {"
  for (i = 1; i <= type_count; i++) {
    die = types[i]
    first[die] = member_count + 0
    for (k = 1; k <= child_count[die]; k++) {
      child = children[die, k]
      if (is_bit_field[child]) continue
      printf "{%s, %d, (int)%sLL},\n", quoted(name[child]), target_of(child), child in value ? value[child] : 0
      member_count++
    }
    if (tag[die] != "array_type") length_of[die] = member_count - first[die]
  }
  print "};\n\nconst ht_type HT_TYPES[] = {\n{\"void\", HT_TYPE_VOID, 0, 0, 0, 0},"
  for (i = 1; i <= type_count; i++) {
    die = types[i]
    printf "{%s, HT_TYPE_%s, %d, %d, %d, %d},\n", quoted(name[die]), kind_of(die), target_of(die), size[die], first[die], length_of[die]
  }
  print "};\n\nconst unsigned short HT_ARGUMENT_TYPES[] = {"
  for (i = 1; i <= type_count; i++) {
    if (name[types[i]] == "ht_plain_types") plain = i
    if (name[types[i]] ~ /^ht_arguments_/) printf "[HT_FUNCTION_%s] = %d,\n", substr(name[types[i]], length("ht_arguments_") + 1), i
  }
  printf "};\n\nconst unsigned short HT_PLAIN_TYPES = %d;\n", plain
  printf "_Static_assert(%d < HT_MAX_TYPES, \"raise HT_MAX_TYPES\");\n", type_count
  printf "const unsigned short HT_TYPE_COUNT = %d;\n", type_count + 1
}
