import pytest

from recommenders.errors import InputError
from recommenders.events.recommender import MentionRecommender
from recommenders.options import Options
from recommenders.toolkit import Toolkit
from tests.markup import suggested
from typesystems.events import CUE_TYPES, ENTITY_TYPES, EVENT_TYPES

TRIGGERS = {
    "a movement": "Wheat prices [fell|MOVEMENT_DOWN_LOSS] on Monday.",
    "a caused movement": "Codelco [cut|CAUSE_MOVEMENT_DOWN_LOSS] output.",
    "an amount is no object": "Palm oil stocks [shrank|MOVEMENT_DOWN_LOSS] 6%.",
    "an object makes it caused": "The drought [shrank|CAUSE_MOVEMENT_DOWN_LOSS] the crop.",
    "lower as a verb": "The bank will [lower|CAUSE_MOVEMENT_DOWN_LOSS] its forecast.",
    "lower as an adjective": "Mills welcomed [lower|MOVEMENT_DOWN_LOSS] prices.",
    "a price weakens": "Zinc prices [weakened|MOVEMENT_DOWN_LOSS].",
    "demand weakens": "Zinc demand [weakened|SLOW_WEAK].",
    "a price rebounds": "Gas futures [rebounded|MOVEMENT_UP_GAIN].",
    "the economy rebounds": "The economy [rebounded|GROW_STRONG].",
    "up with an amount": "Silver was [up|MOVEMENT_UP_GAIN] 2% at noon.",
    "up as a particle": "The board set up a committee on prices.",
    "a repeated direction": "Cocoa [slipped|MOVEMENT_DOWN_LOSS] lower.",
    "a high": "Tin touched a two-year [high|POSITION_HIGH].",
    "high as an adjective": "The mine has high standards.",
    "strong needs a theme": "She made a strong case.",
    "the season": "The mill reopens in the fall.",
    "a deficit of goods": "The nickel market is in [deficit|SHORTAGE].",
    "a deficit of money": "The budget deficit was debated.",
    "the longer phrase": "The [trade war|TRADE_FINANCIAL_TENSION] goes on.",
    "a cue is no event": "[Tensions|GEOPOLITICAL_TENSION] rose in the Gulf.",
    "a headline": "Iron Ore [Slumps|MOVEMENT_DOWN_LOSS] As Steel Demand [Weakens|SLOW_WEAK]",
    "a headline of short words": "Gas [Dips|MOVEMENT_DOWN_LOSS] On Mild May Weather",
    "declining is refusing": "The miner declined to comment on its prices.",
    "declining to a level": "Copper [declined|MOVEMENT_DOWN_LOSS] to $8,000 a tonne.",
    "ended up with an amount": "Gold ended [up|MOVEMENT_UP_GAIN] 1.2% on Friday.",
    "ended up doing": "The mill ended up paying $4 million.",
    "off with an amount": "Corn was [off|MOVEMENT_DOWN_LOSS] 5 cents at noon.",
    "a theme is low": "Wheat stocks are [low|POSITION_LOW].",
    "a participle as a noun": "The strike led to a [halving|MOVEMENT_DOWN_LOSS] in nickel output.",
    "a participle that is no event": "Demand in advanced economies is discussed.",
    "a direction is not intensified": "Tin [rose|MOVEMENT_UP_GAIN] to $900 a tonne, [up|MOVEMENT_UP_GAIN] from $870.",
    "emoji and a line break": "📉 Corn\nprices [tumbled|MOVEMENT_DOWN_LOSS].",
}
ENTITIES = {
    "commodities join": "[Brent crude oil|COMMODITY] [futures|FINANCIAL_ATTRIBUTE] were quiet.",
    "lead the metal": "They mine [zinc|COMMODITY] and [lead|COMMODITY].",
    "lead the verb": "That may lead to trouble.",
    "fuel the verb": "Rumours fuel the debate.",
    "a price": "It cost [$2.85/MMBtu|PRICE_UNIT], then [€41.50 per megawatt hour|PRICE_UNIT].",
    "a tokenised price": "It cost [$ 2.85 / bbl|PRICE_UNIT] , then [USD71 .25 a barrel|PRICE_UNIT] .",
    "a currency after the figure": "It cost [3,900 yuan per tonne|PRICE_UNIT].",
    "money": "They paid [$4 billion|MONEY] and [5-1/4 cents|MONEY].",
    "a vague percentage": "It was [about 3 per cent|PERCENTAGE] or [2.5%|PERCENTAGE] or [4 %|PERCENTAGE].",
    "a rate": "It pumps [400,000 barrels per day (bpd)|PRODUCTION_UNIT].",
    "a quantity": "It holds [87 Bcf|QUANTITY] and a [2.4-million-bushel|QUANTITY] lot.",
    "a year ago is no rate": "It held [9 million tonnes|QUANTITY] [a year ago|DATE].",
    "a bare number": "The count came to [412|NUMBER].",
    "a count of other things": "They asked three analysts.",
    "dates": "It shut on [Friday|DATE], in [the week ended Oct. 3|DATE] and in [mid-2019|DATE].",
    "may the verb": "They may meet in [May|DATE].",
    "durations": "It shut for [two years|DURATION] and for a [third straight day|DURATION].",
    "a country needs its capital": "[Turkey|COUNTRY] sent us a turkey.",
    "places": "[Chilean|NATIONALITY] ships reached [Texas|STATE_OR_PROVINCE] from the [Black Sea|LOCATION].",
    "a name with its abbreviation": "The [London Metal Exchange (LME)|ORGANIZATION] was shut.",
    "unlisted names": "[Maria Keller|PERSON] chairs [Northern Copper Corp|ORGANIZATION] now.",
    "weather": "A [drought|PHENOMENON] hurt [farmers|GROUP].",
    "a banned activity": "There is a ban on [drilling near the coast|OTHER_ACTIVITIES].",
    "a banned attribute": "There is a ban on [exports|FINANCIAL_ATTRIBUTE].",
    "a web address": "See https://example.com/oil/2019 for more.",
}
CUES = {
    "one of each": "Mills [will|MODALITY_CUE] [not|POLARITY_CUE] cut output [further|INTENSITY_CUE].",
    "a movement word as a cue": "Supply fears [eased|INTENSITY_CUE].",
    "no event, no cue": "The minister will not speak.",
}
CASES = {
    name: (marked, labels)
    for table, labels in ((TRIGGERS, EVENT_TYPES), (ENTITIES, ENTITY_TYPES), (CUES, CUE_TYPES))
    for name, marked in table.items()
}


