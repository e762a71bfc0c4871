"""What a puzzle asks, and what it answers."""

from crapette.ai import Level
from crapette.coach.puzzles.puzzle import MOST_STARS, Goal, Grade, Moves, Puzzle
from crapette.engine import Card, Kind, Move, Position, RuleSet
from crapette.engine.duties import urgent_moves
from crapette.engine.turns import moved_event
from crapette.ui.text import characters, naming, rule_words
from crapette.ui.text.duties import duty_words
from crapette.ui.text.happenings import move_words
from crapette.ui.text.i18n import _, ngettext


def opponent(grade: Grade) -> Level:
    return {Grade.EASY: Level.EASY, Grade.MEDIUM: Level.MEDIUM, Grade.HARD: Level.HARD}[grade]


def grade_name(grade: Grade) -> str:
    return naming.level_name(opponent(grade))


def title(goal: Goal) -> str:
    return {
        Goal.RESERVE: _("Empty your reserve"),
        Goal.LOAD: _("Find the load"),
        Goal.TOUCH: _("Spot the Touch"),
    }[goal]


def about(goal: Goal) -> str:
    return {
        Goal.RESERVE: _("Find a place for every card of your reserve, in one turn."),
        Goal.LOAD: _("Move the cards until you can load your opponent."),
        Goal.TOUCH: _("Watch a turn, call Touch and prove it."),
    }[goal]


def progress(solved: int, total: int) -> str:
    return _("Solved: {solved} of {total}").format(solved=solved, total=total)


def task(puzzle: Puzzle, position: Position) -> str:
    count = puzzle.still_to_play(position)
    if not puzzle.grade:
        return _own_task(puzzle.goal, count).format(count=count)
    name = characters.name(opponent(puzzle.grade))
    if puzzle.goal is Goal.TOUCH:
        return _("{name} will miss a compulsory play. Watch, then call Touch.").format(name=name)
    if puzzle.goal is Goal.RESERVE:
        return _("Empty your reserve this turn, without turning a card.")
    said = ngettext(
        "Load a card on {name}, without turning a card.",
        "Load {count} cards on {name}, without turning a card.",
        count,
    )
    if count < puzzle.wanted:
        said = ngettext(
            "Good. Load one more card on {name}.",
            "Good. Load {count} more cards on {name}.",
            count,
        )
    return said.format(count=count, name=name)


def _own_task(goal: Goal, count: int) -> str:
    return {
        Goal.RESERVE: ngettext(
            "Find a way to play a card from your reserve.",
            "Find a way to play {count} cards from your reserve.",
            count,
        ),
        Goal.LOAD: ngettext(
            "Find a way to load a card.", "Find a way to load {count} cards.", count
        ),
        Goal.FOUNDATION: ngettext(
            "Find a way to play a card to a foundation.",
            "Find a way to play {count} cards to the foundations.",
            count,
        ),
        Goal.WASTE: ngettext(
            "Find a way to play a card from your waste.",
            "Find a way to play {count} cards from your waste.",
            count,
        ),
    }[goal]


def rules_that_matter(puzzle: Puzzle) -> str:
    rules = puzzle.position.rules
    # A player's own hand may have had any rules.
    said = _taking(rules) if puzzle.grade else rule_words.building(rules).taking
    if puzzle.goal is Goal.LOAD:
        return f"{_('A load is the same suit, one rank up or down.')} {said}"
    return said


def _taking(rules: RuleSet) -> str:
    if rules.dig:
        return _(
            "Every house is open to all, and a card must be uncovered for a foundation if three"
            " moves or fewer will do it."
        )
    if rules.take_from_every_house:
        return _("Every house is open to all, and the reserve goes to a foundation first.")
    return _("Players take only from their own houses, and a foundation takes only its own pack.")


def stars(count: int, total: int = MOST_STARS) -> str:
    return _("Stars: {count} of {total}").format(count=count, total=total)


def success(puzzle: Puzzle, moves: int, won: int) -> str:
    """What was done, or what the missing stars would take."""
    shortest = len(puzzle.answer)
    if won == 1:
        return _("For more stars, solve it on another day without a hint.")
    if won < MOST_STARS:
        said = _("Moves made: {moves}. For the third star, do it in {shortest}.")
        return said.format(moves=moves, shortest=shortest)
    if puzzle.goal is Goal.TOUCH:
        return _("You caught the slip, and proved your call.")
    if not puzzle.grade:
        return _("You found what you missed in the game.")
    return _("Moves made: {moves}. There is no shorter way.").format(moves=moves)


def dead_end(goal: Goal) -> str:
    return {
        Goal.RESERVE: _("Not quite: from here your reserve gets stuck."),
        Goal.LOAD: _("Not quite: from here too few cards can be loaded."),
    }.get(goal) or _("Not quite: from here it can no longer be done.")


def nudge(goal: Goal, position: Position, way: Moves) -> str:
    """A hint that says what the solution is heading for, without its moves."""
    if urgent_moves(position):
        return duty_words("foundation").refused
    for move in way:
        if goal.is_served_by(move):
            break
        position = position.after(move, reveal=False)
    source, target = move
    if Goal.LOAD.is_served_by(move):
        said = _("Think about how {card} could be loaded.")
    elif target.kind is Kind.FOUNDATION:
        said = _("Think about how {card} could reach a foundation.")
    elif position.cards(target):
        said = _("Think about how {card} could be built on a house.")
    else:
        said = _("Think about how {card} could get an empty house.")
    return said.format(card=naming.card_name(position.cards(source)[-1]))


def touch_nudge(missed: Card, *, plainly: bool) -> str:
    if plainly:
        return _("The card to watch is {card}.").format(card=naming.card_name(missed))
    return _("Keep an eye on the {suit}.").format(suit=naming.suit_name(missed.suit))


def try_move(position: Position, move: Move) -> str:
    return _("Try this: {move}.").format(move=move_words(moved_event(position, move)))


def answer_move(position: Position, answer: Moves, done: int) -> str:
    move = move_words(moved_event(position, answer[done]))
    said = _("Move {number} of {total}: {move}.")
    return said.format(number=done + 1, total=len(answer), move=move)
