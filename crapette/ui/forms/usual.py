"""The rules and the opponent that a person has unless they choose others."""

from dataclasses import replace

from crapette.ai import Level
from crapette.engine import RULE_SETS, RuleSet
from crapette.play.game import Game
from crapette.play.setup import Player
from crapette.ui.app import App, routes
from crapette.ui.text import i18n

_RULES_BY_LANGUAGE = {"fr": "french", "de": "home", "pt": "home"}


def make_usual(app: App, rules: RuleSet) -> None:
    if rules != (usual := app.store.setups.usual()).rules:
        setup = replace(usual, rules=rules, players=usual.players[:2], target=rules.target)
        app.store.setups.remember_usual(setup.changed_from(usual))


def make_usual_opponent(app: App, level: Level) -> None:
    usual = app.store.setups.usual()
    players = tuple(Player(level=level) if one.level else one for one in usual.players)
    app.store.setups.remember_usual(replace(usual, players=players).changed_from(usual))


def play_against(app: App, level: Level) -> None:
    make_usual_opponent(app, level)
    app.go(routes.Table(Game(app.store.setups.usual())))


def local_rules(app: App) -> RuleSet:
    """The rules that somebody who speaks the game's language most likely learned."""
    return RULE_SETS[_RULES_BY_LANGUAGE.get(language_of(app), "modern")]


def language_of(app: App) -> str:
    chosen = app.settings.language
    return chosen if chosen in i18n.LANGUAGES else i18n.system_language()