@pytest.mark.parametrize(("marked", "labels"), CASES.values(), ids=list(CASES))
def test_mentions(reader, marked, labels):
    assert reader.mentions(marked, labels) == marked


def test_an_argument_outranks_the_same_entity_elsewhere(reader):
    sentences = [reader.sentence("Gold rose."), reader.sentence("Gold is yellow.")]
    [argument, _], [bystander] = reader.catalog.get("events").find(sentences)
    assert argument.score > bystander.score


def with_rows(folder, **files):
    for name, rows in files.items():
        (folder / f"{name}.csv").write_text(rows)
    return MentionRecommender(Toolkit(Options(data_dir=folder, lexicon_dir=folder)))


def test_users_add_commodities_units_and_triggers(tmp_path):
    recommender = with_rows(
        tmp_path,
        event_entities="phrase,label\nsaffron,commodity\n",
        event_units="phrase,label\nmaund,goods\n",
        event_triggers="phrase,label\nzoom,movement_up_gain\n",
    )
    marked = "The [saffron|COMMODITY] [zoomed|MOVEMENT_UP_GAIN] to [$90 a maund|PRICE_UNIT]."
    assert suggested(recommender, marked) == marked


def test_a_mistyped_event_type_is_named(tmp_path):
    with pytest.raises(InputError, match=r"(?i)shrink.*lowering|lowering.*caused|caused.*lowering"):
        suggested(with_rows(tmp_path, event_triggers="phrase,caused\nshrink,lowering\n"), "Frost will shrink the crop.")
