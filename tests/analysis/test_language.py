import pytest

from recommenders.analysis.language import is_foreign

ENGLISH = "The bank said that its margins had not improved, and it expects a weak year. "
GERMAN = "Die Bank teilte mit, dass sich die Margen nicht erholt haben, und rechnet mit einem schwachen Jahr. "
CASES = {
    "German": (GERMAN, True),
    "French": ("La banque prévoit une baisse de ses marges au cours du prochain trimestre.", True),
    "Spanish": ("El banco espera una caída de los beneficios por la subida del petróleo.", True),
    "Italian": ("La banca prevede un calo degli utili nel corso del prossimo anno.", True),
    "Dutch": ("De bank verwacht dat het een zwak jaar wordt voor de export.", True),
    "Finnish": ("Yhtiön liikevaihto kasvoi viime vuonna, mutta tulos jäi heikoksi.", True),
    "Polish": ("Zysk spółki spadł w drugim kwartale, ale sprzedaż wzrosła.", True),
    "Russian": ("Банк ожидает снижения прибыли в следующем году.", True),
    "Chinese": ("央行表示，今年第二季度经济增长有所放缓。", True),
    "a long text behind an English abstract": (ENGLISH * 3 + GERMAN * 200, True),
    "English": (ENGLISH, False),
    "a long text with a foreign quotation": (GERMAN + ENGLISH * 200, False),
    "empty": ("", False),
    "headline": ("Oil slumps, gold rallies, dollar steady", False),
    "capitals": ("EU, UN, LA PORT DE-RISK AS DES MOINES PLANT SHUTS", False),
    "tweet": ("omg $TSLA 📉📉 lol im so done w/ ev stonks smh #de #la @le_monde https://x.example/de/la/un", False),
    "table": ("Revenue\t1,204\t(3.1)%\nEBITDA\t310\tn/a\nNet debt / EBITDA\t2.1x\tn.m.\n" * 50, False),
    "table of foreign names": ("Banco de la Nación 4.1\nCaisse des Dépôts et Consignations 2.2\nVan der Berg 1", False),
    "borrowed words": ("The café's naïve résumé of the début is de facto an exposé.", False),
    "Greek letters in formulas": ("α 0.3 β 1.1 σ 0.2 μ 0.05", False),
    "ligatures and bold letters": ("𝐁𝐑𝐄𝐀𝐊𝐈𝐍𝐆 𝐍𝐄𝐖𝐒 𝐓𝐎𝐃𝐀𝐘: proﬁt ﬂat, inﬂation ﬁrm", False),
    "a name in another script": ("Gazprom (Газпром) cuts exports", False),
}


@pytest.mark.parametrize(("text", "foreign"), CASES.values(), ids=list(CASES))
def test_foreign(text, foreign):
    assert is_foreign(text) is foreign
