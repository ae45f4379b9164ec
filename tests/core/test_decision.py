from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.core.remarks import Fix

BALANCE = Clue(Evidence.ARITHMETIC, "the balance follows")
HEADING = Clue(Evidence.WORDING, "its heading says so")
SERIES = Clue(Evidence.PATTERN, "it comes monthly")


def decide(**clues):
    return Decision(Candidate(name, each, Fix(f"Use {name}")) for name, each in clues.items())


def outcome(decision, **options):
    return [(each.kind, [fix.label for fix in each.fixes]) for each in decision.warnings("code", "Text.", **options)]


def test_one_clue_of_a_higher_rank_beats_any_number_of_lower_ones():
    decision = decide(worded=[HEADING] * 5 + [SERIES], proven=[BALANCE])
    assert (decision.choice, decision.evidence, outcome(decision)) == ("proven", Evidence.ARITHMETIC, [])


def test_a_judgement_is_assumed_and_its_fix_reverses_it():
    decision = decide(plain=[], saving=[HEADING, SERIES])
    assert outcome(decision) == [("assumed", ["Use plain"])]
    assert decision.because == " because it comes monthly and its heading says so"


def test_equal_evidence_is_an_open_doubt_with_a_fix_for_each_side():
    decision = decide(first=[HEADING], weak=[], second=[HEADING])
    assert (decision.choice, outcome(decision)) == ("first", [("open", ["Use first", "Use second"])])


def test_a_doubt_too_small_to_matter_is_a_caveat():
    assert outcome(decide(first=[], second=[]), matters=False) == [("caveat", ["Use first", "Use second"])]


def test_arithmetic_that_fits_both_candidates_proves_neither():
    assert outcome(decide(card=[BALANCE, HEADING], bank=[BALANCE])) == [("assumed", ["Use bank"])]


def test_a_clue_against_a_candidate_lowers_it():
    assert decide(worded=[HEADING, BALANCE._replace(supports=False)], plain=[]).choice == "plain"


def test_the_same_value_twice_is_no_doubt():
    assert Decision([Candidate(1, [HEADING]), Candidate(1, [HEADING])]).rivals == []
