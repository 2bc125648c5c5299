import pytest

from recommenders.rules.negation import NegationRecommender
from tests.markup import suggested

CUES = {
    "not": "Output did [not|negation] rise.",
    "contraction": "Margins did[n't] improve.",
    "curly contraction after an emoji": "📉 We ca[n’t] raise prices.",
    "contraction without apostrophe": "i do[nt] like this stock",
    "contraction in capitals": "[DON'T] BUY THE DIP",
    "cannot": "We can[not] raise prices.",
    "phrase": "The outcome is [by no means] certain.",
    "phrase across a line break": "The loan is [no\r\nlonger] performing.",
    "comparative is not part of the cue": "Costs rose by [no] more than 2%.",
    "neither and nor": "[Neither] sales [nor] profits grew.",
    "no-one": "[No]-one expected a cut.",
    "no before a year": "We gave [no] 2021 guidance.",
    "no before a name": "[No] Treasury bonds were sold.",
    "doubt denied": "There is [no] doubt about demand.",
    "fail to": "The hike [failed] to curb inflation.",
    "failure to": "The [failure] of banks to lend hurt growth.",
    "decline to": "The bank [declined] to comment.",
    "lack": "A [lack] of demand hurt sales.",
    "unable": "We were [unable] to refinance.",
    "few": "Very [few] firms are hiring.",
    "little": "Yields were [little] changed.",
    "zero as a quantity": "The economy showed [zero] growth.",
    "headline": "Fed Sees [No] Need For Further Rate Cuts",
}

NEAR_MISSES = {
    "not only": "Prices not only rose, they doubled.",
    "whether or not": "We will invest whether or not rates fall.",
    "whether ... or not": "We will invest whether rates fall or not.",
    "question tag": "Demand is strong, isn't it?",
    "a few": "A few members dissented.",
    "the past few": "Prices rose over the past few months.",
    "a little": "Growth was a little stronger.",
    "little as small": "It is a nice little business.",
    "fewer and less": "Fewer firms borrowed, and they borrowed less.",
    "place name": "The branch in Little Rock reopened.",
    "place name first": "Little Rock gained two branches.",
    "number": "It is the No. 3 lender in Spain.",
    "number without a stop": "It is the No 1 lender in Spain.",
    "number cut off": "The board issued Statement No.",
    "legal boilerplate": "We face risks including, but not limited to, inflation.",
    "zero-coupon": "They issued zero-coupon bonds.",
    "zero lower bound": "Policy is at the zero lower bound.",
    "zero as a level": "The Fed cut rates to zero.",
    "compound": "It is a no-frills airline.",
    "fail as go bankrupt": "The bank failed in 2008.",
    "decline as fall": "Unemployment declined to 4 percent.",
    "decline before an infinitive of result": "The index declined sharply to close at 90.",
    "no doubt as surely": "Rates will no doubt rise.",
    "nothing but": "We have seen nothing but growth.",
    "deadline": "Payment is due no later than June.",
    "currency": "The deal is worth NT$ 5 billion.",
}


@pytest.mark.parametrize("marked", (CUES | NEAR_MISSES).values(), ids=list(CUES | NEAR_MISSES))
def test_cues(toolkit, marked):
    assert suggested(NegationRecommender(toolkit), marked) == marked


def test_plain_negation_ranks_above_near_negation(toolkit):
    sentence = toolkit.analyzer.sentence("Sales did not rise, and prices barely moved.")
    [[plain, near]] = NegationRecommender(toolkit).find([sentence])
    assert 1 >= plain.score > near.score > 0
    assert (plain.explanation, near.explanation) == ("“not” is a negation word", "“barely” all but negates")
