"""An exported talk runs the model in JavaScript. Its slides must be the ones that Python makes.

The two encoders round differently, which can tip a close call. So most tests hand the scripts the
outputs of Python's encoder and expect the same slides, and one compares the encoders themselves.
"""

import gzip
import json
import random
import re
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest

from hattr_core import Model, Settings, Store
from hattr_core.charts.slides import audience
from hattr_core.charts.slides.phrase_slides import phrase_slide
from hattr_core.lexicon import lexicon
from hattr_core.model.composition import COMPOSITIONS
from hattr_core.model.selection import METHODS
from hattr_core.model.smoothing import encoder, pieces, smoothed
from hattr_core.model.typed import read_list
from hattr_core.patterns import SIDES
from hattr_core.store.building.build import build
from hattr_core.ui.present.sources import OFFLINE, source
from hattr_core.uses import Use

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed"),
]

PROGRAM = """
import { readFileSync } from "node:fs";
const { inputs, encoded } = JSON.parse(readFileSync(0, "utf8"));
const bytes = (name) => new Uint8Array(readFileSync(name));
const model = await Model.open(bytes("tables"), bytes("weights"));
if (encoded && model.smoothed) {
  model.smoothed.encode = (...text) => structuredClone(encoded[text]);
}
console.log(JSON.stringify(inputs.map((input) => CALL)));
"""
# Between them, these reach every kind of reading and of "No attribute", and of typing.
PHRASES = """
hot soup, hot chili, icy stare, loud shirt, red herring, grey area, municipal library, cold feet,
expensive watch, massive door, impolite waiter, grey colour, enormous ball, sweet smell, hot curry,
warm coffee, long time, hard frost, Big Apple, light jacket, monster truck, Hotter soups!,
the spiciest chilies, “better knives”, tiny mice, greyer colours, old women, 1. fast runners
"""
UNKNOWN = ["hot tteokbokki", "zorpy blorks", "heiße suppe", "hto soup"]
SENTENCES = [
    Use("hard", "bread", "The bread was [hard]."),
    Use("cold", "feet", "He warmed his [cold] feet by the stove."),
    Use("cold", "feet", "The groom got [cold] feet and called off the wedding."),
    Use("red", "ball", "a big [red] ball"),
    Use("hot", "it", "“It is far too [hot],” said Zoë’s aunt."),
    Use("big", "apple", "They moved to the [Big] Apple."),
    Use("bitter", "", "How [bitter], after all those years!"),
]


@pytest.fixture
def run(tmp_path):
    """run(model, call, inputs) evaluates `call` in the scripts, for each `input`."""

    def run(model, call, inputs, encoded=None):
        for name, data in audience.pack(model, [])._asdict().items():
            (tmp_path / name).write_bytes(data)
        program = source(*OFFLINE) + PROGRAM.replace("CALL", call)
        (tmp_path / "program.mjs").write_text(program, encoding="utf-8")
        given = json.dumps({"inputs": inputs, "encoded": encoded})
        command = ["node", "program.mjs"]
        return json.loads(subprocess.check_output(command, input=given.encode(), cwd=tmp_path))

    return run


@pytest.fixture
def compare(run, monkeypatch):
    """compare(model, typed, sentences) checks the file's slide for each."""
    encoded = {}

    def recording(texts):
        found = encoder.encode(texts)
        for text, *outputs in zip(texts, *(each.tolist() for each in found), strict=True):
            key = ",".join(map(str, [*text.pieces, *roles(text)]))
            encoded[key] = dict(zip(found._fields, outputs, strict=True))
        return found

    def compare(model, typed, sentences=()):
        uses = [*(read_list(text).phrases[0] for text in typed), *sentences]
        results = [replace(model.explain(*use), cues=()) for use in uses]
        texts = [*typed, *(use.sentence for use in sentences)]
        replies = run(model, "reply(model, input)", texts, encoded)
        for text, result, found in zip(texts, results, replies, strict=True):
            if not result.is_estimated and (result.unknown or not result.noun.typed):
                assert "problem" in found, text
                continue
            assert bool(found["slide"].pop("notice")) == bool(result.unknown), text
            apps = with_figures(phrase_slide(result), close_to)
            assert with_figures(found["slide"], float) == apps, text

    monkeypatch.setattr(smoothed, "encode", recording)
    return compare


