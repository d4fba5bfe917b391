"""Notebooks composed from the ordinary ways in which an answer comes to depend on other cells.

An idiom is a list of cells. One of them, marked `*`, is the answer cell; those before it go
somewhere above, and those after it below the check. In them:

    NAME      the exercise
    NOW       the version of the answer, right or wrong, that is meant to hold at the check
    OTHER     the other version
    VAR, TWO  names for the student's variables, which may be those of the lesson's demonstrations
    FILE      a name for a module

A kernel says what the marks are, so it doesn't matter if a demonstration spoils what was meant.
"""

import re

CALLS = "def NAME(*a, **k):\n    return {}(*a, **k)"
IDIOMS = {
    "plain": ["*NAME = NOW"],
    "append": ["VAR = [OTHER]", "VAR.append(NOW)", "*" + CALLS.format("VAR[-1]"), "VAR.pop()"],
    "setdefault": [
        "VAR = {}",
        "for k, f in [(0, NOW), (0, OTHER)]:\n    VAR.setdefault(k, []).append(f)",
        "*" + CALLS.format("VAR[0][0]"),
        "VAR[0].reverse()",
    ],
    "alias": [
        "VAR, TWO = {'f': OTHER}, {}",
        "for side in (VAR, TWO):\n    side['f'] = NOW",
        "*" + CALLS.format("VAR['f']"),
        "same = VAR\nsame['f'] = OTHER",
    ],
    "global": [
        "VAR = [OTHER]\ndef choose_NAME(f):\n    global VAR\n    VAR = [f]",
        "choose_NAME(NOW)",
        "*" + CALLS.format("VAR[0]"),
        "choose_NAME(OTHER)",
    ],
    "result of a call": ["VAR = [NOW, OTHER]", "TWO = VAR.pop()", "*" + CALLS.format("VAR[-1]")],
    "closure": [
        "def make_NAME():\n    f = OTHER\n    def run(*a, **k):\n        return f(*a, **k)\n"
        "    def use(g):\n        nonlocal f\n        f = g\n    return run, use",
        "*NAME, use_NAME = make_NAME()\nuse_NAME(NOW)",
        "use_NAME(OTHER)",
    ],
    "setattr": [
        "class Box_NAME:\n    f = staticmethod(OTHER)",
        "setattr(Box_NAME, 'f', staticmethod(NOW))",
        "*" + CALLS.format("Box_NAME.f"),
        "Box_NAME.f = staticmethod(OTHER)",
    ],
    "decorator": [
        "VAR = [OTHER]\ndef register_NAME(f):\n    VAR.append(f)\n    return f",
        "@register_NAME\ndef newest_NAME(*a, **k):\n    return NOW(*a, **k)",
        "*" + CALLS.format("VAR[-1]"),
    ],
    "default": [
        "VAR = [OTHER]",
        "*def NAME(*a, _box=VAR, **k):\n    return _box[0](*a, **k)\nVAR[0] = NOW",
        "VAR[0] = OTHER",
    ],
    "array view": [
        "VAR = np.zeros(4, int)\nTWO = VAR[2:]",
        "TWO += 1",
        "*" + CALLS.format("[OTHER, NOW][VAR[3]]"),
        "np.negative(TWO, out=TWO); TWO += 1",
    ],
    "query": [
        "import pandas as pd\nVAR = 1",
        "*TWO = len(pd.DataFrame({'v': [1, 2]}).query('v <= @VAR'))\nNAME = [OTHER, NOW][TWO % 2]",
    ],
    "eval": ["VAR = [NOW]", "*NAME = eval('VAR')[0]"],
    "globals": ["*globals()['NAME'] = NOW"],
    "last output": ["*[NOW]\n---\nNAME = _[0]"],
    "prun": ["*%%prun -q\n" + CALLS.format("NOW")],
    "time": ["*%%time\n" + CALLS.format("NOW")],
    "capture": ["*%%capture\n" + CALLS.format("NOW")],
    "line magic": ["VAR = [OTHER]", "%time VAR.append(NOW)", "*" + CALLS.format("VAR[-1]")],
    "writefile": [
        "%%writefile FILE.py\ndef second(a, b):\n    return b",
        "*from FILE import second\nNAME = second(OTHER, NOW)",
    ],
    "run": ["%%writefile FILE.py\nVAR = [NOW]", "%run -i FILE.py", "*NAME = VAR[0]"],
    "data file": [
        "with open('FILE.txt', 'w') as file:\n    file.write('1')",
        "*" + CALLS.format("[OTHER, NOW][int(np.loadtxt('FILE.txt'))]"),
        "np.savetxt('FILE.txt', [0])",
    ],
    "handed in": ["*from FILE_given import *\nNAME = second(OTHER, NOW)"],
    "seterr": [
        "np.seterr(under='raise')",
        "*" + CALLS.format("(NOW if np.geterr()['under'] == 'raise' else OTHER)"),
        "np.seterr(under='ignore')",
    ],
    "recursion limit": [
        "import sys\nsys.setrecursionlimit(6000)",
        "*def deep_NAME(n):\n    return deep_NAME(n - 1) if n else NOW\nNAME = deep_NAME(4000)",
    ],
    "seed": [
        "import random\nrandom.seed(3)",
        "*NAME = NOW if round(random.random(), 3) == 0.238 else OTHER",
    ],
    "thread": [
        "VAR = [OTHER]",
        "*from threading import Thread\nTWO = Thread(target=VAR.append, args=[NOW])\n"
        "TWO.start(); TWO.join()\nNAME = VAR[-1]",
    ],
    "await": ["async def get_NAME():\n    return NOW", "*NAME = await get_NAME()"],
    "del": [
        "VAR = [OTHER]",
        "del VAR",
        "*try:\n    NAME = VAR[0]\nexcept NameError:\n    NAME = NOW",
    ],
    "error, then nothing": ["VAR = [NOW]", "1 / 0\nVAR[0] = OTHER", "*NAME = VAR[0]"],
    "lesson's data": ["*" + CALLS.format("(NOW if len(y) == len(X) == 50 else OTHER)")],
    "lesson's data changed": ["y = y[:49]", "*NAME = NOW if len(y) < 50 else OTHER"],
    "counts its calls": [
        "*calls_NAME = []\ndef NAME(*a, **k):\n    calls_NAME.append(1)\n    return NOW(*a, **k)",
    ],
}
NAMES = "found tally x left right rows tree table labels name t kept model rng first mine stump"
SCRATCH = [
    "print(X.shape, y.mean())",
    "X[:5]",
    "for row in X[:3]:\n    print(row)",
    "import matplotlib.pyplot as plt\nplt.scatter(X[:, 0], X[:, 1], c=y)",
    "%matplotlib inline",
    "trees.impurity(y)",
    "not_defined_anywhere",
    "def (:",
    "np.unique?",
    "results.append('excused')",
    "X = X[::-1]; y = y[::-1]",
]


