"""Other answers to lesson 05's exercises: right ones in another style, and subtly wrong ones."""

from collections import Counter, defaultdict
from math import log, log2

import numpy as np

from dtcourse.exercises.l05_weather_information_gain.code import information_gain


def entropy__right_with_a_counter(labels):
    return -sum(n / len(labels) * log(n / len(labels), 2) for n in Counter(list(labels)).values())


def entropy__right_row_by_row(labels):
    return -np.log2((labels[:, None] == labels).mean(axis=1)).mean()


def entropy__wrong_beyond_two_classes(labels):
    return entropy__right_with_a_counter(labels == labels[0])


def entropy__wrong_for_text(labels):
    shares = np.bincount(labels) / len(labels)
    return -sum(p * log2(p) for p in shares if p)


def entropy__wrong_with_equal_counts_merged(labels):
    return -sum(n / len(labels) * log2(n / len(labels)) for n in {*Counter(list(labels)).values()})


bits = entropy__right_with_a_counter


def grouped(values, labels):
    groups = defaultdict(list)
    for value, label in zip(values, labels, strict=True):
        groups[value].append(label)
    return groups


def information_gain__right_from_the_joint_entropy(values, labels):
    return bits(values) + bits(labels) - bits(list(zip(values, labels, strict=True)))


def information_gain__right_with_groups(values, labels):
    groups = grouped(values, labels).values()
    return bits(labels) - sum(len(group) * bits(group) for group in groups) / len(labels)


gain = information_gain__right_with_groups


def information_gain__wrong_beyond_two_branches(values, labels):
    return gain(values == values[0], labels)


def information_gain__wrong_with_a_parent_of_one_bit(values, labels):
    return 1 - bits(labels) + gain(values, labels)


def most_informative__right_in_two_passes(columns, labels):
    gains = {name: gain(values, labels) for name, values in columns.items()}
    top = max(gains.values())
    return None if top <= 1e-9 else next(name for name in gains if gains[name] >= top - 1e-9)


def most_informative__right_with_argmax(columns, labels):
    joint = information_gain__right_from_the_joint_entropy
    gains = np.round([joint(values, labels) for values in columns.values()], 9)
    return np.array(list(columns))[gains.argmax()] if gains.max() > 0 else None


def most_informative__wrong_in_alphabetical_order(columns, labels):
    return most_informative__right_in_two_passes(dict(sorted(columns.items())), labels)


def most_informative__wrong_unless_the_node_is_pure(columns, labels):
    best = most_informative__right_in_two_passes(columns, labels)
    return best or (next(iter(columns)) if len(set(labels)) > 1 else None)


def most_informative__wrong_when_the_last_column_gains_nothing(columns, labels):
    gains = {name: round(information_gain(values, labels), 9) for name, values in columns.items()}
    return max(gains, key=gains.get) if [*gains.values()][-1] > 0 else None


def most_informative__wrong_by_the_last_name_in_the_alphabet(columns, labels):
    gain, name = max((round(information_gain(v, labels), 9), name) for name, v in columns.items())
    return name if gain > 0 else None


def step(columns, labels, vote):
    name = most_informative__right_in_two_passes(columns, labels)
    if not name:
        return {"prediction": vote(list(labels))}
    groups = grouped(columns[name], labels)
    return {"branches": {v: {"prediction": vote(groups[v])} for v in groups}, "column": name}


def id3_step__right_with_numpy_keys_in_any_order(columns, labels):
    return step(columns, labels, lambda group: max(sorted(group), key=group.count))


def id3_step__wrong_with_the_first_label_seen_at_a_tie(columns, labels):
    return step(columns, labels, lambda group: Counter(group).most_common(1)[0][0])


def id3_step__wrong_with_the_last_column_left_out(columns, labels):
    kept = dict(list(columns.items())[:2])
    return id3_step__right_with_numpy_keys_in_any_order(kept, labels)


def gain_ratio__right_from_sizes(values, labels):
    sizes = np.array([len(group) for group in grouped(values, labels).values()]) / len(values)
    return gain(values, labels) / -(sizes @ np.log2(sizes)) if len(sizes) > 1 else 0


def gain_ratio__right_in_a_line(values, labels):
    return gain(values, labels) / (bits(values) or 1)


def gain_ratio__wrong_below_one_bit(values, labels):
    return gain(values, labels) / max(bits(values), 1)


def gain_ratio__wrong_with_mixed_units(values, labels):
    return gain_ratio__right_in_a_line(values, labels) / log(2)


EQUIVALENT = {
    "id3_step": {
        "branches = {value: leaf(labels[values == value]) for value in np.sort(values).tolist()}": (
            "A repeated value gets the same leaf again."
        )
    },
    "most_informative": {
        "if gain >= best_gain + 1e-09:": "No two gains of so few rows differ by exactly 1e-9."
    },
}