def roles(text):
    return [text.role * (text.start <= at < text.stop) for at in range(len(text.pieces))]


def with_figures(data, convert):
    """Convert every figure of a slide, including those within its texts."""
    if isinstance(data, dict):
        return {key: with_figures(value, convert) for key, value in data.items()}
    if isinstance(data, list):
        return [with_figures(value, convert) for value in data]
    if isinstance(data, str):
        parts = re.split(r"(\d+(?:\.\d+|(?=%)))", data)
        parts[1::2] = map(convert, parts[1::2])
        return parts
    return data if isinstance(data, bool) else convert(f"{data:.4f}")


def close_to(figure):
    """Python computes in single precision, so a last digit may round the other way."""
    decimals = len(figure.partition(".")[2])
    return pytest.approx(float(figure), abs=1.01 * 10**-decimals)


def attested(store, count):
    """Draw phrases of frequent adjectives with nouns that they occur with."""
    draw = random.Random(0)
    frequent = [word for word in store.frequencies("adjective") if word.isalpha()][:1500]
    phrases = []
    for adjective in draw.sample(frequent, count):
        nouns = [noun for noun in store.attested_with("adjective", adjective) if noun.isalpha()]
        phrases.append(f"{adjective} {draw.choice(nouns[:10] or ['thing'])}")
    return phrases


@pytest.fixture(scope="module")
def shipped():
    return Store.open()


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ("attributes=everyday", 100),
        ("attributes=ten", 40),
        ("attributes=wide", 30),
        ("attributes=size,price,height,politeness filter=P1 weights=A2=0.5", 20),
        ("attributes=everyday select=mpc", 10),
        ("select=tsel threshold=12.5 compose=add", 10),
        ("compose=adjective", 10),
        ("model=paper", 40),
        ("model=paper attributes=wide select=esel", 40),
        ("model=paper select=tsel weights=A2=0.1,N2=0.3 filter=A3", 20),
        ("model=paper compose=pattern", 10),
    ],
)
def test_the_file_makes_the_apps_slides(compare, shipped, query, count):
    settings = Settings.from_query(dict(part.split("=", 1) for part in query.split()))
    typed = [phrase.strip() for phrase in PHRASES.split(",")] + attested(shipped, count)
    compare(Model(shipped, settings), typed + UNKNOWN, SENTENCES)


@pytest.mark.parametrize(
    "choice",
    [*({"select": each} for each in METHODS), *({"compose": each} for each in COMPOSITIONS)],
)
def test_the_file_has_every_method_and_composition(compare, store, choice):
    typed = ["hot soup", "hot chili", "enormous ball", "grey soup", "icy stare", "red herring"]
    compare(Model(store, Settings("smoothed", **choice)), typed)


def test_the_file_scores_own_attributes(compare, tmp_path):
    lines = ["a/DT fruity/JJ bouquet/NN", "a/DT zorpy/JJ bouquet/NN", "a/DT zorpy/JJ size/NN"]
    lines += ["a/DT zorpy/JJ wine/NN", "a/DT quazzy/JJ wine/NN"]
    lines += ["the/DT bouquet/NN of/IN the/DT wine/NN", "the/DT size/NN of/IN the/DT blork/NN"]
    (tmp_path / "wine.txt").write_text(" ./.\n".join(lines * 3) + " ./.\n")
    store = build([tmp_path / "wine.txt"], tmp_path / "wine", attributes=["size", "bouquet"])
    adjectives = ("fruity", "zorpy", "quazzy", "big")
    typed = [f"{a} {n}" for a in adjectives for n in ("wine", "blork", "dog")]
    compare(Model(store, Settings("smoothed")), typed)


