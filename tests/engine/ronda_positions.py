"""Ronda positions, written as ranks or reached by play, for the tests of its bots and hints."""

import random

import ronda_engine as engine
from ronda_engine.core.cards import SPANISH, names
from tests.conformance.random_play import any_options
from tests.support.matches import Box, pick


def position(
    hands, table="", *, name="ronda-classic", options=None, stock=None, gone="", scores=()
):
    """Cards that no hand, table or stock needs lie in seat 0's pile, seen by all."""
    box = Box(SPANISH)
    held = [engine.Holding(names(box.take(hand))) for hand in hands]
    lying, pile = box.take(table), box.take(gone)
    random.Random(0).shuffle(box.left)
    if stock is None:
        stock = 16 if name == "ronda-morocco-play" else 12
    waiting = box.any(stock)
    sides = engine.scores(engine.start(name, seed="tea", seat_count=len(hands), options=options)[0])
    piles = [engine.Holding(names(pile + box.any()))] + [engine.Holding()] * (len(sides) - 1)
    setup = engine.Setup(
        scores=scores, position=engine.Position(held, piles, names(lying), names(waiting))
    )
    return engine.start(name, seed="tea", seat_count=len(hands), options=options, setup=setup).match


def after(match, *words):
    """Makes each move for the seat on turn: a rank, or the word "declare"."""
    for word in words:
        seat = match.state.turn
        hand = names(match.state.hands[seat])
        move = engine.Declare() if word == "declare" else engine.Play(*pick(hand, word))
        match = engine.play(match, seat, move).match
    return match


def turns(name, seats, matches, moves=80):
    """Matches under random rules, mostly played greedily so that chains occur."""
    luck = random.Random(f"{name} {seats}")
    for number in range(matches):
        options = any_options(engine.RULESETS[name], seats, luck)
        if name != "ronda-family":
            options |= {"target": 1000, "rounds": 0}
        match = engine.start(name, seed=str(number), seat_count=seats, options=options).match
        while match.revision < moves and (awaited := engine.awaiting(match)):
            move = luck.choice(engine.legal_moves(match, awaited[0]))
            if luck.random() < 0.8:
                move = engine.suggest(match, awaited[0])
            yield match, awaited[0], move
            match = engine.play(match, awaited[0], move).match
