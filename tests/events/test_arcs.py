import pytest

UP, DOWN, CUT = "MOVEMENT_UP_GAIN", "MOVEMENT_DOWN_LOSS", "CAUSE_MOVEMENT_DOWN_LOSS"
ATTRIBUTE = "FINANCIAL_ATTRIBUTE"

CASES = {
    "amounts by their preposition": (
        f"Tin [rose|{UP}] by [2%|PERCENTAGE] to [$30|MONEY] from [$29|MONEY].",
        {"rose DIFFERENCE 2%", "rose FINAL_VALUE $30", "rose INITIAL_VALUE $29"},
    ),
    "three kinds of date": (
        f"Corn for [July|DATE] delivery [fell|{DOWN}] on [Monday|DATE] to its [lowest|POSITION_LOW] since [2020|DATE].",
        {"fell CONTRACT_DATE July", "fell REFERENCE_POINT_TIME Monday", "lowest INITIAL_REFERENCE_POINT 2020"},
    ),
    "each clause keeps its own": (
        f"[Gold|COMMODITY] [rose|{UP}], while [silver|COMMODITY] [fell|{DOWN}].",
        {"rose ITEM Gold", "fell ITEM silver"},
    ),
    "a supplier": (
        f"[Codelco|ORGANIZATION] [cut|{CUT}] [output|{ATTRIBUTE}].",
        {"cut SUPPLIER_CONSUMER Codelco", "cut ATTRIBUTE output"},
    ),
    "a forecaster": (
        f"The [USDA|ORGANIZATION] [cut|{CUT}] its [global|LOCATION] [estimate|FORECAST_TARGET].",
        {"cut FORECASTER USDA", "cut TYPE global", "cut FORECAST estimate"},
    ),
    "an exchange": (f"Zinc [fell|{DOWN}] on the [LME|ORGANIZATION].", {"fell PLACE LME"}),
    "both sides of an embargo": (
        "[Japan|COUNTRY] imposed [sanctions|EMBARGO] on [Russia|COUNTRY].",
        {"sanctions IMPOSER Japan", "sanctions IMPOSEE Russia"},
    ),
    "an imposer after by": ("An [embargo|EMBARGO] by [Japan|COUNTRY] began.", {"embargo IMPOSER Japan"}),
    "parties": (
        "The [trade war|TRADE_FINANCIAL_TENSION] with [China|COUNTRY] goes on.",
        {"trade war PARTICIPATING_COUNTRIES China"},
    ),
    "unrest takes a place and no amount": (
        "[Riots|CIVIL_UNREST] in [Peru|COUNTRY] cost [$2 million|MONEY].",
        {"Riots PLACE Peru"},
    ),
    "a dateline is no argument": (f"[LONDON|STATE_OR_PROVINCE] ([Reuters|ORGANIZATION]) - Tin [fell|{DOWN}].", set()),
    "a cue goes to its own trigger": (
        f"Tin [fell|{DOWN}], but it [could|MODALITY_CUE] [rise|{UP}].",
        {"rise CUE could"},
    ),
    "due to": (f"Gas [rose|{UP}] due to a [shortage|SHORTAGE].", {"shortage CAUSE rose"}),
    "led to": (f"The [glut|OVERSUPPLY] led to a [drop|{DOWN}].", {"glut CAUSE drop"}),
    "as": (f"Wheat [rose|{UP}] as exports [fell|{DOWN}].", {"fell CAUSE rose"}),
    "amid, with the outer event as the cause": (
        f"Oil [fell|{DOWN}] amid [worries|NEGATIVE_SENTIMENT] about [weak|SLOW_WEAK] demand.",
        {"worries CAUSE fell"},
    ),
    "a subject causes": (f"The [embargo|EMBARGO] has [reduced|{CUT}] exports.", {"embargo CAUSE reduced"}),
    "despite": (f"Oil [rose|{UP}] despite a [glut|OVERSUPPLY].", set()),
    "a mere sequence": (f"Oil [rose|{UP}] after [falling|{DOWN}] on Monday.", set()),
    "labels in another case, foreign or missing": (
        "[Gold|commodity] [prices|Term] [rose|Movement_Up_Gain] [2%].",
        {"rose ITEM Gold"},
    ),
}


@pytest.mark.parametrize(("marked", "arcs"), CASES.values(), ids=list(CASES))
def test_arcs(reader, marked, arcs):
    assert reader.arcs(marked) == arcs
