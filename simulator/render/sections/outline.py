"""Every section of a report, in order. Other commands draw their plots from here too."""

from functools import partial

from simulator.render.findings import cards, play
from simulator.render.plots import curves, effects, metagame, outcomes
from simulator.render.plots.cards import judged_cards_figure, simulated_cards_figure
from simulator.render.plots.changes import change_figure
from simulator.render.plots.matchups import matchups_figure
from simulator.render.plots.training import training_figure
from simulator.render.reading import PERFECT, decks_in_words, has_fixed_deck, judge_of, rows_of
from simulator.render.sections import arrange
from simulator.render.sections.section import Plot, Section, Table
from simulator.result import Result
from simulator.studies.balance.changes import MOST_CHANGES


def _seats_text(result: Result) -> str:
    solved = any(row["player"] == PERFECT for row in rows_of(result, "first_player"))
    return (
        "The first player's score is wins plus half of draws. An interval that holds 50% shows no "
        "advantage for either seat. The answer can change with the players' skill."
    ) + solved * (
        " The row named perfect is the true advantage: the result of each deal when neither side "
        "errs. Its interval comes only from the sample of deals."
    )


def _cards_text(result: Result) -> str:
    if result.run.get("field"):
        return (
            "In a field a card's score is only its decks'. Its gap, in points, is what they lose "
            "on the same deals with a random legal peer in its place. Strong or weak: the gap's "
            "whole interval lies beyond the tolerance. Fair: it lies wholly within."
        )
    if has_fixed_deck(result):
        return (
            "With a fixed deck a card's score is only its deck's, so these scores give no verdict. "
            "A card's own worth is its impact, which the report command measures."
        )
    cards, method = result["cards"], ""
    if "used" in cards.columns and cards["used"].count():  # Release 0.1 saved plain gaps.
        method = (
            " Unless a note says otherwise, the gap is adjusted for the rest of both decks. Used "
            "is the share of its games in which a card was played, and one that is hardly ever "
            "used gets no verdict."
        )
    return (
        f"This is {judge_of(result)} play with {decks_in_words(result)}. "
        "A card's score counts the games in which one side alone held it. Its gap is the distance, "
        "in points, from the median of its tier: the cards of its kind that share its level, cost "
        f"or faction.{method} Strong or weak: the gap's whole interval lies beyond the "
        "tolerance. Fair: it lies wholly within. Unclear: neither yet."
    )


def _impact_text(result: Result) -> str:
    trial = ", and with a random legal peer in its place"
    if result.run.get("shared_deck"):
        trial = " in the opening hand, and kept out of it"
    return (
        f"The same deals are played with the card{trial}. The difference, in points of score, is "
        "caused by the card. The intervals allow for the number of cards."
    )


CHANGE_PLOTS = [
    Plot(f"change_{rank}", "The evidence", {"report": partial(change_figure, rank=rank)})
    for rank in range(1, MOST_CHANGES + 1)
]

