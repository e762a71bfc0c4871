"""The one place that knows every screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, assert_never

from crapette.play import daily
from crapette.play.club.evening import deal_of
from crapette.records.evening_text import holds_evening
from crapette.records.rule_text import holds_rules
from crapette.ui.app import App, routes
from crapette.ui.app.routes import Place, Route
from crapette.ui.club.dealing import EveningResultScreen, withholds
from crapette.ui.club.receiving import receive
from crapette.ui.club.screen import ClubScreen
from crapette.ui.deals.daily import DailyScreen
from crapette.ui.deals.fairness import CheckScreen
from crapette.ui.deals.seed import SeedScreen
from crapette.ui.family_rules.find_rules import FindRulesScreen
from crapette.ui.family_rules.rule_sets import RuleSetsScreen
from crapette.ui.family_rules.rule_summary import open_pasted, say_kept
from crapette.ui.forms.waiting import wait_for
from crapette.ui.game.local import LocalSource
from crapette.ui.game.par import par_of
from crapette.ui.game.past_hand import PastHandScreen
from crapette.ui.game.result import ResultScreen
from crapette.ui.history.screen import HistoryScreen
from crapette.ui.history.statistics import StatisticsScreen
from crapette.ui.home.crash import CrashScreen
from crapette.ui.home.menu import quick_play
from crapette.ui.home.more import MoreScreen
from crapette.ui.home.new_game import AGAINST_COMPUTER, WITH_FRIEND, NewGameScreen
from crapette.ui.home.unfinished_games import SavedGamesScreen
from crapette.ui.people.screen import PeopleScreen
from crapette.ui.regulars.screen import RegularsScreen
from crapette.ui.replay.import_export import ExportScreen, import_record
from crapette.ui.replay.move_list import MoveList
from crapette.ui.replay.opening import open_replay
from crapette.ui.replay.turn_again import TurnAgain
from crapette.ui.review.screen import ReviewScreen
from crapette.ui.rulebook.screen import RulesScreen
from crapette.ui.settings.aids import AidsScreen
from crapette.ui.settings.key_sheet import KeySheet
from crapette.ui.settings.screen import SettingsScreen
from crapette.ui.shelf.screen import ShelfScreen
from crapette.ui.table.scene import TableScene
from crapette.ui.tutorial.opening import start_habit, start_tutorial
from crapette.ui.tutorial.screen import LearnScreen
from crapette.ui.widgets.scene import Scene

if TYPE_CHECKING:
    from crapette.ui.online.lobby import Lobby

_SCREENS: dict[Place, Callable[[App], Scene]] = {
    Place.PLAY_COMPUTER: partial(NewGameScreen, mode=AGAINST_COMPUTER),
    Place.PLAY_FRIEND: partial(NewGameScreen, mode=WITH_FRIEND),
    Place.PEOPLE: PeopleScreen,
    Place.MORE: MoreScreen,
    Place.LEARN: LearnScreen,
    Place.SAVED_GAMES: SavedGamesScreen,
    Place.DAILY: DailyScreen,
    Place.CLUB: ClubScreen,
    Place.SEED: SeedScreen,
    Place.HISTORY: HistoryScreen,
    Place.STATISTICS: StatisticsScreen,
    Place.SHELF: ShelfScreen,
    Place.SETTINGS: SettingsScreen,
    Place.AIDS: AidsScreen,
    Place.REGULARS: RegularsScreen,
}


def go(app: App, route: Route) -> None:
    if (seeds := _deals_shown(route)) and withholds(app, seeds):
        return
    match route:
        case Place.LESSON:
            start_tutorial(app)
        case Place.QUICK_PLAY:
            quick_play(app)
        case routes.OnlineSeat(table, leave=True):
            wait_for(app, _lobby, lambda lobby: lobby(app).play.leave_table(table))
        case routes.OnlineSeat(table):
            wait_for(app, _lobby, lambda lobby: lobby(app).play.back_to_seat(table))
        case Place.PUZZLES:
            wait_for(app, _puzzles, lambda screen: app.open(screen(app)))
        case Place():
            app.open(_SCREENS[route](app))
        case routes.Table(game):
            game.on_change = app.store.games.save
            game.on_change(game)
            if day := daily.day_of(game.id):
                par_of(app, day, game.setup.rules)  # To be ready for the result.
            if deal := deal_of(game.id):
                app.club.start(deal.code)
            source = LocalSource(app, game, result=EveningResultScreen if deal else ResultScreen)
            app.go_home(then=TableScene(app, source))
        case routes.Online(link):
            wait_for(app, _lobby, lambda lobby: lobby(app).open(link))
        case routes.Rules(setup, browse):
            app.open(RulesScreen(app, setup, browse=browse))
        case routes.RuleSets(chosen, done):
            app.open(RuleSetsScreen(app, chosen, done))
        case routes.FindRules(done):
            app.open(FindRulesScreen(app, app.coming_back(done)))
        case routes.HabitLesson(habit):
            start_habit(app, habit)
        case routes.Keys(setup):
            app.open(KeySheet(app, setup))
        case routes.Moves(game, clock):
            app.open(MoveList(app, game, clock))
        case routes.Again(game, turn, clock):
            TurnAgain(app, game, game.journal, turn, clock).open()
        case routes.PastHand(hand):
            app.open(PastHandScreen(app, hand))
        case routes.CheckDeal():
            app.open(CheckScreen(app, route))
        case routes.Watch(record, number, review, done):
            open_replay(app, record, number, review=review, done=done)
        case routes.ReviewHand(record, number, watch):
            app.open(ReviewScreen(app, record.setup, record.hands[number], watch))
        case routes.Export(record):
            app.open(ExportScreen(app, record))
        case routes.Import(Path() as path) if path.suffix.lower() == ".crapette":
            wait_for(app, _copies, lambda screen: app.open(screen(app, [path])))
        case routes.Import(source):
            import_record(app, source)
        case routes.Pasted(text) if holds_rules(text):
            open_pasted(app, text, app.coming_back(partial(say_kept, app)))
        case routes.Pasted(text):
            go(app, routes.Online(text) if _is_invitation(text) else routes.Import(text))
        case routes.ReceiveEvening(sent):
            receive(app, sent)
        case routes.Crash(log):
            app.go_home(then=CrashScreen(app, log))
        case _:
            assert_never(route)


def _deals_shown(route: Route) -> list[str | None]:
    """The seeds of the deals whose cards a route shows, unless it is an evening's own game."""
    match route:
        case routes.Table(game) if not deal_of(game.id):
            return [game.hand.seed]
        case routes.PastHand(hand):
            return [hand.seed]
        case routes.Watch() | routes.ReviewHand():
            return [hand.seed for hand in route.record.hands]
    return []


def _puzzles() -> Callable[[App], Scene]:
    """Neither they nor their code have any part in the launch."""
    from crapette.coach.puzzles.collection import collection
    from crapette.ui.puzzles.screen import PuzzlesScreen

    collection()
    return PuzzlesScreen


# Network code is slow to import, so it is left out of the launch.


def _lobby() -> "type[Lobby]":
    from crapette.ui.online.lobby import Lobby

    return Lobby


def _copies() -> Callable[[App, list[Path]], Scene]:
    from crapette.ui.settings.copies import FoundCopiesScreen

    return FoundCopiesScreen


def _is_invitation(text: str) -> bool:
    from crapette.online.codes import meant_as_code
    from crapette.online.links import meant_as_link

    if holds_evening(text):
        return False
    # A record's seed or names may look like a code.
    return meant_as_link(text) or ("[crapette" not in text.lower() and meant_as_code(text))
