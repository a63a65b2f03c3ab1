# Writes the guide that hiptest/runner/suite/guide.h describes. It reads the list of families, the
# record of calls, and then `nm --print-file-name` of the families' libraries. A line of the list has
# a kind, a family's label, a file's path and its path in the workspace, with tabs between them.
BEGIN { FS = OFS = "\t" }

# The unbroken comment above a scenario is its promise, and then its source.
function read_scenarios(path,    line, number, comment, name) {
  was_read[path]
  while ((getline line <path) > 0) {
    number++
    if (line ~ /^\/\//) {
      sub(/^\/\/+[ \t]*/, "", line)
      sub(/[ \t\r]+$/, "", line)
      gsub(/\t/, " ", line)
      if (line != "") comment = comment (comment == "" ? "" : " ") line
      continue
    }
    if (line ~ /^HT_(NEWCOMER_)?SCENARIO\(/) {
      name = line
      gsub(/^[^(]*\( *| *\).*/, "", name)
      if (!sub(/(^| )Source: /, "\t", comment)) comment = comment "\t"
      scenarios[path, name] = number OFS comment
    }
    comment = ""
  }
  close(path)
}

function without_repository(label) {
  return substr(label, index(label, "//"))
}

FILENAME == ARGV[1] {
  name = $2
  sub(/.*:/, "", name)
  if ($1 == "recorded") recorded[without_repository($2)] = $2
  if ($1 == "library") libraries[++library_count] = $3
  if ($1 == "library") labels[$3] = $2
  if ($1 != "source") next
  if (!($3 in was_read)) read_scenarios($3)
  if (($3, name) in scenarios) print "promise", $2, $4 ":" scenarios[$3, name]
  next
}

FILENAME == ARGV[2] {
  if ($2 in recorded) print "calls", recorded[$2], $3, $4
  next
}

# A listed function has been renamed to its route. Other workspaces may also call past the list.
{
  symbol = path = $0
  sub(/: .*/, "", path)
  gsub(/.* (ht_call_)?|@.*/, "", symbol)
  if (symbol !~ /^hip(rtc)?[A-Z]/ || symbol ~ /^hipReference/ || (path, symbol) in is_linked) next
  is_linked[path, symbol]
  links[path] = links[path] "," symbol
}

END {
  for (i = 1; i <= library_count; i++) print "links", labels[libraries[i]], substr(links[libraries[i]], 2)
}
