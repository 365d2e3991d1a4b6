"""Whether a sample could have happened, judged with each game's rules written out again here.

It shares nothing with the sampler or the engines. From a sample's cards and a seat's events it
works out what each player held at each move, going back from the end.
"""

from collections import Counter

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
SAME_COLOUR = {"C": "S", "S": "C", "D": "H", "H": "D"}


def rank(card):
    return card[:-1]


def could_happen(name, view, sample):
    zones, seats = sample.position()["zones"], range(view.game.players)
    hands = [zones[f"hand.{seat}"] for seat in seats]
    return JUDGES[name](view, hands, zones)


# Tricks


def _plays(view, hands):
    """Each card that was played, with the hand that it came from and the trick so far."""
    held, plays, trick = [set(hand) for hand in hands], [], []
    for event in view.history:
        if event.kind == "move" and event.target == "trick":
            plays.append((int(event.source[-1]), event.cards[0], trick))
            trick = [*trick, event.cards[0]]
        elif event.kind == "move" and event.source == "trick":
            trick = []
    found = []
    for seat, card, before in reversed(plays):
        held[seat].add(card)
        found.append((card, set(held[seat]), before))
    return found[::-1], held


def _follows_suit(plays, suit_of):
    return all(
        not trick
        or suit_of(card) == suit_of(trick[0])
        or suit_of(trick[0]) not in map(suit_of, hand)
        for card, hand, trick in plays
    )


def _oh_hell(view, hands, zones):
    return _follows_suit(_plays(view, hands)[0], lambda card: card[-1])


def _euchre(view, hands, zones):
    trump = (view.vars["trump"] or "?")[0].upper()
    plays, dealt = _plays(view, hands)
    for event in view.history:
        is_taken = event.kind == "move" and event.source == "upcard" and event.target != "stock"
        if is_taken and event.cards[0] not in dealt[int(event.target[-1])]:
            return False
    left_bower = "J" + SAME_COLOUR.get(trump, "?")
    return _follows_suit(plays, lambda card: trump if card == left_bower else card[-1])


def _hearts(view, hands, zones):
    def costs(card):
        return card[-1] == "H" or card == "QS"

    plays, dealt = _plays(view, hands)
    for event in view.history:
        is_passed = event.kind == "move" and event.source == f"passed.{view.seat}"
        if is_passed and not set(event.cards) <= dealt[int(event.target[-1])]:
            return False
    if view.phase == "play" and not plays and "2C" not in hands[view.player]:
        return False
    for number, (card, hand, trick) in enumerate(plays):
        is_broken = any(costs(earlier) for earlier, _, _ in plays[:number])
        if number < len(hands) and costs(card) and not all(map(costs, hand)):
            return False
        if not trick and card[-1] == "H" and not is_broken and any(c[-1] != "H" for c in hand):
            return False
    return _follows_suit(plays, lambda card: card[-1])


# Games in which cards are drawn unseen


def _has_a_past(timeline, hand):
    """Whether the unseen draws can be filled in so that every test passes.

    `timeline` has ("in", card or None), ("out", card) and ("test", function of the hand). Going
    back in time, any card of the hand may be the one that an unseen draw brought.
    """
    possible = {frozenset(hand)}
    for index in reversed(range(len(timeline))):
        kind, what = timeline[index]
        if kind == "test":
            possible = {held for held in possible if what(held)}
        elif kind == "out":
            possible = {held | {what} for held in possible if what not in held}
        elif what:
            possible = {held - {what} for held in possible if what in held}
        else:
            seen = {card for way, card in timeline[:index] if way != "test"}
            possible = {held - {card} for held in possible for card in held - seen}
    return bool(possible)


def _timelines(view, test_at):
    """Each seat's timeline. `test_at(index, timelines)` adds the tests before an event."""
    timelines = [[] for _ in range(view.game.players)]
    for index, event in enumerate(view.history):
        test_at(index, timelines)
        if event.kind == "move":
            for zone, way in ((event.source, "out"), (event.target, "in")):
                if zone.startswith("hand."):
                    timelines[int(zone[-1])] += [(way, card) for card in event.cards]
    test_at(None, timelines)
    return timelines


def _go_fish(view, hands, zones):
    """Ranks do not bear on each other but through the draws, so it matches draws to cards."""
    history, seats = view.history, range(len(hands))
    return all(_fished(history, seat, hands[seat]) for seat in seats if seat != view.seat)