SECTIONS = (
    Section(
        "From version to version",
        "A card is fixed or newly broken only if its gap moved by more than the two runs' noise. "
        "Improved means that it moved so, but is not yet shown to be fair.",
        [Table("since", "What was edited, and what moved")],
    ),
    Section(
        "Edits",
        "The proposed edits, and the set before and after them on deals that played no part in "
        "choosing them. Outside counts the cards whose measured gap is beyond the tolerance; "
        "strong and weak, those where that is beyond doubt. The tuned sheet is cards.csv.",
        [
            Table("edits", "Proposed edits"),
            Table("tuning", "Before and after"),
            Table("tryouts", "What a deck loses by playing each card that none plays"),
            Table("verdicts", "Every card, before and after"),
        ],
    ),
    Section(
        "The deck",
        "The best deck that the search found, which need not be the best there is. Its scores come "
        "from deals that played no part in choosing it. The list is deck.txt.",
        [
            Table("built", "The list"),
            Table("scores", "Scores against the field"),
            Table("harder", "Scores against harder opponents"),
            Table("confirmed", "Scores with the learned player on both sides"),
        ],
    ),
    Section(
        "Training",
        "The network's scores on deals that it was not trained on. It is in network.npz.",
        [
            Plot("training", "As it learned", {"train": training_figure}, ("progress",)),
            Table("ladder", "The ladder"),
        ],
    ),
    Section(
        "The metagame",
        "The decks that repeated counter-building settled on, and how often each would be played. "
        "Effective decks counts how many different ones share the field. Exploitability is the "
        "score of a deck newly built against the mix: near 50%, the search found nothing better.",
        [
            Table("health", "Health", arrange.baseline),
            Table("archetypes", "Archetypes", arrange.baseline),
            Table("leaders", "Each faction's best deck against the rest"),
            Table("best_decks", "Each faction's best deck"),
            Plot("rounds", "Shares over the rounds", {"meta": metagame.rounds_figure}, ("rounds",)),
            Table("lists", "The lists", arrange.baseline),
        ],
    ),
    Section(
        "Bans",
        "A ban is proposed if the field has clearly more effective decks once it has adapted.",
        [Table("bans", "Bans that open the field")],
    ),
    Section(
        "Staples",
        "A card's loss is what the decks that hold it give up, on the same deals, when their best "
        "stand-in takes its place.",
        [
            Plot(
                "staples",
                "Inclusion against loss",
                dict.fromkeys(("meta", "report"), metagame.staples_figure),
            ),
            Table(
                "staples",
                "Every card played, those that the field leans on first",
                arrange.baseline,
            ),
            Table("unwanted", "Cards that no deck wants"),
        ],
    ),
    Section(
        "Variants",
        "The baseline and each variant meet the same deals, which cancels most of the luck. "
        "Changes are in percentage points. A card's shift is marked clear only if it stands out "
        "after allowing for the number of cards.",
        [
            Plot("variants", "Changes from the baseline", {"compare": effects.variants_figure}),
            Table("variants", "Changes from the baseline", arrange.metrics),
            Plot("card_shifts", "Shifts in cards' scores", {"compare": effects.shifts_figure}),
            Table("card_shifts", "Shifts in cards' scores", arrange.shifts),
        ],
    ),
    Section(
        "Cards by tier",
        _cards_text,
        [
            Plot(
                "cards",
                "Every card played, outliers first",
                {"simulate": simulated_cards_figure, "report": judged_cards_figure},
            ),
            Table("card_skill", "Strong and weak cards across skill levels", arrange.agreements),
            Table("cards", "Every card played, outliers first", arrange.cards),
        ],
        findings=[cards.verdicts],
    ),
    Section(
        "First-player advantage",
        _seats_text,
        [
            Plot(
                "first_player",
                "Results by rule set and skill",
                {"simulate": outcomes.first_player_figure, "report": effects.seats_figure},
            ),
            Table("first_player", "Results by rule set and skill", arrange.seats, names_rules=True),
            Plot(
                "rules",
                "Results by rule set",
                {"simulate": outcomes.rules_figure, "report": outcomes.rules_figure},
            ),
            Table("rules", "Results by rule set", arrange.rules, names_rules=True),
            Table("skills", "The players against each other, weakest first"),
        ],
        findings=[play.seats, play.sides, play.skill],
    ),
    Section(
        "Synergies",
        "Pairs that score more together than their parts predict, in points. The intervals allow "
        "for the number of pairs tried.",
        [Table("synergies", "Clear pairs")],
        findings=[cards.synergies],
    ),
    Section(
        "Factions",
        "The score of each faction's decks, which are random unless decks were given. It is kept "
        "apart from the cards' verdicts, so that a card is not blamed for its companions. Where "
        "decks may mix factions freely, a faction's score also reflects the tiers of its cards.",
        [Table("factions", "Scores by faction")],
        findings=[cards.factions],
    ),
    Section(
        "Impact",
        _impact_text,
        [
            Plot("impact", "Each card's impact, outliers first", {"report": effects.impact_figure}),
            Table("impact", "The impacts that are settled, outliers first", arrange.impacts),
        ],
        findings=[cards.impacts],
    ),
    Section(
        "Dominated cards",
        "Read from the printed numbers alone: each is nowhere better, and somewhere worse, than a "
        "card of the same or a lower tier. A rule that rewards exact or low numbers may still give "
        "it a use.",
        [Table("dominated", "Each with the nearest better card")],
        findings=[cards.dominated],
    ),
    Section(
        "Power against cost",
        "A rising line is a power curve, and may be meant. Look for a tier that breaks the line, "
        "and for cards that score like those of another tier.",
        [Plot("power", "Score against tier", {"report": curves.power_figure})],
    ),
    Section(
        "Card use",
        "The holder's score when a card was in the opening hand, drawn, never drawn or played. "
        "These rates are biased: long games draw more cards, and comeback cards get played when "
        "losing. They show when a card turns up; impact shows what it causes.",
        [Table("card_use", "Scores by how a card was used")],
    ),
    Section(
        "Game length and swings",
        "Turns, margin and lead changes are means per game. A comeback is a game won by the side "
        "that was behind at halfway, and its rate is a share of all games.",
        [
            Plot(
                "lengths",
                "Lengths and margins of games",
                {"report": curves.lengths_figure},
                replaces=("lengths", "margins"),
            ),
            Table("course", "How games go"),
        ],
        findings=[play.course],
    ),
    Section(
        "Rule switches",
        "Each rule is turned the other way, alone, and played on the same deals. A name that "
        "begins with no- turns a rule off. Changes in rates are in percentage points. The scripted "
        "player's score against the random one shows how much a rule rewards skill. About one "
        "interval in twenty misses the truth by chance, so do not lean on one that barely clears "
        "0.",
        [
            Plot("switches", "Every measure of every switch", {"report": effects.switches_figure}),
            Table("switches", "Every measure of every switch", arrange.metrics),
        ],
        findings=[play.switches],
    ),
    Section(
        "Matchups",
        "Each deck goes first in half of its games. Ratings are Bradley-Terry strengths on the Elo "
        "scale. The equilibrium is the mix of these decks that none of them beats, by the measured "
        "scores: a deck at 100% crowds out the rest. Where scores are close, luck can move it far. "
        "If neither rules nor players use chance, a pairing only repeats the same few games.",
        [
            Plot(
                "matchups",
                "Each pairing",
                {
                    "matchups": matchups_figure,
                    "report": matchups_figure,
                    "meta": metagame.archetypes_figure,
                },
            ),
            Plot(
                "ratings",
                "Ratings and the equilibrium mix",
                {"matchups": effects.ratings_figure, "report": effects.ratings_figure},
            ),
            Table("ratings", "Ratings and the equilibrium mix"),
            Table("matchups", "Each pairing"),
        ],
        findings=[play.decks],
    ),
)
