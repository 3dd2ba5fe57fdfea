"""The scoring items in words: their French and English names, and why each one scores."""

from tablier.core.language import N_, _, listed, ngettext
from tablier.games.trictrac.rules.geometry import GRAND_JAN, PETIT_JAN, RETURN_JAN
from tablier.games.trictrac.text.breakdown import Item

SEATS = (N_("White"), N_("Black"))
QUARTERS = {PETIT_JAN: "petit jan", GRAND_JAN: "grand jan", RETURN_JAN: "jan de retour"}
NAMES = {  # the traditional name, and the same with a gloss for those who need one
    "rencontre": ("Jan de rencontre", N_("Jan de rencontre (the same first roll)")),
    "pile": ("Pile de misère", N_("Pile de misère (all on the coin)")),
    "pile-kept": ("Pile de misère", N_("Pile de misère (kept)")),
    "margot": ("Margot la fendue", N_("Margot la fendue (between two blots)")),
    "six-tables": ("Jan de trois coups", N_("Jan de trois coups (six tables)")),
    "two-tables": ("Jan de deux tables", N_("Jan de deux tables (two tables)")),
    "mezeas": ("Jan de mézéas", N_("Jan de mézéas (ace from the coin)")),
    "hit": ("Battre à vrai", N_("Battre à vrai (true hit)")),
    "coin": ("Battre le coin", N_("Battre le coin (hitting the coin)")),
    "fill": ("Remplir", N_("Remplir (filling)")),
    "conserve": ("Conserver", N_("Conserver (conserving)")),
    "exit": ("Sortir", N_("Sortir (first off)")),
    "contre-two-tables": (
        "Contre-jan de deux tables",
        N_("Contre-jan de deux tables (two tables, reversed)"),
    ),
    "contre-mezeas": (
        "Contre-jan de mézéas",
        N_("Contre-jan de mézéas (ace from the coin, reversed)"),
    ),
    "false-hit": ("Battre à faux", N_("Battre à faux (false hit)")),
    "helpless": ("Impuissance", N_("Impuissance (helpless die)")),
}
REASONS = {
    "rencontre": N_(
        "{name}: {seat} repeats the first roll of the match. {points} points to {receiver}."
    ),
    "pile": N_(
        "{name}: {seat} has to bring all fifteen checkers to the coin. "
        "{points} points to {receiver}."
    ),
    "pile-kept": N_(
        "{name}: {seat} has all fifteen checkers on the coin, and none can leave. "
        "{points} points to {receiver}."
    ),
    "margot": N_(
        "{name}: {seat} could reach {at}, which is empty between two lone checkers, from "
        "{starts}. {points} points to {receiver}."
    ),
    "six-tables": N_(
        "{name}: with this third roll {seat} could have a checker on each point from 2 to 7. "
        "{points} points to {receiver}."
    ),
    "two-tables": N_(
        "{name}: the only two checkers that {seat} has brought out could go one to each coin. "
        "{points} points to {receiver}."
    ),
    "mezeas": N_(
        "{name}: the only two checkers that {seat} has brought out hold the coin, and a die "
        "shows 1. {points} points to {receiver}."
    ),
    "hit": N_(
        "{name}: {seat} could reach the lone checker on {at} from {starts}. "
        "{points} points to {receiver}."
    ),
    "coin": N_(
        "{name}: {seat} holds the coin, and could bring two more checkers, from {starts}, to the "
        "empty opposing coin. {points} points to {receiver}."
    ),
    "fill": N_(
        "{name}: {seat} can complete the {quarter}, two checkers on each point, from {starts}. "
        "{points} points to {receiver}."
    ),
    "conserve": N_("{name}: {seat} keeps the {quarter} full. {points} points to {receiver}."),
    "exit": N_("{name}: {seat} can bear off the last checker. {points} points to {receiver}."),
    "contre-two-tables": N_(
        "{name}: the only two checkers that {seat} has brought out could go one to each coin, but "
        "the opposing coin is held. {points} points to {receiver}."
    ),
    "contre-mezeas": N_(
        "{name}: the only two checkers that {seat} has brought out hold the coin and a die shows "
        "1, but the opposing coin is held. {points} points to {receiver}."
    ),
    "false-hit": N_(
        "{name}: {seat} would reach the lone checker on {at} from {starts}, but two or more "
        "checkers close each point of rest on the way. {points} points to {receiver}."
    ),
}


def title(seat: int) -> str:
    return _(SEATS[seat])


def name(item: Item) -> str:
    """Return "Battre à vrai (true hit)"."""
    return _(NAMES[item.jan][1])


def explain(item: Item, roller: int) -> str:
    """Say why an item scores, and for whom."""
    if item.jan == "helpless":
        sentence = ngettext(
            "{name}: {seat} cannot play one of the dice. {points} points to {receiver}.",
            "{name}: {seat} cannot play either die. {points} points to {receiver}.",
            item.ways,
        )
    else:
        sentence = _(REASONS[item.jan])
    called = name(item)
    if item.ways > 1 and item.jan != "helpless":
        called = _("{name}, in {ways} ways").format(name=called, ways=item.ways)
    return sentence.format(
        name=called,
        seat=title(roller),
        receiver=title(item.receiver),
        points=item.points,
        at=item.at,
        quarter=QUARTERS.get(item.at or 0),
        starts=listed([str(start) for way in item.starts for start in way]),
    )


def label(item: Item) -> str:
    """Return an item in a few words, without its points."""
    if item.at is None:
        text = name(item)
    elif item.jan in ("fill", "conserve"):
        text = f"{name(item)}, {QUARTERS[item.at]}"
    else:
        text = _("{name} on {at}").format(name=name(item), at=item.at)
    if item.ways == 1:
        return text
    return _("{name}, in {ways} ways").format(name=text, ways=item.ways)
