"""Builds Python values from what values.ts writes."""

import datetime

EPOCH = datetime.datetime(1970, 1, 1, tzinfo=datetime.timezone.utc)


class Foreign:
    """A value that Python has no type for. It equals only itself."""

    def __init__(self, label):
        self.__label = label

    def __repr__(self):
        return self.__label


class Instance:
    """An instance of a class. Its fields are attributes, and `vars` gives just those."""

    __slots__ = ("__label", "__dict__")

    def __init__(self, label, fields):
        self.__label = label
        vars(self).update(fields)

    def __repr__(self):
        return f"{self.__label} {vars(self)!r}"

    def __eq__(self, other):
        return isinstance(other, Instance) and (self.__label, vars(self)) == (other.__label, vars(other))

    def __hash__(self):
        return hash(self.__label)


class FrozenDict(dict):
    """A dict in a set, or as a key."""

    def __hash__(self):
        return hash(frozenset(self.items()))


def build_date(milliseconds, label):
    try:
        return EPOCH + datetime.timedelta(milliseconds=float(milliseconds))
    except (OverflowError, ValueError):
        return Foreign(label)


def build(wire, must_hash=False):
    if not isinstance(wire, list):
        return wire
    tag, *parts = wire
    if tag == "int":
        return int(parts[0], 16)
    if tag == "float":
        return float(parts[0])
    if tag == "date":
        return build_date(*parts)
    if tag == "list":
        return (tuple if must_hash else list)([build(part, must_hash) for part in parts])
    if tag == "set":
        return (frozenset if must_hash else set)([build(part, True) for part in parts])
    if tag == "dict":
        entries = [(build(key, True), build(item, must_hash)) for key, item in zip(parts[::2], parts[1::2])]
        return (FrozenDict if must_hash else dict)(entries)
    if tag == "instance":
        return Instance(parts[0], build(parts[1]))
    return Foreign(parts[0])
