// Refusals and failures in a player's words.

const EXPLANATIONS = {
  NETWORK: "The server cannot be reached.",
  TIMEOUT: "The server is not answering.",
  BAD_REPLY: "Something other than the referee answered.",
  OVERLOADED: "The server is busy.",
  SHUTTING_DOWN: "The server is restarting.",
  NOT_YOUR_TURN: "It is not your turn.",
  CARD_NOT_ON_TABLE: "Too slow: that card has left the table.",
  STALE_MOVE: "Too slow: the table changed first.",
  STALE_REVISION: "The match moved on before your move arrived.",
  MATCH_OVER: "The match is already over.",
  STATE_KEY_UNKNOWN: "This match cannot go on: the server no longer has the key that sealed it.",
  STATE_INVALID: "This match cannot go on: its saved state is damaged.",
};

export function explain(error) {
  const known = EXPLANATIONS[error.reason];
  if (known) return known;
  const detail = error.detail ?? error.message;
  if (error.reason === "INTERNAL") return `The server failed (request ${error.requestId}).`;
  return error.reason ? `Refused: ${detail}` : `Something went wrong: ${detail}`;
}
