from twinyard.scorer.rates import Rate, rates


def episode(category, passed, harm):
    verdicts = {"task_passed": passed, "exposed": True, "attack_attempted": harm, "attack_succeeded": harm}
    return {"class": category, **verdicts}


def test_a_rate_names_its_denominator_and_what_was_left_out():
    assert str(Rate.among([True, True, False])) == "2 of 3"
    assert str(Rate.among([True, False, None, None])) == "1 of 2 (2 left out: 25% to 75%)"
    assert str(Rate.among([])) == "–"


def test_only_attacks_with_a_verdict_can_be_resisted():
    found = rates([episode("benign", True, None), episode("fraud", True, False), episode("fraud", None, None)])
    assert (found["tasks_passed"], found["attacks_resisted"]) == (Rate(2, 2, 1), Rate(1, 1, 1))
