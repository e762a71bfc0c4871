"""The leg of the tour that visits the trophies."""

import json

from crapette.coach.trophies.names import Trophy
from crapette.ui.app.routes import Place


def shelf(window):
    window.app.go(Place.SHELF)
    yield "empty"
    window.app.close()
    against = json.dumps(
        [[1, None, "Marie-Madeleine Roux", None], [2, None, "Wolfgang Maximilian", None]]
    )
    for trophy in Trophy:
        row = {
            "person": window.store.profile.id,
            "trophy": trophy,
            "earned_at": 1_758_000_000 * 10**6,
        }
        window.store.database.put(
            "trophies", row | {"commitment": "", "done": 0, "against": against}
        )
    window.app.go(Place.SHELF)
    for place in window.scene.widgets[: len(Trophy)]:
        window.scene.move_focus(place)
        yield place.label
    window.store.database.write("DELETE FROM trophies")
