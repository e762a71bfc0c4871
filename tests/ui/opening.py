"""Opens an app on its menu as the launch does, but with every screen imported already."""

from functools import partial

from crapette.ui import navigation
from crapette.ui.home.menu import Menu


def open_menu(app):
    app.go = partial(navigation.go, app)
    app.open(Menu(app))
