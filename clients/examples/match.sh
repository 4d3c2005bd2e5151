#!/bin/sh
# Has the computer play a whole match of any ruleset over JSON, and tells it.
#
#   clients/examples/match.sh [URL] [RULESET] [SEED]
set -eu
url=${1:-http://127.0.0.1:8080}

# post VERB BODY
post() {
  reply=$(curl -sS --fail-with-body "${url%/}/v1/matches:$1" -d "$2" \
    --noproxy "localhost,127.0.0.1,::1,${no_proxy:-${NO_PROXY:-}}" \
    -H 'content-type: application/json' \
    ${RONDA_API_KEY:+-H "authorization: Bearer $RONDA_API_KEY"}) || {
    printf '%s\n' "$reply" >&2
    exit 1
  }
}

# Prints a Python expression of the last reply, r, or of its updates, us.
show() {
  printf '%s' "$reply" | python3 -S -c 'import json, sys; r = json.load(sys.stdin)
us = [step["update"] for step in r["steps"]] if "steps" in r else [r]
print('"$1"')'
}

tell() {
  show '*(line["text"] for u in us for line in u["public"]["lines"] if not line.get("repeats")), sep="\n"'
}

post start '{"ruleset": "'"${2:-ronda-classic}"'", "seed": "'"${3:-}"'", "narrate": {}}'
show '"Commitment:", r["public"]["seedCommitment"]'
tell
post advance "$(show 'json.dumps({"state": r["state"], "narrate": {},
  "control": {"bots": [{"seat": one["seat"]} for one in r["seats"]]}})')"
while tell && [ "$(show '"wakeAt" in r')" = True ]; do
  # No one is watching, so the time jumps ahead.
  post advance "$(show 'json.dumps({"state": r["state"], "now": r["wakeAt"], "narrate": {}})')"
done
show '"Seed:", us[-1]["public"]["result"]["seed"]'
