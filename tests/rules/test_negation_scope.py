import pytest

from recommenders.rules.denial import negators
from recommenders.rules.negation_scope import NegationScopeRecommender
from tests.markup import suggested, unmark

SCOPES = {
    "subject in, cue out": "[Output did|negated] not [rise|negated].",
    "emoji and contraction": "📉 [Exports did]n’t [recover].",
    "negated subject": "No [bank raised its dividend].",
    "negated object": "[The company has] no [debt].",
    "ends at but": "[Demand did] not [fall], but prices rose.",
    "ends at because": "[We did] not [invest] because rates were high.",
    "ends at a semicolon": "[Wages did] not [rise]; prices did.",
    "leading clause left out": "Although sales rose, [profits did] not [grow].",
    "reporting clause left out": "Members noted that [inflation had] not [eased].",
    "complement clause kept": "[We do] not [think that rates will fall].",
    "shared subject": "[Revenue] rose but [did] not [reach the target].",
    "or stays inside": "[We will] not [sell or close the plant].",
    "aside before the complement": "[There is] no [sign, however, of a recovery].",
    "percent sign kept": "[Inflation did] not [reach 2%].",
    "without": "Sales grew without [any price cuts].",
    "noun cue": "The lack [of demand] hurt sales.",
    "verb cue": "[The hike] failed [to curb inflation].",
    "two clauses": "[Sales did] not [rise], and [costs did] not [fall].",
    "nested scope joins the wider": "[We do] not [believe that banks can not lend].",
    "reply": "No, sales rose.",
    "false cue": "Prices not only rose, they doubled.",
    "cue alone": "Not",
}

NEGATORS = {
    "verb": ("Output did not [rise].", ["not"]),
    "predicate": ("Demand is not [strong].", ["not"]),
    "adjective of a denied noun": ("There was no [significant] increase.", ["no"]),
    "verb of a denied subject": ("No bank [raised] its dividend.", ["No"]),
    "verb of a denied pronoun": ("None of the banks [raised] its dividend.", ["None"]),
    "fail to": ("The hike failed to [curb] inflation.", ["failed"]),
    "refuse to": ("The bank refused to [cut] rates.", ["refused"]),
    "unable to": ("We were unable to [raise] prices.", ["unable"]),
    "no sign of": ("Inflation shows no sign of [slowing].", ["no"]),
    "no evidence yet of": ("There is no evidence yet of a [slowdown].", ["no"]),
    "absent": ("Sales will grow, absent a [recession].", ["absent"]),
    "lack of": ("A lack of [growth] hurt the shares.", ["lack"]),
    "without": ("Sales grew without [raising] costs.", ["without"]),
    "little": ("Yields were little [changed].", ["little"]),
    "no longer": ("Prices are no longer [falling].", ["no longer"]),
    "raised from the complement": ("The bank does not expect yields to [fall].", ["not"]),
    "passive subject": ("A [recovery] is not expected.", ["not"]),
    "subject that did not occur": ("The [recovery] did not materialize.", ["not"]),
    "prevent from": ("High margins prevented inflation from [falling].", ["prevented"]),
    "or": ("Prices did not rise or [fall].", ["not"]),
    "neither": ("Prices neither [rose] nor fell.", ["neither"]),
    "double": ("Profits did not fail to [rise].", ["not", "fail"]),
    "after but": ("Demand did not fall, but prices [rose].", []),
    "after and": ("Demand did not fall and prices [rose].", []),
    "adjunct clause": ("Rates did not rise when inflation [jumped].", []),
    "relative clause": ("We did not sell the unit that [grew].", []),
    "ordinary subject": ("The [slowdown] did not hurt margins.", []),
    "ordinary object": ("The hike failed to curb the [surge].", []),
    "cue inside the subject": ("Banks with no debt [grew].", []),
    "verb before without": ("Sales [grew] without raising costs.", []),
    "verb of a noun cue": ("A lack of growth [hurt] the shares.", []),
    "no doubt affirms": ("There is no doubt that prices will [rise].", []),
    "never higher affirms": ("Profits have never been [higher].", []),
    "upper limit": ("Costs [rose] no more than 2%.", []),
    "not only": ("Prices not only [rose], they doubled.", []),
}


@pytest.mark.parametrize("marked", SCOPES.values(), ids=list(SCOPES))
def test_scopes(toolkit, marked):
    assert suggested(NegationScopeRecommender(toolkit), marked) == marked


def test_scope_names_its_cue_and_is_no_surer_than_it(toolkit):
    sentences = [toolkit.analyzer.sentence(text) for text in ("Prices never moved.", "Prices barely moved.")]
    [plain, _], [near, _] = NegationScopeRecommender(toolkit).find(sentences)
    assert 1 >= plain.score > near.score > 0
    assert plain.explanation == "Negated by “never”"


@pytest.mark.parametrize(("marked", "cues"), NEGATORS.values(), ids=list(NEGATORS))
def test_negators(toolkit, marked, cues):
    text, [span] = unmark(marked)
    sentence = toolkit.analyzer.sentence(text)
    [token] = sentence.tokens_in(*span.bounds)
    assert [cue.text for cue in negators(token, sentence, toolkit.lexicons)] == cues
