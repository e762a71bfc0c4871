"""Dates and times as the player's language writes them, whatever locales the system has."""

from datetime import date, datetime, timedelta

from crapette.ui.text.i18n import _, pgettext


def full(day: date) -> str:
    """A date such as 25 December 2026."""
    return pgettext("a date", "{day} {month} {year}").format(**_parts(day), year=day.year)


def near(day: date, today: date) -> str:
    """Today, Yesterday, 3 March, or with its year if that is another."""
    if day == today:
        return _("Today")
    if day == today - timedelta(days=1):
        return _("Yesterday")
    if day.year != today.year:
        return full(day)
    return pgettext("a date", "{day} {month}").format(**_parts(day))


def with_weekday(day: date) -> str:
    """A date such as Friday 25 December."""
    names = pgettext("seven weekdays", "Monday Tuesday Wednesday Thursday Friday Saturday Sunday")
    pattern = pgettext("a date", "{weekday} {day} {month}")
    return _capital(pattern.format(**_parts(day), weekday=names.split()[day.weekday()]))


def month(day: date) -> str:
    """A month such as December 2026."""
    return _capital(_("{month} {year}").format(**_parts(day), year=day.year))


def short_weekdays() -> list[str]:
    """The short names of the weekdays, from Monday."""
    return pgettext("seven short weekdays", "Mon Tue Wed Thu Fri Sat Sun").split()


def first_weekday() -> int:
    """The first column of a calendar, with Monday as 0."""
    return int(pgettext("the first day of a calendar’s week: 0 for Monday, 6 for Sunday", "0"))


def day_of(time: datetime) -> str:
    """The day of a time by this computer's clock, as `near` writes it."""
    return near(time.astimezone().date(), datetime.now().astimezone().date())


def time_of(time: datetime) -> str:
    local = time.astimezone()
    return pgettext("a time", "{hour}:{minute}").format(hour=local.hour, minute=f"{local:%M}")


def when(time: datetime) -> str:
    """A time such as "Yesterday, 21:05"."""
    return pgettext("a date", "{day}, {time}").format(day=day_of(time), time=time_of(time))


def _parts(day: date) -> dict[str, object]:
    months = pgettext(
        "twelve months, as inside a date",
        "January February March April May June July August September October November December",
    )
    number = pgettext("the first of a month", "1") if day.day == 1 else day.day
    return {"day": number, "month": months.split()[day.month - 1]}


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]
