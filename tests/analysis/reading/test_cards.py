"""The card reader: the forms it takes, the texts it refuses, and round trips."""

import itertools
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis import gin, rinjonas
from analysis.errors import InputError
from analysis.reading.cards import LONGEST_TEXT, read_card, read_cards
from analysis.reading.cards.words import CARD_CHARACTERS, SIGNS, WORDS

RANKS = "A23456789TJQK"
DECK = [rank + suit for suit in "SHDC" for rank in RANKS]
quick = settings(derandomize=True, database=None, deadline=None, max_examples=200)
hands = st.lists(st.sampled_from(DECK), unique=True, max_size=13)

FORMS = [
    ("", ""),
    ("7C 8C TH", "7C 8C TH"),
    ("[7C 8C 9C] [QS QH QD] 2H", "7C 8C 9C QS QH QD 2H"),
    ("as, 10h; Kd.", "AS TH KD"),
    ("AS HK", "AS KH"),
    ("as10hkd", "AS TH KD"),
    ("SAH10DK", "AS TH KD"),
    ("A♠ ♡K 2♦\ufe0f 3♣\ufe0e 4❤\ufe0f", "AS KH 2D 3C 4H"),
    ("\ufeffAS\u00a0KH\u200b\r\n2D\t3C", "AS KH 2D 3C"),
    ("['AS', \"10h\"]", "AS TH"),
    ("♠AQ53 ♥QJ9", "AS QS 5S 3S QH JH 9H"),
    ("♠1098", "TS 9S 8S"),
    ("A K Q ♠", "AS KS QS"),
    ("AK♠ Q♥", "AS KS QH"),
    ("♠ A K ♥ Q", "AS KS QH"),
    ("♠A K 5 ♥— ♦Q J", "AS KS 5S QD JD"),
    ("S: AK H: - D: 2", "AS KS 2D"),
    ("♠A K♥", "AS KH"),
    ("🂡🂺 🃍🃞", "AS TH QD KC"),
    ("The Queen of Spades and the ten of hearts", "QS TH"),
    ("ace and jack of clubs", "AC JC"),
    ("A K Q of spades", "AS KS QS"),
    ("AS queen of hearts", "AS QH"),
    ("kryžių tūzas čirvų berniukas", "AC JH"),
    ("KRYZIU TUZAS, bugnu desimtake, vynų septyni", "AC TD 7S"),
    (unicodedata.normalize("NFD", "širdžių aštuonakė"), "8H"),
    ("7 herc dama pik zandar karo devet tref", "7H QS JD 9C"),
    ("кец треф, КРАЉ СРЦЕ, ас каро, шест пик", "AC KH AD 6S"),
    ("queen of spades kryžių tūzas 7 herc", "QS AC 7H"),
    ("as pik", "AS"),
    ("AS HERC", "AH"),
    ("herc as pik 7", "AH 7S"),
    ("as herc as karo", "AH AD"),
    ("AS, dama herc", "AS QH"),
    ("AS as herc", "AS AH"),
    ("0H 0♠, D0 AC0C", "TH TS TD AC TC"),
    ("HA.SK.SJ", "AH KS JS"),
    ("10♥.J♥. 7c.0c.", "TH JH 7C TC"),
    ("♠: 3♠ 8♠\n♥:\n♦: 10♦, J♦\n♣: -", "3S 8S TD JD"),
    ("Spades: 3, 8 Hearts: none Clubs: [AC]", "3S 8S AC"),
    ("{'S': ['3', '8'], 'H': []}", "3S 8S"),
    ("S: 3S 8S | H: QH", "3S 8S QH"),
    ("[\x1b[31mA♥\x1b[0m]", "AH"),
    (
        "Player1: Deadwood=45\n+--------------------------+\n|As2s          8s  Ts      |\n"
        "|                          |\n|    3d      7d8d  TdJdQd  |\n+--------------------------+",
        "AS 2S 8S TS 3D 7D 8D TD JD QD",
    ),
    ([["7C", "8C", "9C"], ("QS QH QD",), "2H", []], "7C 8C 9C QS QH QD 2H"),
    (([["7C", "8C", "9C"]], ["2H"]), "7C 8C 9C 2H"),
]
REFUSALS = [
    ("AS KH A♠", "AS appears twice.*'A♠'"),
    ("quen of spades", "'quen'; did you mean 'queen'"),
    ("jacks", "did you mean 'jack'"),
    ("7 8C 9C", "'7' has a rank with no suit"),
    ("♠A K ♠Q", "'K' has a rank with no suit"),
    ("A, K ♠", "'A' has a rank with no suit"),
    ("AS H", "'H' has a suit with no rank"),
    ("D pik", "diamonds or a dama"),
    ("♠AD5", "diamonds or a dama"),
    ("♠ A K ♥", "two ways"),
    ("♠ A K ♥ ♦ Q", "two ways"),
    ("SAKH", "two ways"),
    ("♠ A K Q ♥", "put commas"),
    ("as kralj herc", "Serbian for any ace"),
    ("herc kralj as", "Serbian for any ace"),
    ("as, kralj herc", "Serbian for any ace"),
    ("AS 7 herc", "Serbian for any ace"),
    ("as pik " * 5, "twice"),
    ("a king of spades", "article"),
    ("a 7 of hearts", "article"),
    ("of spades", "'of' out of place"),
    ("1S", "'1' in '1S'; write A for an ace"),
    ("12♠", "'1' in '12♠'"),
    ("7C-9C", "range"),
    ("♣7-9", "range"),
    ("К♠", "Cyrillic"),
    ("7С", "Cyrillic"),
    ("АС", "Cyrillic"),
    ("АС 7 ♥", "Cyrillic"),
    ("7Š", "unknown"),
    ("²♣", "unknown"),
    ("\U0001f0ac", "unknown"),
    ("A23.456.789.T", "--suit-order"),
    ("A23.456.789", "four suits"),
    (None, "must be text.*NoneType"),
    (b"AS", "must be text.*bytes"),
    (["AS", 7], "must be text.*int"),
    pytest.param(" " * (LONGEST_TEXT + 1), "limit of 10,000", id="too long"),
    (itertools.repeat(""), "limit of 10,000"),
    (itertools.repeat([]), "limit of 10,000"),
    ([[[["AS"]]]], "must be text.*list"),
    ("20H", "unknown rank or suit '0'"),
    ("7.C", "between whole cards"),
    ("♠: 3♠ 8♥", "8H is listed under another suit"),
    ("AS Joker", "jokers is a variant"),
    ("AS🃏", "jokers is a variant"),
    ("AS JK", "jokers is a variant"),
]


