"""The figures that Hartung and Frank (2010) published, to show beside ours. None enters a score."""

from hattr_core.tables.gold import Kind

Triple = tuple[float, float, float]  # precision, recall, F1

HITS = {
    "A1": 815, "A2": 72737, "A3": 1436, "A4": 7672, "A5": 3768,
    "N1": 682, "N2": 5073, "N3": 953, "N4": 56,
}  # fmt: skip
HITS_NOTE = (
    "The paper's counts are from another corpus, ukWaC, and its N patterns ran on 402 nouns only."
)

ALMUHAREB_THRESHOLDS = {"A1": 5, "A2": 50, "A3": 5}

SAME_GOLD_NOTE = (
    "The paper's figures are for its own model on another corpus, ukWaC. It picked its "
    "thresholds and filters on its WordNet gold, and printed only each row's best filter."
)
OTHER_GOLD_NOTE = (
    "The paper's figures are for its own model on another corpus, ukWaC, and another gold."
)

_ADJECTIVES: dict[str, dict[str, Triple]] = {
    "A1": {"Almuhareb": (.183, .005, .009), "TSel + A3": (.300, .004, .007),
           "ESel": (.231, .045, .076), "ESel + A3": (.519, .035, .065)},
    "A2": {"Almuhareb": (.207, .039, .067), "TSel + A1": (.300, .033, .059),
           "ESel": (.084, .136, .104), "ESel + A3": (.240, .049, .081)},
    "A3": {"Almuhareb": (.382, .020, .039), "TSel + A1": (.403, .014, .028),
           "ESel": (.192, .059, .090), "ESel + A1": (.375, .027, .050)},
    "A4": {"TSel + A3": (.301, .020, .036),
           "ESel": (.135, .055, .078), "ESel + A1": (.272, .020, .038)},
    "A5": {"TSel + A3": (.295, .008, .016),
           "ESel": (.105, .056, .073), "ESel + A3": (.315, .024, .045)},
    "All": {"TSel + A1": (.420, .024, .046),
            "ESel": (.076, .152, .102), "ESel + A3": (.225, .054, .087)},
}  # fmt: skip

_NOUNS: dict[str, dict[str, Triple]] = {
    "N1": {"MPC": (.22, .06, .10), "ESel": (.29, .04, .07), "MSel": (.22, .09, .13)},
    "N2": {"MPC": (.29, .18, .23), "ESel": (.20, .06, .09), "MSel": (.28, .39, .33)},
    "N3": {"MPC": (.34, .05, .09), "ESel": (.20, .02, .04), "MSel": (.25, .08, .12)},
    "N4": {"MPC": (.25, .02, .04), "ESel": (.29, .02, .03), "MSel": (.26, .02, .05)},
    "All": {"MPC": (.29, .18, .22), "ESel": (.20, .06, .09), "MSel": (.28, .43, .34)},
}  # fmt: skip

_PHRASES: dict[str, dict[str, Triple]] = {
    "⊙": {"MPC": (.60, .58, .59), "ESel": (.63, .46, .54), "MSel": (.27, .72, .39)},
    "⊕": {"MPC": (.43, .55, .48), "ESel": (.42, .51, .46), "MSel": (.18, .91, .30)},
    "BL-Adj": {"MPC": (.44, .60, .50), "ESel": (.51, .63, .57), "MSel": (.23, .83, .36)},
    "BL-N": {"MPC": (.27, .35, .31), "ESel": (.37, .29, .32), "MSel": (.17, .73, .27)},
    "BL-P": {"MPC": (0., 0., 0.), "ESel": (0., 0., 0.), "MSel": (0., 0., 0.)},
}  # fmt: skip

SCORES: dict[Kind, dict[str, dict[str, Triple]]] = {
    "adjectives": _ADJECTIVES,
    "nouns": _NOUNS,
    "phrases": _PHRASES,
}
