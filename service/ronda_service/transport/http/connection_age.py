"""Tells when a connection has served long enough, so that new replicas get traffic."""

_MOST_PEERS = 20_000


class Ages:
    """Closing is not reported, so a peer is forgotten once it has been silent for two spells."""

    def __init__(self, max_age: float, idle_timeout: float) -> None:
        self._max_age = max_age
        self._spell = idle_timeout
        self._spell_began = 0.0
        self._first_seen: dict[str, float] = {}
        self._last_spell: dict[str, float] = {}

    def is_old(self, peer: str, now: float) -> bool:
        if now - self._spell_began > self._spell or len(self._first_seen) >= _MOST_PEERS:
            self._last_spell, self._first_seen, self._spell_began = self._first_seen, {}, now
        since = self._first_seen.setdefault(peer, self._last_spell.pop(peer, now))
        if now - since < self._max_age:
            return False
        del self._first_seen[peer]
        return True
