#!/bin/sh
# Plays a whole match of Ronda over JSON, always choosing the first legal move.
#
#   clients/examples/match.sh [URL]
set -eu
url=${1:-http://127.0.0.1:8080}

# post VERB BODY
post() {
  reply=$(curl -sS --fail-with-body "${url%/}/v1/matches:$1" -d "$2" \
    -H 'content-type: application/json' \
    ${RONDA_API_KEY:+-H "authorization: Bearer $RONDA_API_KEY"}) || {
    printf '%s\n' "$reply" >&2
    exit 1
  }
}

# Tells what the last reply says, and prints the next request: nothing once the match is over.
next_request() {
  printf '%s' "$reply" | python3 -S -c '
import json, sys
update = json.load(sys.stdin)
public = update["public"]
story = open(3, "w")
if public["revision"] == 0:
    print("Commitment:", public["seedCommitment"], file=story)
if public["awaiting"]:
    seat = public["awaiting"][0]
    move = update["seats"][seat]["legalMoves"][0]
    print("Scores", public["scores"], "and seat", seat, "plays", move["play"]["card"], file=story)
    print(json.dumps({"state": update["state"], "seat": seat, "move": move}))
else:
    print("Side {winners[0]} wins. Seed: {seed}".format(**public["result"]), file=story)
story.close()
'
}

exec 3>&1
post start '{"ruleset": "ronda-classic", "options": {"target": "5"}}'
request=$(next_request)
while [ -n "$request" ]; do
  post applyMove "$request"
  request=$(next_request)
done
