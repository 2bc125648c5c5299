import pytest

from recommenders.errors import InputError
from recommenders.lexicons.formats import read_entries
from recommenders.lexicons.shipped import SHIPPED, read_shipped, shipped_names

SAVED = {
    "clean": "phrase\tlabel\tmore_is\ngreen bond\tmarket\tgood\nslack\tmacro\t\n",
    "Excel": "\ufeffPhrase;Label;More is\r\ngreen bond;Market;Good\r\n;;\r\nslack;MACRO;\r\n",
    "capitals": "PHRASE,LABEL,MORE_IS\nGREEN BOND,MARKET,GOOD\nSLACK,MACRO,\n",
    "title": "Terms\n\nphrase,label,more_is\ngreen bond,market,good\nslack,macro\n",
    "comments": '# phrase, label\nphrase,label,more_is\n"# Bonds, mostly",,\ngreen bond,market,good\nslack,macro\n',
    "padded": " phrase , label , more_is \n green  bond , market , good \n slack , macro ,\n",
    "other order and names": "#,Category,Notes,Term,more-is\n1,market,new,green bond,good\n2,macro,,slack,\n",
    "labels under any heading": "phrase,kind,more_is\ngreen bond,market,good\nslack,macro,\n",
    "no header": "green bond, market, good\nslack, macro\n",
}
LISTS = {
    "plain": ("slack\nrepo\n", ["slack", "repo"]),
    "with a header": ("Term\nslack\n", ["slack"]),
    "with title and header": ("Our words\n\nword\nslack\n", ["slack"]),
    "a heading among the words": ("slack\nrepo\n\nterm\nhaircut\n", ["slack", "repo", "term", "haircut"]),
    "comma in a phrase": ("slack\nrepo\nplant, property\n", ["slack", "repo", "plant, property"]),
    "abbreviations keep their capitals": ("SAFE\nWACC\n", ["SAFE", "WACC"]),
    "capitals": ("GREEN BOND\nREPO\nIT\n", ["green bond", "repo", "IT"]),
    "thesaurus": ("label\tkind\turi\nSlack\tpref\turn:1\n", ["Slack"]),
    "empty": ("", []),
}
TURTLE = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
<urn:all> a skos:ConceptScheme; skos:prefLabel "Our thesaurus"@en .
<urn:1> skos:prefLabel "Repo"@en-GB, "Pensionsgeschäft"@de; skos:altLabel "buyback"; skos:hiddenLabel "reppo"@en .
"""
XML = """<?xml version="1.0" encoding="UTF-8"?>
<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://www.w3.org/2004/02/skos/core#">
<Concept r:about="urn:1"><prefLabel xml:lang="en">Repo</prefLabel><altLabel>buyback</altLabel></Concept></r:RDF>
"""
MASTER = """Word,Seq_num,Negative,Positive,Uncertainty,Litigious,Strong_Modal,Weak_Modal
AARDVARK,1,0,0,0,0,0,0
BOTCHED,2,2009,0,0,0,0,0
DECLINED,3,2009,0,0,0,0,0
DROPPING,4,2009,0,0,0,0,0
DELIGHT,5,0,2009,0,0,0,0
GREATER,6,0,-2020,0,0,0,0
HAZY,7,2009,0,2011,0,0,0
SURELY,8,0,0,0,0,2009,0
WRIT,9,0,0,0,2009,0,0
"""
REFUSED = {
    "label": ("terms.csv", "phrase,label\n\nslack,makro\n", "line 3: unknown label 'makro'; use macro, market, .*none"),
    "column value": ("terms.csv", "phrase,more_is\nslack,up\n", "line 2: unknown more_is 'up'; use good, bad, neutral"),
    "part of speech": ("appraisal.csv", "phrase,pos\ndrop,nom\n", "line 2: unknown pos 'nom'; use ADJ"),
    "event type": ("event_triggers.csv", "phrase,caused\nsag,lower\n", "unknown caused 'lower'; use movement_up_gain"),
    "type of a price": ("event_triggers.csv", "phrase,of_price\nsag,commodity\n", "unknown of_price 'commodity'"),
    "type of the economy": ("event_triggers.csv", "phrase,of_economy\nsag,weak\n", "unknown of_economy 'weak'"),
    "need of a trigger": ("event_triggers.csv", "phrase,needs\nsag,neighbour\n", "'neighbour'; use theme, amount"),
    "need of an entity": ("event_entities.csv", "phrase,needs\ntin,theme\n", "'theme'; use neighbour"),
    "reach of a cue": ("event_cues.csv", "phrase,reaches\nease,subject object\n", "unknown reaches 'object'"),
    "misspelt column": ("terms.csv", "phrase,lable\nslack,macro\n", "'lable'.*rename it 'label'"),
    "no phrase column": ("terms.csv", "begriff,label\nslack,macro\n", "name the one with the words 'phrase'"),
    "no phrase": ("terms.csv", "phrase,label\n,macro\n", "line 2: the row has no phrase"),
    "no default label": ("appraisal.txt", "meh\n", "line 1: 'meh' has no label; give it one of attitude"),
    "two labels": ("terms.csv", "slack,macro\nslack,market\n", "line 2: 'slack' is market here and macro above"),
    "not UTF-8": ("terms.txt", "café\n".encode("cp1252"), "not UTF-8"),
    "UTF-16 without a mark": ("terms.txt", "slack\n".encode("utf-16-le"), "not UTF-8"),
    "empty replacement": ("terms.replace.csv", "phrase,label\n", "with nothing"),
    "workbook": ("terms.xlsx", b"PK", "save it as one of .tsv, .csv"),
    "broken RDF": ("terms.ttl", "<urn:1> a", "not valid RDF"),
    "no English": ("terms.ttl", TURTLE.replace("@en-GB", "@fr").replace('"buyback"', '"rachat"@fr'), "no English"),
    "dictionary as terms": ("terms.csv", MASTER, "start its name with 'appraisal'"),
    "dictionary cell": ("appraisal.csv", MASTER + "ZANY,10,yes\n", "line 11: negative is 'yes'"),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=list(SAVED))
def test_same_entries_however_saved(changes, content):
    assert changes("terms", {"terms.csv": content}) == {"+green bond|market|good", "+slack|macro"}


@pytest.mark.parametrize(("content", "phrases"), LISTS.values(), ids=list(LISTS))
def test_word_lists(changes, content, phrases):
    assert changes("terms", {"terms.txt": content}) == {f"+{phrase}|other-term" for phrase in phrases}


@pytest.mark.parametrize(
    "files", [{"terms.ttl": TURTLE.replace("\n", "\r")}, {"terms.rdf": "\ufeff" + XML}], ids=["Turtle", "XML"]
)
def test_skos(changes, files):
    assert changes("terms", files) == {"+Repo|other-term", "+buyback|other-term"}


def test_event_columns_in_any_spelling(changes):
    trigger = {"event_triggers.csv": "phrase,label,of_economy\nfizzle out,CRISIS,Slow-Weak\n"}
    assert changes("event_triggers", trigger) == {"+fizzle out|CRISIS|slow_weak"}
    cue = {"event_cues.csv": "phrase,label,reaches\nmuffle,EASED,Subject/complement\n"}
    assert changes("event_cues", cue) == {"+muffle|EASED|subject complement"}


@pytest.mark.parametrize("name", shipped_names())
def test_shipped_files_pass_the_checks_of_a_users_file(name):
    shipped = read_shipped(name)
    assert len(read_entries(SHIPPED / f"{name}.tsv", shipped)) == len(shipped.lexicon.entries)


def test_unnamed_column_of_notes_changes_nothing(changes):
    files = {"terms.csv": "phrase,label,\nslack,macro,ask Kim\ngreen bond,market,\n"}
    assert changes("terms", files) == {"+slack|macro", "+green bond|market"}


def test_skos_takes_nothing_from_other_files(changes, tmp_path):
    (tmp_path / "other.txt").write_text("private")
    doctype = f'<!DOCTYPE r [<!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">]><r:RDF'
    content = XML.replace("<r:RDF", doctype).replace("buyback", "&other;")
    assert changes("terms", {"terms.rdf": content}) == {"+Repo|other-term"}


@pytest.mark.parametrize("name", ["appraisal-lm.csv", "Loughran-McDonald_MasterDictionary_1993-2024.csv"])
def test_loughran_mcdonald_adds_only_what_is_missing(changes, name):
    assert changes("appraisal", {name: MASTER}) == {
        "+botched|attitude.no-appreciate|negative",
        "+delight|attitude.appreciate|positive",
        "+hazy|attitude.uncertainty|negative",
        "+surely|graduation.strong|ADJ ADV",
    }


@pytest.mark.parametrize(("file", "content", "message"), REFUSED.values(), ids=list(REFUSED))
def test_refused(changes, file, content, message):
    with pytest.raises(InputError, match=f"^{file}.*{message}"):
        changes(file.partition(".")[0], {file: content})
