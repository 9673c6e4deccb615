"""Writing once the entries that profiles share. In memory, each profile holds all of its own."""

from msgspec.structs import replace

from escarmouche.alterrag.catalogue.entries import Entry, reached_from
from escarmouche.alterrag.catalogue.profiles import Profile
from escarmouche.common.caching import cached_by_identity
from escarmouche.common.errors import InputError
from escarmouche.common.language import Message

Profiles = tuple[Profile, ...]
MOST_RULES = 2_000_000


@cached_by_identity(8)
def packed(profiles: Profiles) -> Profiles:
    """Leave out of each profile the entries that an earlier one holds just the same."""
    if not any(profile.rules for profile in profiles):
        return profiles
    seen: dict[str, Entry] = {}
    written = []
    for profile in profiles:
        new = [
            each
            for each in profile.rules[1:]
            if (old := seen.get(each.id)) is not each and old != each
        ]
        seen.update((each.id, each) for each in (*new, *profile.rules[:1]))
        written.append(replace(profile, rules=(*profile.rules[:1], *new)))
    return tuple(written)


def unpacked(profiles: Profiles) -> Profiles:
    """An id that a profile lacks is looked for in those before it."""
    if not any(profile.rules for profile in profiles):
        return profiles
    seen: dict[str, Entry] = {}
    whole, size = [], 0
    for profile in profiles:
        seen.update((each.id, each) for each in reversed(profile.rules))
        rules = reached_from(profile.rules[0], seen.get) if profile.rules else ()
        whole.append(replace(profile, rules=rules))
        if (size := size + len(rules)) > MOST_RULES:
            message = Message("The profiles hold at most {count} rules in all.", count=MOST_RULES)
            raise InputError(message, "profiles")
    return tuple(whole)


@cached_by_identity(8)
def outlined(profiles: Profiles) -> Profiles:
    return tuple(replace(profile, rules=(), options=()) for profile in profiles)