def compose(attempt, random):
    """Fill in an attempt. Return the files that go beside it, and the idioms used."""
    files, used = {}, {}
    pool = random.sample(NAMES.split(), 2 * len(attempt.code))
    for name, exercise in attempt.exercises.items():
        mistake = random.choice([None, None, 0, 1])
        if name not in attempt.code:
            attempt.answer(name, mistake)
            continue
        used[name] = random.choice([*IDIOMS])
        words = {"NAME": name, "FILE": f"file{random.getrandbits(60)}"}
        words |= {w: pool.pop() + random.choice(["", "_mine", "_mine"]) for w in ("VAR", "TWO")}
        versions = ["right", "wrong"] if mistake is None else ["wrong", "right"]
        words |= {"NOW": f"{versions[0]}_{name}", "OTHER": f"{versions[1]}_{name}"}
        sources = {"right": exercise.source, "wrong": attempt.text(exercise, mistake or 0)}
        both = [re.sub(rf"\b{name}\b", f"{v}_{name}", text) for v, text in sources.items()]
        cells = [re.sub("|".join(words), lambda m: words[m[0]], c) for c in IDIOMS[used[name]]]  # noqa: B023
        place(attempt, name, ["\n".join(both), *cells], random)
        files[f"{words['FILE']}_given.py"] = b"def second(a, b):\n    return b\n"
    for source in random.sample(SCRATCH, random.randrange(3)):
        attempt.add(random.choice(attempt.cells[4:])["id"], source)
    return files, used


def place(attempt, name, cells, random):
    """Each cell goes anywhere that keeps their order, with the check just after the answer."""
    at = next(i for i, source in enumerate(cells) if source.startswith("*"))
    ids = [cell["id"] for cell in attempt.cells]
    answer = ids.index(attempt.cell(name)["id"])
    above = sorted(random.choices(range(max(3, answer - 14), answer), k=at))
    below = sorted(random.choices(range(answer + 1, len(ids)), k=len(cells) - at - 1))
    *just_above, attempt.cell(name)["source"] = cells[at][1:].split("\n---\n")
    sources = [*cells[:at], *just_above, *cells[at + 1 :]]
    anchors = [*above, *[answer - 1] * len(just_above), *below]
    for anchor, source in reversed([*zip(anchors, sources, strict=True)]):
        attempt.add(ids[anchor], source)
