"""How to read each part of a report."""

FINDINGS = (
    "Largest first. A score is wins plus half of draws, so 50% is even, and a point is one "
    "percentage point of it. Each range in round brackets is a 95% interval. Square brackets say "
    "what was measured: other cards, rules or players may give another answer."
)
FIXED_DECK = (
    "With a fixed deck a card's score is only its deck's, so these scores give no verdict. "
    "A card's own worth is its impact, which the report command measures."
)
PERFECT_PLAY = (
    " The row named perfect is the true advantage: the result of each deal when neither side errs. "
    "Its interval comes only from the sample of deals."
)
_IMPACT_READING = (
    " The difference, in points of score, is caused by the card. The intervals allow for the "
    "number of cards."
)
SHARED_IMPACT = (
    "The same deals are played with the card in the opening hand, and kept out of it."
    + _IMPACT_READING
)
SECTIONS = {
    "Edits": (
        "The proposed edits, and the set before and after them on deals that played no part in "
        "choosing them. Outside counts the cards whose measured gap is beyond the tolerance; "
        "strong and weak, those where that is beyond doubt. The tuned sheet is cards.csv."
    ),
    "The deck": (
        "The best deck that the search found, which need not be the best there is. Its scores come "
        "from deals that played no part in choosing it. The list is deck.txt."
    ),
    "Variants": (
        "The baseline and each variant meet the same deals, which cancels most of the luck. "
        "Changes are in percentage points. A card's shift is marked clear only if it stands out "
        "after allowing for the number of cards."
    ),
    "First-player advantage": (
        "The first player's score is wins plus half of draws. An interval that holds 50% shows no "
        "advantage for either seat. The answer can change with the players' skill."
    ),
    "Cards by tier": (
        "A card's score counts the games in which one side alone held it. Its gap is the distance, "
        "in points, from the median of its tier: the cards of its kind that share its level, cost "
        "or faction. Strong or weak: the gap's whole interval lies beyond the "
        "tolerance. Fair: it lies wholly within. Unclear: neither yet, and games needed estimates "
        "the run that would settle it."
    ),
    "Impact": (
        "The same deals are played with the card, and with a random legal peer in its place."
        + _IMPACT_READING
    ),
    "Card use": (
        "The holder's score when a card was in the opening hand, drawn, never drawn or played. "
        "These rates are biased: long games draw more cards, and comeback cards get played when "
        "losing. They show when a card turns up; impact shows what it causes."
    ),
    "Dominated cards": (
        "Read from the printed numbers alone: each is nowhere better, and somewhere worse, than a "
        "card of the same or a lower tier. A rule that rewards exact or low numbers may still give "
        "it a use."
    ),
    "Synergies": (
        "Pairs that score more together than their parts predict, in points. The intervals allow "
        "for the number of pairs tried."
    ),
    "Factions": (
        "The score of each faction's decks. It is kept apart from the cards' verdicts, so that a "
        "card is not blamed for its companions. Where decks may mix factions freely, a faction's "
        "score also reflects the tiers of its cards."
    ),
    "Power against cost": (
        "A rising line is a power curve, and may be meant. Look for a tier that breaks the line, "
        "and for cards that score like those of another tier."
    ),
    "Rule switches": (
        "Each rule is turned the other way, alone, and played on the same deals. A name that "
        "begins with no- turns a rule off. Changes in rates are in percentage points. The scripted "
        "player's score against the random one shows how much a rule rewards skill. About one "
        "interval in twenty misses the truth by chance, so do not lean on one that barely clears 0."
    ),
    "Matchups": (
        "Each deck goes first in half of its games. Ratings are Bradley-Terry strengths on the Elo "
        "scale. The equilibrium is the mix of these decks that none of them beats, by the measured "
        "scores: a deck at 100% crowds out the rest. Where scores are close, luck can move it far. "
        "If neither rules nor players use chance, a pairing only repeats the same few games."
    ),
    "Game length and swings": (
        "Turns, margin and lead changes are means per game. A comeback is a game won by the side "
        "that was behind at halfway, and its rate is a share of all games."
    ),
}
NOTHING_FOUND = {
    "Dominated cards": "No card is dominated, among those whose printed numbers can be compared.",
    "Synergies": "No pair is shown to score more together than its parts predict.",
    "Power against cost": (
        "Not drawn, since the tiers here are not a range of numbers. If the cards have a column "
        "of costs, name it with --tier."
    ),
}
TITLES = {
    "edits": "Proposed edits",
    "tuning": "Before and after",
    "verdicts": "Every card, before and after",
    "built": "The list",
    "scores": "Scores against the field",
    "variants": "Changes from the baseline",
    "card_shifts": "Shifts in cards' scores",
    "first_player": "Results by rule set and skill",
    "rules": "Results by rule set",
    "skills": "The players against each other, weakest first",
    "cards": "Every card played, outliers first",
    "card_skill": "Strong and weak cards across skill levels",
    "impact": "Each card's impact, outliers first",
    "card_use": "Scores by how a card was used",
    "dominated": "Each with the nearest better card",
    "synergies": "Clear pairs",
    "factions": "Scores by faction",
    "power": "Score against tier",
    "switches": "Every measure of every switch",
    "matchups": "Each pairing",
    "ratings": "Ratings and the equilibrium mix",
    "lengths": "Lengths and margins of games",
    "course": "How games go",
}
METHOD = (
    "A deal fixes both decks and their shuffles. It is played twice, once with each side first, "
    "and intervals are taken from these pairs of games.",
    "Intervals are 95%. Those behind a card's verdict are wider, so that all of a rule set's "
    "verdicts by one player hold together with 95% confidence.",
    "A verdict holds if every skill level gives it. It depends on skill if one level gives it and "
    "another's interval rules it out. Otherwise it is unconfirmed, and more games may settle it.",
    "A game cut off by a turn cap counts as a draw.",
    "The players are programs. People may find strengths in a card that these do not.",
)
