# shellcheck shell=bash
# Picks faults for the benchmarks that judge a red run. CATALOGUE is what `hiptest faults --list --json` prints.

# shuffle_by SALT: sorts lines by a hash of each, which is the same on every machine.
shuffle_by() {
  awk -v salt="$1" 'BEGIN { for (i = 32; i < 127; i++) code[sprintf("%c", i)] = i } {
    text = salt $0 salt; hash = 1
    for (i = 1; i <= length(text); i++) hash = ((hash + code[substr(text, i, 1)]) * (hash % 8191 + 48271)) % 2147483647
    printf "%010d %s\n", hash, $0
  }' | sort | cut -d' ' -f2-
}

# sample_host_faults CATALOGUE SEED COUNT: the faults that only cost time fail nothing.
sample_host_faults() {
  jq -r 'select(.side == "host" and .name == .main_name and .functions != [] and (.name | startswith("slow_") | not)).name' "$1" |
    shuffle_by "$2 faults" | sed -n "1,$3p"
}

# families_naming HIPTEST CATALOGUE FAULT
families_naming() {
  jq -r --arg name "$3" --slurpfile faults "$2" '[$faults[] | select(.main_name == $name).name] as $names
    | .families[] | select(.catches // [] | any(IN($names[]))).label' "$(dirname "$1")/../share/manifest.json"
}
