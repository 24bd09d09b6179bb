"""How designers word Lanes' effects, and the language's own words for the same. Order matters."""

import re
from collections.abc import Iterator

from simulator.effects.wordings import (
    OR_LESS,
    OR_MORE,
    QUOTED,
    REST,
    SENTENCE,
    SENTENCES,
    SIDES,
    WORDS,
    Wording,
    refused,
)

_STEP = r"(^|[.;:,(\n]|\bthen\b|\bmay\b)\s*"  # Its start, as a group.
_WORDS = r"([^.;:,()\n]+?)"
_KIND = r"(?:card|creature|champion|land)"
_VERB = (
    r"(?:destroy|sacrifice|move|silence|swap|draw|gain|steal|summon|create|discard|return|recall"
    r"|give|may|you|(?:your )?opponent discards|(?:self|it|they) (?:gets?|gains?))\b"
)
_STAT = r"(attack|gold)"
# A step's start, and words of it that name the cards acted on and no others.
_SUBJECT = rf"{_STEP}((?:(?!\b(?:per|if|when|of|strongest|weakest)\b)[^.;:,()\n])+?)"
_EQUALS = r"(?:is equal to|equals|becomes)"
_OPTIONS = r"(\bchoose one \([^.\n]*?)"
_IN_STEP, _IN_SENTENCE = r"[^.;:,()\n]", r"[^.;\n]"
_DURATION = (
    r"\b(?:until (?:the )?end of (?:the |this )?|for (?:the rest of )?th(?:e|is) |this )round\b"
)
_OPENER = (
    r"(?:when|at|on|in combat|during|before|end of|choose|or|then|otherwise|if you do(?:n['’]t)?)\b"
)
_IS = r"(?:gets?|gains?|has|have|loses?|cannot|is|are)\b"
_FROM = r"\bfrom (?:your |an |each )?opponent\b"
_ROW = r"(in \w+ row)"
# The start of a step that names no cards, or only the one with the effect.
_OWN_STEP = (
    rf"(?:(?:you|may) )*(?:(?:give )?self |{_IS}|[-+−–]\d|indestructible"
    r"|(?:draw|steal|discard|summon|create|return|(?:your )?opponent)\b)"
)
_IF = r"(?<!may )if (?!you do\b|you don['’]t|so\b|not so\b)"