def _fished(history, seat, hand):
    # For each rank, the stretches between the times at which the seat was seen to have none.
    # A card can only have come in its own stretch, and one must have come before the first ask.
    mine, draws, windows = f"hand.{seat}", [], []
    since, asked_at, came = Counter(), {}, Counter()
    known, wanted, last_draw, time = set(), None, 0, 0

    def close(of_rank, cards, time, completed=None):
        unseen = [card for card in cards if card not in known]
        deadlines = [time] * len(unseen)
        if of_rank in asked_at:
            if not unseen:
                return False
            deadlines[0] = asked_at.pop(of_rank)
        windows.extend((of_rank, since[of_rank], deadline) for deadline in deadlines)
        if completed is not None:
            if not unseen:
                return False
            # A book goes down at once, so the draw just before it was one of its cards.
            windows[-1] = of_rank, completed, deadlines[-1]
        known.difference_update(cards)
        since[of_rank], came[of_rank] = time, 0
        return True

    for time, event in enumerate(history, 1):
        if event.kind == "action":
            asked, wanted = int(event.arguments[0]), event.arguments[1]
            if event.player == seat and not came[wanted]:
                asked_at.setdefault(wanted, time)
            gave = next(e for e in history[time + 1 :] if e.kind in ("show", "say")).kind == "show"
            if asked == seat and not gave and not close(wanted, [], time):
                return False
        elif event.kind == "move" and event.source == mine:
            completed = last_draw if event.target.startswith("books") else None
            if not close(rank(event.cards[0]), event.cards, time, completed):
                return False
        elif event.kind == "move" and event.target == mine:
            # Only the draw that follows a miss would have been shown for being of the rank.
            fished = history[time - 2].kind == "say"
            draws += [(time, wanted if fished else None) for card in event.cards if card is None]
            last_draw = None if event.cards[0] else time
            known.update(filter(None, event.cards))
            came.update(rank(card) for card in event.cards if card)
    if not known <= set(hand) or 4 in Counter(map(rank, hand)).values():
        return False
    for each in RANKS:
        if not close(each, [card for card in hand if rank(card) == each], time + 1):
            return False
    draws += [(0, None)] * (len(windows) - len(draws))
    fits = [
        [n for n, (at, barred) in enumerate(draws) if start <= at < end and barred != of_rank]
        for of_rank, start, end in windows
    ]
    return len(draws) == len(windows) and _can_match(fits)


def _can_match(fits):
    owner = {}

    def place(card, tried):
        for draw in fits[card]:
            if draw not in tried:
                tried.add(draw)
                if draw not in owner or place(owner[draw], tried):
                    owner[draw] = card
                    return True
        return False

    return all(place(card, set()) for card in range(len(fits)))


def _shiesta_allows(of_rank, hand, pile, opened):
    order = RANKS.index
    leads = [rank(card) for card in hand if rank(card) not in ("2", "3", "7", "10")]
    if not opened and leads:
        return of_rank == min(leads, key=order)
    if not pile:
        return of_rank in leads or not leads
    top = order(rank(pile[-1]))
    if of_rank in ("2", "3", "10"):
        return True
    if of_rank == "7":
        return top <= order("7")
    return order(of_rank) <= top if top == order("7") else order(of_rank) > top


def _shiesta(view, hands, zones):
    history, pile, opened = view.history, [], False

    def test_at(index, timelines):
        nonlocal pile, opened
        event = history[index] if index is not None else None
        if event and event.kind == "move":
            pile = [*pile, *event.cards] if event.target == "pile" else pile
            pile = [card for card in pile if event.source != "pile" or card not in event.cards]
        if not event or event.kind != "action" or event.action not in ("play", "pick_up"):
            return
        laid, then = next(e for e in history[index:] if e.kind == "move").cards, (pile, opened)

        def test(hand):
            if event.action == "pick_up":
                return not any(_shiesta_allows(rank(card), hand, *then) for card in hand)
            alike = sorted(card for card in hand if rank(card) == rank(laid[0]))
            is_lowest = alike[: len(laid)] == sorted(laid)
            return not hand or (is_lowest and _shiesta_allows(rank(laid[0]), hand, *then))

        timelines[event.player].append(("test", test))
        opened = True

    return all(map(_has_a_past, _timelines(view, test_at), hands))


JUDGES = {
    "hearts": _hearts,
    "euchre": _euchre,
    "oh-hell": _oh_hell,
    "go-fish": _go_fish,
    "shiesta": _shiesta,
}
