"""Phrases in a store: counts, documents, sentences, links, and own patterns."""

import json
import random

import pyarrow as pa
import pytest

from hattr_core.cli import occurrences
from hattr_core.errors import InputError, StoreError
from hattr_core.store.building import buckets
from hattr_core.store.building.build import build
from hattr_core.store.report import Report


@pytest.fixture(scope="module")
def built(paths, tmp_path_factory):
    return build(paths, tmp_path_factory.mktemp("built") / "s", patterns="Nice=[JJ] to the ATTR")


def rows(table):
    return table.to_numpy().tolist()


def test_every_phrase_is_counted_with_its_documents(built):
    assert rows(built.phrases.rows()) == [
        ["big", "ball", "short", 1, 1],
        ["gray", "sky", "short", 1, 1],
        ["grey", "ball", "short", 1, 1],
        ["grey", "sky", "short", 2, 2],
        ["hot", "soup", "long", 60, 1],
        ["hot", "soup", "short", 1, 1],
        ["sweet", "sky", "short", 1, 1],
    ]
    assert (built.phrases.note, built.phrases.absence) == ("", "does not occur")


def test_spellings_count_together(built):
    assert rows(built.phrases.table("Gray", "sky")) == [["gray", "sky", "short", 3, 2]]
    assert rows(built.phrases.table(nouns=["sky"])) == [
        ["grey", "sky", "short", 3, 2],
        ["sweet", "sky", "short", 1, 1],
    ]
    assert built.phrases.table([]).empty


def test_a_phrase_has_its_rates_and_log_dice(built):
    found = built.phrases.frequency("gray", "sky")
    assert (found.count, found.documents) == (3, 2)
    assert found.log_dice == pytest.approx(13.585, abs=1e-3)  # 14 + log2(2 * 3 / (4 + 4))
    assert rows(found.by_subcorpus) == [["long", 0, 0, 300, 0], ["short", 3, 2, 22, 3e6 / 22]]
    assert built.phrases.frequency("hot", "soup", "long").per_million == 200_000
    absent = built.phrases.frequency("hot", "sky")
    assert (absent.count, absent.documents, absent.log_dice) == (0, 0, None)
    assert built.phrases.sources("hot", "sky").empty
    assert built.phrases.concordance("hot", "sky").empty
    with pytest.raises(InputError, match="It has long, short"):
        built.phrases.frequency("hot", "soup", "nowhere")


def test_documents_of_several_phrases_count_once(built):
    table = built.phrases.table(["gray", "big", "hot"])
    counted = built.phrases.count_documents(table, ["adjective"])
    assert counted.to_dict() == {"big": 1, "gray": 3, "hot": 2}
    assert built.phrases.count_documents(table, ["subcorpus"]).to_dict() == {"long": 1, "short": 3}
    assert built.phrases.count_documents(table[:0], ["adjective"]).empty


def test_a_concordance_is_whole_and_in_order(built):
    lines = built.phrases.concordance("hot", "soup")
    assert lines["right"].tolist() == [*(f"n{n}." for n in range(60)), "."]
    assert rows(lines)[-1] == [
        *("A big grey ball in", "hot soup", ".", "short", "short.jsonl", ""),
        "A big grey ball in [hot] soup.",
    ]