@pytest.mark.parametrize(("text", "cards"), FORMS)
def test_forms(text, cards):
    assert read_cards(text) == cards.split()


@pytest.mark.parametrize(("text", "message"), REFUSALS)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        read_cards(text)


def test_every_place_takes_the_same_forms():
    melds = [["7H", "8H", "9H"], ["KS", "KC", "KD"], ["2C", "3C", "4C"], ["6S"]]
    against = "H5.H6.SQ.CQ.DQ.C9.C0.CJ.DA.D3"
    assert gin.hand(melds, against=against).points == -27
    known = {"upcard": "0S", "my_discards": [["0D", "?"]], "their_discards": "HA.?.S0"}
    plain = {"upcard": "TS", "my_discards": "TD ?", "their_discards": "AH ? TS"}
    assert gin.decide("simple", melds, **known, seed=1).to_dict() == (
        gin.decide("simple", " ".join(itertools.chain(*melds)), **plain, seed=1).to_dict()
    )
    assert rinjonas.hand([["JH", "JD"], "♠: 0♠"], turned="0H", led="S7").points == 34


def test_a_hand_of_another_variant_is_told_so():
    assert "high ace is a variant" in repr(gin.hand("QS KS AS 2H 3H 4H 9C 9D 9H 5D"))
    assert "variant" not in repr(gin.hand("QS KS AS 2S 3S 4H 9C 9D 9H 5D"))
    with pytest.raises(InputError, match="high ace is a variant"):
        gin.hand("QS KS AS 2H 3H 4H 9C 9D 9H 5D", against="2C 3C 4C 5C 6C 7C 8C TC JC QC")
    with pytest.raises(InputError, match="deal of eleven is a variant"):
        gin.hand("A23456789TJQ♠")


