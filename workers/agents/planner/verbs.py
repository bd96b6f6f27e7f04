"""Everyday English verbs, by where they fall in the life of an entity."""

from enum import IntEnum
from typing import NamedTuple

from wayline.workers.agents.planner.words import DETERMINERS, Word, stem, stems


class Stage(IntEnum):
    JOIN = 0
    ENTER = 1
    CREATE = 2
    FIND = 3
    NARROW = 4
    VIEW = 5
    CHANGE = 6
    SUBMIT = 7
    DECIDE = 8
    PAY = 9
    DELIVER = 10
    CLOSE = 11
    UNDO = 12
    REDO = 13
    DELETE = 14
    LEAVE = 15

    @property
    def is_of_a_session(self) -> bool:
        return self in {Stage.JOIN, Stage.ENTER, Stage.LEAVE}

    @property
    def only_looks(self) -> bool:
        return Stage.FIND <= self <= Stage.VIEW

    @property
    def moves_on(self) -> bool:
        """Whether the stage leaves the entity in a new state, such as submitted or cancelled."""
        return Stage.SUBMIT <= self <= Stage.REDO


class Verb(NamedTuple):
    base: str
    stage: Stage


_BY_STAGE = {
    Stage.JOIN: "register enrol enroll join",
    Stage.ENTER: "signin authenticate",
    Stage.CREATE: "create add draft write compose upload import generate announce invite define raise start put",
    Stage.FIND: "browse list",
    Stage.NARROW: "search find filter sort limit",
    Stage.VIEW: "view see read open show display preview inspect access visit check verify receive get look "
    "track download export",
    Stage.CHANGE: "edit change update modify rename correct set move reorder assign attach link tag mark select choose "
    "apply use switch enable disable toggle replace translate configure reset subscribe share rate restock "
    "increase decrease reduce adjust make request send",
    Stage.SUBMIT: "submit place checkout buy purchase book reserve borrow schedule",
    Stage.DECIDE: "approve accept reject confirm moderate",
    Stage.PAY: "pay finalize finalise",
    Stage.DELIVER: "publish ship deliver dispatch release fulfil complete finish resolve renew",
    Stage.CLOSE: "close end",
    Stage.UNDO: "cancel refund withdraw unpublish revoke archive suspend deactivate unsubscribe",
    Stage.REDO: "restore reopen unwithdraw reactivate republish",
    Stage.DELETE: "delete remove discard destroy clear empty",
    Stage.LEAVE: "signout",
}
VERBS = {stem(base): Verb(base, stage) for stage, bases in _BY_STAGE.items() for base in bases.split()}
UNKNOWN_VERB = Verb("", Stage.CHANGE)
SPELLED = {"signin": "sign in", "signout": "sign out", "checkout": "check out"}

_SYNONYMS = (
    "create add draft write",
    "edit change update modify",
    "delete remove",
    "view see read",
    "search find filter",
    "browse list",
    "buy purchase checkout place pay",
    "approve accept",
    "use apply redeem",
    "reset forgot forgotten recover",
    "fulfil ship deliver dispatch",
    "select choose pick proceed",
)
_ALIKE = {word: group for group in map(stems, _SYNONYMS) for word in group}
_BEFORE_A_VERB = {"i", "can", "also", "to", "force", "we"}


def alike(term: str) -> frozenset[str]:
    """The stem and those of its synonyms. To translate is to make a translation."""
    return _ALIKE.get(term) or frozenset([term, f"{term}ion"] if term.endswith("at") else [term])


def verb_at(words: tuple[Word, ...]) -> int | None:
    """Where the verb is in "Adding a book", "A reader adds a book" or "I want to add a book"."""
    for index, word in enumerate(words[:5]):
        before = words[index - 1] if index else None
        if word.stem in VERBS and not word.written.endswith("ed"):
            follows_subject = before and before.is_content and word.written.endswith("s") and _goes_on(words, index)
            if not before or before.written in _BEFORE_A_VERB or before.written.endswith("ly") or follows_subject:
                return index
        if not index and word.is_content and (word.written.endswith("ing") or _takes_an_object(words)):
            return index
    return None


def _goes_on(words: tuple[Word, ...], index: int) -> bool:
    """Tells the action "adds a book" from the noun in "rates of interest"."""
    has_object = any(word.is_content or word.written in DETERMINERS for word in words[index + 1 : index + 2])
    return has_object or VERBS[words[index].stem].stage.is_of_a_session


def _takes_an_object(words: tuple[Word, ...]) -> bool:
    return len(words) > 2 and words[1].written in {"a", "an", "the"} and not words[0].written.endswith("ed")
