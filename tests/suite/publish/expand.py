"""Prints the start and title of every occurrence in a feed, as an independent reader sees it.

Usage: expand.py FEED
"""

import re
import sys
from pathlib import Path

import icalendar
import recurring_ical_events


def occurrences(feed: bytes) -> list[str]:
    # Under a name that it does not know, the reader must use the feed's own rules for the zone.
    calendar = icalendar.Calendar.from_ical(re.sub(rb"TZID([:=])[^:\r]+", rb"TZID\1Own", feed))
    errors = [error for component in calendar.walk() for error in component.errors]
    if errors:
        sys.exit(f"invalid feed: {errors}")
    events = recurring_ical_events.of(calendar).all()
    return sorted(f"{event['DTSTART'].dt.isoformat()} {event['SUMMARY']}" for event in events)


if __name__ == "__main__":
    print(*occurrences(Path(sys.argv[1]).read_bytes()), sep="\n")