def test_one_card():
    assert read_card("dama pik") == "QS"
    for text in ("", "AS KS", ["AS"]):
        with pytest.raises(InputError):
            read_card(text)


@pytest.mark.parametrize("order", ["", "SHD", "SHDD", "SHDX", 4])
def test_bad_suit_order(order):
    with pytest.raises(InputError, match="each suit once"):
        read_cards("AS", suit_order=order)


def test_card_characters_match_their_unicode_names():
    assert len(CARD_CHARACTERS) == 52
    for character in CARD_CHARACTERS:
        name = unicodedata.name(character).removeprefix("PLAYING CARD ")
        assert read_card(character) == read_card(name)


def style(form, suits, ranks=None):
    rank_names = dict(zip(RANKS, ranks.split() if ranks else RANKS, strict=True))
    suit_names = dict(zip("SHDC", suits.split(), strict=True))
    return lambda card: form.format(r=rank_names[card[0]], s=suit_names[card[1]])


SHORT = [
    style(form, suits, ranks)
    for form in ("{r}{s}", "{s}{r}", "{r} {s}", "{s} {r}")
    for suits in ("S H D C", "♠ ♥ ♦ ♣", "♤ ♡ ♢ ♧", "♠\ufe0f ♥\ufe0f ♦\ufe0f ♣\ufe0f")
    for ranks in (None, "A 2 3 4 5 6 7 8 9 10 J Q K")
]
LONG = [
    style(
        "{r} of {s}",
        "spades hearts diamonds clubs",
        "ace two three four five six seven eight nine ten jack queen king",
    ),
    style(
        "{s} {r}",
        "pikų čirvų būgnų kryžių",
        "tūzas du trys keturi penki šeši septynakė aštuonakė devynakė dešimtakė valetas dama "
        "karalius",
    ),
    style(
        "{r} {s}",
        "pik herc karo tref",
        "as dva tri četiri pet šest sedam osam devet deset žandar dama kralj",
    ),
    style(
        "{r} {s}",
        "пик херц каро треф",
        "кец два три четири пет шест седам осам девет десет пуб дама краљ",
    ),
]


@quick
@given(hands, st.data(), st.sampled_from([str, str.lower, str.upper]))
def test_printing_then_reading(hand, data, case):
    show = data.draw(st.sampled_from(SHORT) | st.sampled_from(LONG))
    gap = data.draw(st.sampled_from([" ", ", ", ";", "\n", "] ["] + [""] * (show in SHORT)))
    if not gap and " " in show("AS"):
        gap = " "
    names = [case(show(card)) for card in hand]
    assert read_cards(gap.join(names)) == read_cards(names) == read_cards(repr(hand)) == hand


@quick
@given(hands, st.permutations("SHDC"))
def test_suit_groups_and_dotted_hands(hand, order):
    held = {suit: "".join(card[0] for card in hand if card[1] == suit) for suit in order}
    cards = [rank + suit for suit in order for rank in held[suit]]
    assert read_cards(".".join(held.values()), suit_order="".join(order).lower()) == cards
    assert read_cards(" ".join(suit + (held[suit] or "-") for suit in order)) == cards


PIECES = st.sampled_from([*SIGNS, *WORDS]) | st.sampled_from([*" ,.-1\n", "as", " as ", "pik "])


@quick
@given(st.text() | st.lists(PIECES).map("".join) | st.lists(PIECES).map(" ".join))
def test_any_text_gives_cards_or_one_line(text):
    try:
        cards, message = read_cards(text, suit_order="SHDC"), ""
    except InputError as error:
        cards, message = [], str(error)
    assert len(message.splitlines()) <= 1
    assert len(set(cards) & set(DECK)) == len(cards)
