"""A game's options: what each may be, and reading them from users."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from tablier.core.errors import TablierError, quoted
from tablier.core.inputs import lower, read_signed, whole_number
from tablier.core.language import _

Value = int | str


@dataclass(frozen=True)
class Option:
    """One `name=value` of a game. `title`, `meaning` and the words' labels are marked with `N_`."""

    name: str
    default: Value
    title: str
    meaning: str
    numbers: Sequence[int] = range(0)  # rising
    words: Mapping[str, str] = field(default_factory=dict)  # each word, and its label for players
    needs: Mapping[str, Value] = field(default_factory=dict)  # it does nothing without these values
    later: bool = False  # added after a release: at its default, older journals still go on

    def allowed(self) -> str:
        """Return the values in words: "auto, 1 to 99"."""
        numbers = [str(number) for number in self.numbers]
        if len(numbers) > 3 and self.numbers[-1] - self.numbers[0] == len(numbers) - 1:
            numbers = [_("{first} to {last}").format(first=numbers[0], last=numbers[-1])]
        return ", ".join([*self.words, *numbers])

    def read(self, value: object) -> Value:
        """Return the value in its one form, or raise TablierError."""
        if isinstance(value, str) and lower(value) in self.words:
            return lower(value)
        number = read_signed(value) if isinstance(value, str) else whole_number(value)
        if number is None or number not in self.numbers:
            raise TablierError(
                _("The option {name} cannot be {value}. Choose from: {allowed}.").format(
                    name=self.name, value=quoted(value), allowed=self.allowed()
                )
            )
        return number


def settle(offered: Sequence[Option], given: Mapping[str, object]) -> dict[str, Value]:
    """Return every option's value: the one given, or else its default."""
    by_name = {option.name: option for option in offered}
    chosen: dict[str, Value] = {}
    for name, value in given.items():
        option = by_name.get(lower(name))
        if option is None:
            raise unknown(offered, name)
        if option.name in chosen:
            raise _given_twice(option.name)
        chosen[option.name] = option.read(value)
    return {option.name: chosen.get(option.name, option.default) for option in offered}


def unknown(offered: Sequence[Option], name: str) -> TablierError:
    sentence = _("There is no option {name}. Choose from: {names}.")
    if not offered:
        sentence = _("There is no option {name}: this game has none.")
    names = ", ".join(option.name for option in offered)
    return TablierError(sentence.format(name=quoted(name), names=names))


def refuse_idle(offered: Sequence[Option], values: Mapping[str, Value]) -> None:
    """Raise TablierError for an option that is not at its default, and lacks what it `needs`."""
    for option in offered:
        if values[option.name] != option.default and not option.needs.items() <= values.items():
            sentence = _("The option {name} applies only with {needed}. Leave it out.")
            raise TablierError(sentence.format(name=option.name, needed=write_pairs(option.needs)))


def read_pairs(pairs: Iterable[str]) -> dict[str, str]:
    """Return the names, in lower case, and values of texts such as `size=5`."""
    found: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = (part.strip() for part in pair.partition("="))
        if not (name and equals and value):
            raise TablierError(_("Write {text} as NAME=VALUE.").format(text=quoted(pair)))
        if lower(name) in found:
            raise _given_twice(lower(name))
        found[lower(name)] = value
    return found


def write_pairs(options: Mapping[str, Value]) -> str:
    """Return `size=5 line=path`."""
    return " ".join(f"{name}={value}" for name, value in options.items())


def _given_twice(name: str) -> TablierError:
    return TablierError(_("{name} is given twice. Give it once.").format(name=quoted(name)))
