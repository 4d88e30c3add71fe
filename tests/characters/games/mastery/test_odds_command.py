import pytest


@pytest.mark.parametrize(
    ("line", "pools", "mean", "chance"),
    [
        ("d12 1D12 --target 14", ["1d12", "1d12"], 13, 11 / 24),
        ("1d12 2d10 --dominance", ["2d6", "2d12"], 20, None),
        ("2d6 --two-handed --bonus -2", ["2d6"], 203 / 24 - 2, None),
        ("1d3 --kind damage --superiority --target 2", ["1d3"], 6, 2 / 3),
        ("1 --kind attack --superiority --impotence --target 1", ["1"], 1, 1),
    ],
)
def test_odds_as_json(command, line, pools, mean, chance):
    answer = command("odds", *line.split(), "--json").answer
    assert answer == {"pools": pools, "mean": pytest.approx(mean, abs=1e-4), "chance": pytest.approx(chance)}


def test_odds_for_people(command):
    assert (
        command("odds", "d12", "d12", "--target", 14).out
        == "Trial: d12 + d12\nMean: 13.00\nChance to meet 14: 45.83%\n"
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("3d7", "“3d7” is not on the die chart"),
        ("4d12 " * 5, "20 dice"),
        ("d6 --bonus 99999999999", "at most 1,000"),
        ("d6 --target high", "invalid int value"),
        ("d6 --kind luck", "invalid choice"),
    ],
)
def test_no_answer_is_one_line(command, line, cause):
    run = command("odds", *line.split(), "--json")
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert cause in run.err