def test_the_files_encoder_agrees_with_the_apps(run, store):
    long = "Nobody at the crêperie—not even Zoë’s 10-year-old—had expected, " * 3
    given = [
        ("", "hot", "soup", pieces.ADJECTIVE),
        ("", "tteokbokki", "", pieces.NOUN),
        ("", "", "", pieces.NOUN),
        ("熱い 🙂 a_b ", "Ice-Cold", " " + "x" * 41, pieces.ADJECTIVE),
        (long, "bitter", " news. " + long, pieces.ADJECTIVE),
        (long, "sharp", ".", pieces.ADJECTIVE),
        *((*use.parts(), pieces.ADJECTIVE) for use in SENTENCES),
    ]
    call = "[input = model.smoothed.marked(...input), model.smoothed.encode(...input)]"
    texts = [pieces.marked(*each) for each in given]
    found = run(Model(store, Settings("smoothed")), call, given)
    assert [marked for marked, _ in found] == [[list(each.pieces), roles(each)] for each in texts]
    for name, apps in encoder.encode(texts)._asdict().items():
        differences = np.abs(apps - [outputs[name] for _, outputs in found])
        assert differences.max() < 0.05, name
        assert differences.max(axis=1).mean() < 0.01, name


@pytest.mark.parametrize("name", ["smoothed", "paper"])
def test_the_file_finds_the_apps_lemmas(run, shipped, name):
    model, draw, known = Model(shipped, Settings(name)), random.Random(0), lexicon()
    lists = known.nouns, known.adjectives, known.plurals, known.graded, known.american
    words = [word for each in lists for word in draw.sample(sorted(each), 40)]
    words += ["gas", "species", "less", "men", "blork", "blorky", "blorx", "x-ray", "constructor"]
    forms = [word + ending for word in words for ending in ("", "s", "es", "er", "est")]
    forms += [word[:-1] + ending for word in words for ending in ("ies", "ier")]
    given = [(side, form) for side in SIDES for form in forms]
    found = run(model, "model.words.lookUp(...input)", given)
    apps = [model.look_up(*each) for each in given]
    assert [(w["lemma"], w["known"]) for w in found] == [(w.word, w.known) for w in apps]


def test_the_file_finds_a_sentences_adjective_and_noun(run, store):
    expected = {
        "big red ball": ["big", "ball"],
        "big [red] ball": ["red", "ball"],
        "The bag is light.": ["light", "bag"],
        "I left at ninety-four in a very heavy coat.": ["heavy", "coat"],
        "The painted owner wasn't here, and the soup seemed really hotter": ["hotter", "soup"],
        "She has a warm, kind heart.": ["warm", ""],
        "an [ice cold] beer": ["ice cold", "beer"],
        "My family isn’t big": ["big", "family"],
        "It's awfully cold today": ["cold", "it"],
        "very hot": ["hot", ""],
        "Looks good": ["good", ""],
        "a cold winter night": ["cold", "night"],
        "The cold water runs out": ["cold", "water"],
        "dogs barked": None,
        "the soup": None,
        "?!": None,
    }
    found = run(Model(store), "useIn(input, model.words)", list(expected))
    assert [use and [use["adjective"], use["noun"]] for use in found] == list(expected.values())


def test_a_very_large_store_keeps_the_talks_words_and_the_commonest(shipped, monkeypatch):
    monkeypatch.setattr(audience, "MOST_WORDS", 100)
    pack = audience.pack(Model(shipped, Settings("paper")), [Use("sacerdotal", "racehorses")])
    nouns = json.loads(gzip.decompress(pack.tables))["words"]["noun"]
    counted = dict(nouns["counted"])
    assert len(counted) == 101
    assert {"racehorse", "water"} <= set(counted)
    assert "soup" not in [*counted, *nouns["uncounted"]]  # unknown, rather than without hits
