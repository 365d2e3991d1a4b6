"""Reading the ranges of amounts that the table sends."""


def moves_of(gestures):
    """Every move that some gestures stand for, once each."""
    found = {}
    for gesture in gestures:
        if not (amount := gesture["amount"]):
            found[gesture["move"]] = None
            continue
        if gesture["move"] in found:
            continue
        words = gesture["move"].split()
        for first, last, step in amount["runs"]:
            for number in range(first, last + 1, step):
                words[amount["index"] + 1] = str(number)
                found[" ".join(words)] = None
    return list(found)
