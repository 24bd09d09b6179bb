"""What a step can do. `language/verbs.py` says what each takes, and how it is told."""

from enum import IntEnum


class Verb(IntEnum):
    """In families, each of which has one kernel.

    Those before `GATE` are continuous: innate, or lasting from when they resolve. The others
    start at `GATE` (the flow of an ability), `ATTACK_DAMAGE` (creatures), `REVIVE` (the board),
    `REVEAL` (gear), `NEGATE` (the burst), `RECALL` (cards) and `DRAW` (decks).
    """

    GET = 0
    LOSE = 1
    LOSE_ABILITIES = 2
    GRANT = 3
    WATCH = 4
    RETYPE = 5
    UNTRIBE = 6
    WASH = 7
    MUSTER = 8
    FLAG = 9
    BAR = 10
    DEALS = 11
    TAKES = 12
    DEALS_EXACTLY = 13
    TAKES_EXACTLY = 14
    PAYS = 15
    FORBID = 16
    WARD = 17
    SHROUD = 18
    RIDER = 19
    TINT = 20
    DEFEND = 21
    ONCE = 22
    GATE = 23
    REPEAT = 24
    AGAIN = 25
    JUMP = 26
    STOP = 27
    NOTHING = 28
    DISCOUNT = 29
    HOLD = 30
    MARK = 31
    NOTE = 32
    PICK = 33
    COIN = 34
    QUEUE = 35
    ATTACK_DAMAGE = 36
    DAMAGE = 37
    PROCEED = 38
    HEAL = 39
    SET = 40
    ANY_ELEMENT = 41
    COUNTERS = 42
    SPEND = 43
    SPEND_ANY = 44
    TOKENS = 45
    INFECT = 46
    UNINFECT = 47
    HIVE = 48
    END_HIVE = 49
    DESTROY = 50
    SACRIFICE = 51
    REVIVE = 52
    RELOCATE = 53
    SWAP = 54
    SEND = 55
    READY = 56
    REVEAL = 57
    CONCEAL = 58
    EQUIP = 59
    TRADE = 60
    NEGATE = 61
    REDIRECT = 62
    COPY = 63
    SET_DAMAGE = 64
    BOOST = 65
    DOUBLE = 66
    CAP = 67
    COLOUR = 68
    FIRST = 69
    SILENCE = 70
    STEADY = 71
    RECALL = 72
    DISCARD = 73
    BANISH = 74
    BURY = 75
    EXPOSE = 76
    PLAY = 77
    DRAW = 78
    SCRY = 79
    ARRANGE = 80
    SINK = 81
    SHUFFLE = 82
    RECYCLE = 83
    EXCHANGE = 84
    NEW_LOCATION = 85
    DISMISS = 86
