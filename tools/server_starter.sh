# shellcheck shell=bash
# Starts the server of warm tests when the first of them asks, outside its sandbox. The test brings
# the program along, so nothing has to be built or installed first. See hiptest/runner/warm/starter.h.

# take_orders FOLDER: its removal tells the servers that were started to go.
take_orders() {
  local socket
  trap '' HUP INT TERM
  while read -r socket; do
    [[ $socket != */* && -L $1/$socket ]] || continue
    "$1/$socket" "$1" "$socket" </dev/null 2>>"$1/../$socket.log" || true
    rm -f "${1:?}/$socket"
  done
  rm -rf "$1"
}

# offer_server SOCKET
# The offer stands until every process that holds the descriptor $server_offer has ended.
offer_server() {
  local folder starter
  folder=$(realpath --no-symlinks -m "$(dirname "$1")")
  mkdir -m 700 "$folder" 2>/dev/null || true
  # 41c0 is a folder of mode 0700. Tests refuse any other too, and say so.
  if [[ $(stat -c %u:%f "$folder" 2>/dev/null) == "$EUID:41c0" ]] &&
    starter=$(mktemp -d "$folder/starter.XXXXXXXX") && mkfifo "$starter/bell"; then
    take_orders "$starter" >/dev/null 2>&1 <"$starter/bell" &
    disown
    exec {server_offer}>"$starter/bell"
  else
    # shellcheck disable=SC2034  # For the caller.
    exec {server_offer}>/dev/null
  fi
}