_DURATIONS = (
    Wording(rf"([.;\n])\s*(?=\S)(?!{_OPENER})(?=[^.;:\n]*{_DURATION})", r"\1 until round end: "),
    Wording(rf"{_STEP}{_DURATION},", r"\1"),
    Wording(rf"[^\S\n]*{_DURATION}", ""),
)
_OPPOSING = (
    Wording(
        r"\b((?:an|another|other|each|every|all|any|no|per|target|chosen|strongest|weakest|\d+"
        rf"|number of|{OR_LESS}|{OR_MORE}) )opposing\b",
        r"\1enemy",
    ),
    Wording(rf"\bopposing(?= (?:(?!{_IS})[\w-]+ ){{1,6}}(?:strongest|weakest))", "enemy"),
    Wording(
        rf"\bopposing(?= (?:(?!{_IS})[\w-]+ )?(?:{_KIND}|enemy|token)\b"
        rf"(?! (?:{_KIND}s|tokens|in)\b)"
        r"| \w+(?:['’]s| (?:gets|gains|has|loses|is))\b)",
        "opposite enemy",
    ),
    Wording(rf"\bopposing(?= (?:[\w-]+ )?(?:(?!{_IS})\w+s|get|gain|have|lose|are)\b)", "enemy"),
    refused(r"\bopposing\b", 'write "the opposite enemy" for one card, or "enemy" for them all.'),
    refused(
        rf"\bthe (?:(?:adjacent|enemy|allied|friendly) )*(?:{_KIND}|enemy|ally)"
        rf"(?= {_IS}| in\b|\s*(?:[.;,]|$))(?!{_IN_STEP}*\b(?:strongest|weakest|opposite)\b)",
        'say which card, as in "an enemy", "the opposite enemy", "each enemy" or "it".',
    ),
)
_NOUNS = (
    Wording(rf"\bthis(?: {_KIND})?['’]s {_STAT}", r"self's \1"),
    Wording(rf"\bthis\b(?! (?:row|lane)\b)(?: {_KIND}\b)?", "self"),
    Wording(r"\bdies\b", "is destroyed"),
    Wording(r"\bthey\b", "them"),
    Wording(r"\b(?:with|that has) the (?:highest|most) attack\b", "strongest"),
    Wording(r"\b(?:with|that has) the (?:lowest|least) attack\b", "weakest"),
    *_OPPOSING,
    Wording(r"\bthe\b", ""),
    Wording(r"[^\S\n]{2,}", " "),
    Wording(
        r"\b(?:in|from) (?:your )?opponent['’]s (?:discard pile|discards|graveyard)",
        "enemy discarded",
    ),
    Wording(
        r"\b(?:in|from) your (?:discard pile|discards|graveyard)",
        "discarded",
        ("in your discard pile", "from your discard pile"),
    ),
    Wording(r"\bin (?:your )?opponent['’]s hand", "enemy held"),
    Wording(r"\bin your hand", "held", ("in your hand",)),
)
_TRIGGERS = (
    Wording(
        r"\bwhen (?:(?:self is |it is )?played|you play self|self enters(?: play)?)\b",
        "on play",
        ("when played",),
    ),
    Wording(
        r"\b(?:when (?:self is |it is )?destroyed|on death)\b", "on destroyed", ("when destroyed",)
    ),
    Wording(
        rf"{SENTENCE}(?:at )?end of (?:each )?round\b",
        r"\1at round end",
        ("at the end of the round",),
    ),
    Wording(rf"{SENTENCE}(?:during|before|at start of) combat\b", r"\1in combat"),
    Wording(r"\b(on play|on destroyed|in combat),", r"\1:"),
    Wording(r"\bwhen an ally\b", "when other ally"),
    Wording(r"\bwhen (?:an?|any)\b", "when"),
)
_CONDITIONS = (
    Wording(r"\b(?:while|as long as)\b", "if", ("as long as",)),
    Wording(rf"{_STEP}({_OWN_STEP}{_IN_STEP}*?)\bif {_ROW}", r"\1 \2if self is \3"),
    Wording(rf"\bif {_ROW}(?=,\s*{_OWN_STEP})", r"if self is \1"),
    Wording(
        rf"{_STEP}(?=\w)((?:(?!\b(?:self|if|and)\b){_IN_STEP})+?) ({_IS}{_IN_STEP}*?)"
        rf" if (?:them are )?{_ROW}",
        r"\1 \2 \4 \3",
    ),
    refused(
        rf"\bif {_ROW}",
        'say whose row, as in "while this is in the front row" or "allies in the front row".',
    ),
    Wording(rf"\bif self is {_ROW}", r"if any self \1"),
    Wording(r"\bif you have (?:fewer|less) crystals(?: than (?:your )?opponent)?", "if behind"),
    Wording(r"\bif you have more crystals(?: than (?:your )?opponent)?", "if ahead"),
    Wording(r"\bif (?:you are )?behind\b", "if own crystals < enemy crystals"),
    Wording(r"\bif (?:you are )?ahead\b", "if own crystals > enemy crystals"),
    Wording(r"\bif you control (an?|another|no|\d+ or \w+) ", r"if there is \1 allied "),
    Wording(r"\bif (?:your )?opponent controls (an?|no|\d+ or \w+) ", r"if there is \1 enemy "),
    Wording(r"\bif you have (an?|no|\d+ or \w+) (?=[^.;,]*(?:discarded|held))", r"if there is \1 "),
    Wording(rf"\bif there (?:is|are) (\d+) {OR_MORE} ", r"if \1 <= number of "),
    Wording(rf"\bif there (?:is|are) (\d+) {OR_LESS} ", r"if \1 >= number of "),
    Wording(r"\bif there is (?:another|an(?= allied ally))\b", "if any other"),
    Wording(r"\bif there is an?\b", "if any"),
    Wording(r"\bif there (?:is|are) no\b", "if no"),
    Wording(rf"\bis (\d+) {OR_LESS}", r"<= \1"),
    Wording(rf"\bis (\d+) {OR_MORE}", r">= \1"),
    Wording(r"\bis (?:less|lower) than\b", "<"),
    Wording(r"\bis (?:more|greater|higher) than\b", ">"),
    Wording(r"\byou (won|lost|tied)\b", r"\1", ("if you won this lane", "if you lost this lane")),
    Wording(r"\byou win\b", "won"),
    Wording(r"\byou lose(?= this lane)", "lost"),
)
_CHOICES = (
    Wording(r"\bchoose one\s*[:—–-]\s*([^.\n]+)", r"choose one (\1)", ("choose one:",)),
    *[Wording(r"(\bchoose one \([^.;\n]*?),(?! then)(?=[^.;\n]*, or\b)", r"\1) or (")] * 2,
    *[Wording(rf"{_OPTIONS}(?:[;,]\s*or\b|;|\s+or(?= {_VERB}))", r"\1) or (")] * 3,
)
_BRANCHES = (  # A leading condition covers its own sentence, and any "if you do" after it.
    Wording(r",(?=\s*otherwise\b)", ";"),
    refused(
        rf"(?:^|(?<=[.;:,\n]))\s*{_IF}[^,.;\n]+,{_IN_SENTENCE}+[.;]"
        rf"(?:(?!\s*(?:{_IF}|otherwise\b|when\b|at\b|on\b|in combat\b))[^.;:\n]+[.;])+"
        r"\s*otherwise\b",
        'put "Otherwise" straight after the sentence with its "if", and join steps with "and".',
    ),
    Wording(
        rf"{_STEP}{_IF}([^,.;\n]+),(?: then\b)?{REST}(?=[.;]\s*(?:otherwise|then)\b)",
        r"\1 (\3) if \2",
    ),
    Wording(
        rf"{_STEP}{_IF}([^,.;\n]+),(?: then\b)?(?!{_IN_SENTENCE}*\bmay\b){REST}"
        r"(?=[.;]\s*if you (?:don['’]t|do not),)",
        r"\1 (\3) if \2",
    ),
)
_STEPS = (
    refused(
        rf"\band {_VERB}{_IN_STEP}* if (?!so\b|not so\b|you do)",
        'this "if" could cover one step or both. Write "If …, A and B" or "A. Then B if …".',
    ),
    Wording(rf"{_STEP}(?<!may )if ([^,.;\n]+),(?: then\b)?{REST}", r"\1 (\3) if \2"),
    Wording(rf"\bmay ([^.;,()\n]+ and {_VERB}[^.;,()\n]*)", r"may (\1)"),
    Wording(rf",? and (?:then |(?={_VERB}))", ", "),
    Wording(r"\byou (?=(?:draw|gain|steal|discard)\b)", ""),
)
_ACTIONS = (
    Wording(r"\b(draw|discards?|summon|create|return) an?\b", r"\1 1"),
    Wording(
        r"\b(?:your|each|target) opponent discards",
        "opponent discards",
        ("your opponent discards",),
    ),
    Wording(
        rf"{_STEP}discard (\d+(?: cards?)?) {_FROM}(?:['’]s hand)?", r"\1 opponent discards \2"
    ),
    Wording(rf"(\bsteal\b{_IN_STEP}*?){_FROM}", r"\1", ("from your opponent",)),
    refused(
        rf"{_FROM}(?!['’])",
        'write "steal 1 gold from your opponent" or "your opponent discards a card".',
    ),
    Wording(rf"\breturn {_WORDS} to your hand", r"recall \1", ("to your hand",)),
    Wording(r"\bcreate\b", "summon"),
    Wording(rf"\b(summon \d+) (\d+)[- ]attack {_WORDS}?(tokens?)\b", r"\1 \3\4 with \2 attack"),
    Wording(r"\b(summon \d+ (?:\w+ )?)creature (?=token)", r"\1"),
    Wording(r"\bin (?:an? )?(?:empty |free )?(adjacent )?(?:empty |free )?slots?\b", r"\1"),
    Wording(r"\bswap 2 ([^.;,()\n]+?)(?= if\b|[.;,()\n]|$)", r"swap target \1 and target \1"),
    Wording(rf"\bswap {_WORDS} with\b", r"swap \1 and"),
    Wording(r"\b(?:(?:is|are|has|have|gets?|gains?) )?indestructible\b", "cannot be destroyed"),
    Wording(rf"\bgive {_WORDS} (?=[-+−–]\d)", r"\1 get "),
    Wording(r"\bgains? (?=[-+−–]?\d+ attack|attack equal)", "get "),
    Wording(rf"\b(?:has|have) (?=[-+−–]\d+ {_STAT})", "get "),
    Wording(r"(\bloses? \d+ attack and )(?=\d+ gold)", r"\1-"),
    Wording(r"\bloses? (?=\d+ attack)", "get -"),
    Wording(rf"{_STEP}(?=[-+−–]\d+ (?:attack|gold))", r"\1 get "),
    Wording(rf"{_STEP}(?=(?:gets?|has|cannot be)\b)", r"\1 self "),
)
_AMOUNTS = (
    Wording(rf"{_STEP}{_WORDS}['’]s attack {_EQUALS}", r"\1 set attack of \2 to"),
    Wording(rf"{_STEP}attack of {_WORDS} {_EQUALS}", r"\1 set attack of \2 to"),
    Wording(rf"{_STEP}its attack becomes", r"\1 set attack of it to"),
    Wording(rf"\bself's {_STAT}", r"own \1"),
    Wording(rf"\bthat {_KIND}['’]s {_STAT}", r"its \1"),
    Wording(rf"(\bto|[<>]) ((?:(?!to )[\w-]+ )*[\w-]+)['’]s {_STAT}", r"\1 \3 of \2"),
    Wording(rf"\b(gets?) {_STAT} equal to\b", r"\1 +1 \2 per", ("equal to",)),
    Wording(r"\b(gain|steal) gold\s+equal to\b", r"\1 1 gold per"),
    Wording(r"\b(draw|discards?) cards equal to\b", r"\1 1 per"),
    Wording(r"\b(per|to) (?:your crystals?|crystals? you have)\b", r"\1 own crystals"),
)
_PICKS = r"(\b(?:destroy|sacrifice|move|silence|swap|and)\b|^|[.;:,(\n]|\bmay\b|\bthen\b)\s*"
_CARDS = (
    *(
        Wording(rf"{_SUBJECT} with {limit}([^.;,()\n]*)", rf"\1 \2\5 if its {reading}")
        for words, sign in ((OR_LESS, "<="), (OR_MORE, ">="))
        for limit, reading in (
            (rf"{_STAT} (\d+) {words}", rf"\3 {sign} \4"),
            (rf"(\d+) {words} {_STAT}", rf"\4 {sign} \3"),
            (rf"(\d+) {_STAT} {words}", rf"\4 {sign} \3"),
        )
    ),
    Wording(r"(\bif\b[^.;,()\n]*) if\b", r"\1 and"),
    Wording(rf"{_PICKS}(?:another(?: target)?\b|an(?=(?: adjacent)? ally\b))", r"\1 target other"),
    Wording(rf"{_PICKS}an?\b", r"\1 target"),
    Wording(r"\banother\b", "other"),
    Wording(r"\b(?:each|every)\b", "all"),
    Wording(r"\byour\b", "allied"),
)
_SETTINGS = (
    Wording(rf"{_SUBJECT} (?:has|have) (\d+) attack\b", r"\1 set attack of \2 to \3"),
    Wording(rf"{_SUBJECT} (?:has|have) attack equal to\b", r"\1 set attack of \2 to"),
)

WORDINGS = (
    *WORDS,
    *_DURATIONS,
    *_NOUNS,
    *_TRIGGERS,
    *_CONDITIONS,
    *SIDES,
    *_CHOICES,
    *_BRANCHES,
    *SENTENCES,
    *_STEPS,
    *_ACTIONS,
    *_AMOUNTS,
    *_CARDS,
    *_SETTINGS,
)

_TOKEN_NAME = re.compile(
    rf"\b(?:summon|create)\b[^.;,\n]*?({QUOTED}|\b[^\W\d][\w'’-]*)\s+(?:creature\s+)?tokens?\b",
    re.IGNORECASE,
)


def token_names(effect: str | None) -> Iterator[str]:
    """A token may have a tag that no card has, which then is a word of the sheet's."""
    for found in _TOKEN_NAME.finditer(effect or ""):
        if found[1].lower() not in ("a", "attack", "creature"):
            yield found[1].strip('"“”„')
