# Reads unlisted.txt, the list of functions and then HIP's headers. For each function that the headers
# declare in C, it prints these fields with tabs between them:
#   its name
#   the title of its group
#   its marks: `memory`, `listed` if the list has it, and `amd` if HIP on CUDA lacks it
#   the reason why it is not listed, or why its effect cannot be checked
FILENAME ~ /\.txt$/ {
  if (!/^#/ && split($0, fields, "\t") == 2) {
    patterns[++pattern_count] = fields[1]
    excuses[pattern_count] = fields[2]
  }
  next
}

FILENAME ~ /\.def$/ {
  if (/^HT_[A-Z_]*API\(/) {
    split($0, fields, /[(,]/)
    name = fields[2]
    marks[name] = /^HT_AMD_/ ? "listed,amd" : "listed"
  }
  if (!/^\/\// && match($0, /HINT\("[^"]*"/)) reasons[name] = substr($0, RSTART + 6, RLENGTH - 7)
  next
}

FNR == 1 && FILENAME ~ /_pt_api\.h$/ {
  group = ""
  title = "Per-thread Default Stream"
}

/@(defgroup|addtogroup)/ {
  sub(/.*@(defgroup|addtogroup)[ \t]+/, "")
  group = $1
  sub(/^[^ \t]*[ \t]*/, "")
  if ($0 != "") titles[group] = $0
  title = titles[group]
}

# The memory groups lie inside Memory, which goes on after each.
/@}/ && group ~ /^(Memory[DM]|External|StreamO)$/ && ("Memory" in titles) {
  title = titles["Memory"]
}

/^(hipError_t|int|const char ?\*)[ \t]*hip[A-Z][A-Za-z0-9_]*[ \t]*\(/ && previous !~ /^template/ {
  name = $0
  sub(/[ \t]*\(.*/, "", name)
  sub(/.*[ \t*]/, "", name)
  if (!seen[name]++) describe(name)
}

{ previous = $0 }

function describe(name, reason, own, i) {
  own = marks[name]
  reason = reasons[name]
  for (i = 1; i <= pattern_count && own == "" && reason == ""; i++) {
    if (name ~ patterns[i]) reason = excuses[i]
  }
  if (group ~ /^(Memory[DM]?|External|StreamO|PeerToPeer|Virtual)$/ || name ~ /^hipIpc/) {
    own = own (own == "" ? "" : ",") "memory"
  }
  printf "%s\t%s\t%s\t%s\n", name, title, own, reason
}