def test_counts_can_be_limited_to_a_construction(tmp_path):
    texts = ["We ate hot soup. The soup was hot. It is not hot.", "The soup is hot.", "Hot soup!"]
    (tmp_path / "a.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in texts))
    phrases = build([tmp_path / "a.jsonl"], tmp_path / "s").phrases
    assert rows(phrases.rows()) == [["hot", "it", "a", 1, 1], ["hot", "soup", "a", 4, 3]]
    for name in ("attributive", "predicative"):
        assert rows(phrases.limited(name).rows(nouns="soup")) == [["hot", "soup", "a", 2, 2]]
    lines = phrases.limited("predicative").concordance("hot", "soup")
    assert lines["match"].tolist() == ["soup was hot", "soup is hot"]
    with pytest.raises(InputError, match="Choose from attributive"):
        phrases.limited("postposed")


REVIEWS = {
    "a.csv": "Stars,text,user\n5,We ate hot soup.,ann\n1,We ate cold soup.,\n",
    "a.jsonl": '{"Stars": 5.0, "text": "We ate hot soup.", "user": "ann", "tags": ["x"]}\n'
    '{"Stars": 1, "text": "We ate cold soup.", "user": null}',
    "a.xml": '<c><doc Stars="5" user="ann">We ate hot soup.</doc><doc stars="1">So cold.</doc></c>',
    "a.vrt": '<doc Stars="5" user="ann">\nhot\tJJ\nsoup\tNN\n</doc>\n'
    '<doc stars="1">\ntea\tNN\n</doc>',
}


@pytest.mark.parametrize("name", REVIEWS)
def test_short_fields_are_kept_and_without_sentences_only_the_named(tmp_path, name):
    def fields(**options):
        store = build([tmp_path / name], tmp_path / "s", **options)
        table = store.table("fields").to_pandas()
        assert store.manifest.fields == table["field"].unique().tolist()
        assert (
            f"Fields       {', '.join(store.manifest.fields) or 'none'}"
            in Report.of(store).to_text()
        )
        return rows(table.assign(field=table["field"].str.lower()))

    (tmp_path / name).write_text(REVIEWS[name])
    assert fields() == [[0, "stars", "5"], [0, "user", "ann"], [1, "stars", "1"]]
    assert fields(sentences=False) == []
    assert fields(sentences=False, fields=["STARS"]) == [[0, "stars", "5"], [1, "stars", "1"]]
    with pytest.raises(InputError, match=r"(?i)no record has a short field “year”.*stars"):
        fields(fields=["year"])


def test_without_sentences_no_table_holds_the_text(tmp_path, contents):
    text = "Zelda quaffed tea with a bitter taste yesterday. The soup was awfully hot."
    (tmp_path / "a.csv").write_text(f"stars,user,text\n5,zorro,{text}\n")
    whole = build([tmp_path / "a.csv"], tmp_path / "whole")
    bare = build([tmp_path / "a.csv"], tmp_path / "bare", sentences=False, fields=["stars"])
    secrets = ["Zelda", "quaffed", "yesterday.", "awfully", "zorro"]
    assert [word for word in secrets if word in str(contents(whole.path))] == secrets
    assert [word for word in secrets if word in str(contents(bare.path))] == []
    assert rows(bare.table("fields").to_pandas()) == [[0, "stars", "5"]]
    assert bare.table("pairs") == whole.table("pairs") and len(bare.table("pairs")) == 2


@pytest.mark.parametrize("size", [90, 400])
def test_shards_and_buckets_do_not_show(built, paths, contents, monkeypatch, tmp_path, size):
    monkeypatch.setattr(buckets, "BUCKET_BYTES", size)
    build(paths, tmp_path / "s", patterns=["Nice=[JJ] to the ATTR"], shard_bytes=size)
    assert contents(tmp_path / "s") == contents(built.path)


@pytest.mark.parametrize("size", [70, 230, 10**6])
@pytest.mark.parametrize("opening", ["<doc>", '<doc id="same">', '<doc id="d{}">'])
def test_marked_documents_are_counted_for_any_sharding(tmp_path, opening, size):
    sentence = "<s>\nThe\tDT\nhot\tJJ\nsoup\tNN\n.\tSENT\n</s>\n"
    text = "".join(f"{opening.format(n)}\n{sentence * (1 + n % 3)}</doc>\n" for n in range(9))
    (tmp_path / "a.vrt").write_text(text)
    store = build([tmp_path / "a.vrt"], tmp_path / "s", shard_bytes=size)
    assert rows(store.phrases.rows()) == [["hot", "soup", "a", 18, 9]]
    assert store.table("documents")["words"].to_pylist() == [3, 6, 9] * 3
    assert len(store.table("fields")) == 9 * ("id" in opening)


def test_buckets_stay_small_when_all_words_are_alike(monkeypatch, tmp_path):
    monkeypatch.setattr(buckets, "BUCKET_BYTES", 2000)
    rng = random.Random(1)
    words = [f"zz{rng.randrange(3000)}" for _ in range(5000)]
    tables = [pa.table({"word": words[at : at + 100]}) for at in range(0, len(words), 100)]
    parts = list(buckets.by_key(lambda: tables, ["word"], tmp_path))
    assert max(part.nbytes for part in parts) <= 2000
    assert [word for part in parts for word in sorted(part["word"].to_pylist())] == sorted(words)
    assert not list(tmp_path.iterdir())


def test_a_sample_says_so(paths, tmp_path, capsys):
    (tmp_path / "big.txt").write_text("We/PRP ate/VBD hot/JJ soup/NN now/RB ./.\n" * 1000)
    store = build([tmp_path / "big.txt"], tmp_path / "s", pair_sample=1000)
    found = store.phrases.frequency("hot", "soup")
    assert 100 < found.count < 300
    assert found.per_million == pytest.approx(200_000, rel=0.02)
    assert "a sample of" in store.phrases.note
    assert "counted in a sample of" in Report.of(store).to_text()
    assert store.phrases.absence == "does not occur in the sample"
    assert len(store.phrases.concordance("hot", "soup")) == found.count
    assert store.table("documents")["words"].to_pylist() == [store.phrases.words()]
    occurrences.phrases(store.path)
    assert capsys.readouterr().out.splitlines()[0].endswith(",documents,sample_words")
    none = build(paths, tmp_path / "none", pair_sample=0).phrases
    assert (none.table().empty, none.absence) == (True, "was not counted")
    assert none.sources("hot", "soup").empty


@pytest.mark.slow
def test_without_sentences_a_phrase_has_linked_sources(tmp_path):
    records = [{"title": "Unlinked", "url": "javascript:x", "text": "We ate hot soup."}]
    records += [
        {"title": "Series", "url": "https://example.org/s", "text": "We ate hot, sour soups."}
    ]
    records += [
        {"title": f"T{n}", "url": f"https://example.org/{n}", "text": "We ate hot soup."}
        for n in (1, 2)
    ]
    (tmp_path / "web.jsonl").write_text("".join(json.dumps(each) + "\n" for each in records))
    (tmp_path / "table.csv").write_text(
        "title,url,text\nC,http://example.org/c,He had a red ball.\n"
    )
    paths = [tmp_path / "web.jsonl", tmp_path / "table.csv"]
    phrases = build(paths, tmp_path / "s", sentences=False).phrases
    assert phrases.sources("hot", "soup", most=9)["link"].tolist() == [
        "",
        "https://example.org/s#:~:text=hot%2C%20sour%20soups",
        "https://example.org/1#:~:text=hot%20soup",
        "https://example.org/2#:~:text=hot%20soup",
    ]
    assert phrases.sources("red", "ball")["link"][0] == "http://example.org/c#:~:text=red%20ball"
    assert phrases.count_documents(phrases.table("hot"), ["adjective"])["hot"] == 4
    with pytest.raises(StoreError, match="keeps no sentences"):
        phrases.concordance("hot", "soup")


def test_own_patterns_are_matched_and_recorded(built):
    assert built.patterns["Nice"].marked == "[JJ] to the ATTR"
    assert built.manifest.hits["Nice"] == 1
    assert built.concordance("adjective", "sweet", "taste")["pattern"].tolist() == ["Nice"]
    assert "Nice*" in Report.of(built).to_text()


def test_the_commands_take_words_as_they_are_typed(built, capsys):
    occurrences.phrases(built.path, "Gray, big", "skies")
    assert capsys.readouterr().out.splitlines() == [
        "adjective,noun,subcorpus,count,documents",
        "gray,sky,short,1,1",
        "grey,sky,short,2,2",
    ]
    occurrences.concordance("hotter", "Soups", built.path)
    printed = capsys.readouterr()
    assert printed.out.startswith("left,match,right,subcorpus,document,link\nWe ate,hot soup,n")
    assert len(printed.out.splitlines()) == 62 and not printed.err
    occurrences.concordance("hot", "sky", built.path)
    assert "“hot sky” does not occur." in capsys.readouterr().err


def test_latin_plurals_are_lemmatised(tmp_path):
    (tmp_path / "a.txt").write_text("The/DT long/JJ setae/NN and/CC social/JJ media/NNS ./.\n" * 3)
    assert set(build([tmp_path / "a.txt"], tmp_path / "s").pairs["noun"]) == {"seta", "media"}


@pytest.mark.parametrize("pair_sample", [None, 1000])
def test_a_shard_without_text_has_no_document(tmp_path, pair_sample):
    files = {"a.txt": "hot/JJ soup/NN ./.", "b.html": "<p></p>", "c.txt": "hot/JJ soup/NN !/."}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    store = build([tmp_path / name for name in files], tmp_path / "s", pair_sample=pair_sample)
    assert store.table("documents")["title"].to_pylist() == ["a.txt", "c.txt"]
    assert store.phrases.sources("hot", "soup")["title"].tolist() == ["a.txt", "c.txt"]
