"""JSON as phones and PHP really write it, which every reader must take in the same way.

Each list gives what was sent and what it means, or None where it is `MALFORMED_REQUEST`.
"""

OPTIONS = [
    ({"target": "21"}, {"target": "21"}),
    ({"target": 21}, {"target": "21"}),
    ({"target": 21.0}, {"target": "21"}),
    ({"last-card-missa": True}, {"last-card-missa": "true"}),
    ({"last-card-missa": False, "target": None}, {"last-card-missa": "false"}),
    ([], {}),
    ({"target": [21]}, None),
    ({"target": {"points": 21}}, None),
    (["target"], None),
    ("target=21", None),
]
"""Options of `ronda-classic`."""

_CLAIM = {"claim": {"cards": ["1-swords"], "rank": "6"}}
_SIGNAL = {"signal": {"gesture": 2}}

MOVES = [
    ("kdoub", {"claim": {"cards": ["1-swords"], "rank": 6}}, _CLAIM),
    ("kdoub", {"claim": {"cards": ["1-swords"], "rank": 6.0}}, _CLAIM),
    ("kdoub", {"claim": {"cards": "1-swords", "rank": "6"}}, None),
    ("kdoub", {"claim": {"cards": [None], "rank": "6"}}, None),
    ("kdoub", {"claim": {"cards": ["1-swords"], "rank": [6]}}, None),
    ("kent", {"signal": {"gesture": 2.0}}, _SIGNAL),
    ("kent", {"signal": {"gesture": "2"}}, _SIGNAL),
    ("kent", {"signal": {"gesture": 2, "leg": None}, "resign": None}, _SIGNAL),
    ("kent", {"pass_table": []}, {"passTable": {}}),
    ("kent", {"pass_table": {}, "passTable": {}}, None),
    *(
        ("kent", {"signal": {"gesture": wrong}}, None)
        for wrong in (2.5, True, "two", "2.0", " 2", "+2", "1e1", "", 2**40, [2], {})
    ),
    ("battle", {"flip": []}, {"flip": {}}),
    ("battle", {"flip": [1]}, None),
    ("battle", {"flip": True}, None),
    ("battle", {"flpi": {}}, None),
    ("battle", {"flip": {"card": None}}, None),
    ("battle", {"flip": {}, "resign": {}}, None),
    ("battle", "flip", None),
    ("ronda-classic", {"play": {"card": 7}}, None),
]
"""With a ruleset first. Each meaning is legal for seat 0 of a match started with the seed `tea`."""
