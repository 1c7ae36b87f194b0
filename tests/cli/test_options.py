from argparse import Namespace

import pytest

from facilitator.cli.options import plan_fields


@pytest.mark.parametrize(
    "typed",
    [
        "Ann,Ben,Cy",
        "Ann, Ben and Cy",
        "Ann, Ben, and Cy",
        "Ann; Ben; Cy;",
        "Ann, Ben & Cy",
        "Ann AND Ben and Cy",
        "Ann + Ben + Cy",
        "Ann/Ben/Cy",
        " Ann Ben  Cy ",
        "Ann\r\nBen\r\nCy\r\n",
        "Ann，Ben、Cy",
        "Ann, Ben and Cy.",
        "'Ann,Ben,Cy'",
        "“Ann, Ben, Cy”",
        "Ann,\nBen,\n\nCy",
        "\u202aAnn,Ben\u200b,Cy",
    ],
)
def test_players_as_people_list_them(typed):
    assert plan_fields(Namespace(players=typed))["players"] == ("Ann", "Ben", "Cy")


@pytest.mark.parametrize("typed", ["Ann:31; Ben : 28 and Cy", "Ann (31), Ben(28) and Cy", "Ann:31 Ben:28 Cy"])
def test_ages_as_people_give_them(typed):
    assert plan_fields(Namespace(players=typed)) == {"players": ("Ann", "Ben", "Cy"), "ages": {"Ann": 31, "Ben": 28}}


def test_a_number_after_every_name_is_an_age():
    assert plan_fields(Namespace(players="Ann 31, Mary Jo 8 and Cy 45"))["ages"] == {"Ann": 31, "Mary Jo": 8, "Cy": 45}


@pytest.mark.parametrize("separator", [",", "\t"])
@pytest.mark.parametrize(
    "names",
    [
        ("Mum and Dad", "Mary Jo", "Andy"),
        ("Sandy", "Player 2", "Anderson"),
        ("Player 1", "Player 2", "Player 3"),
        ("O'Neil", "Ann A.", "Ann B."),
        ("Mary Jo",),
    ],
)
def test_names_stay_whole(names, separator):
    assert plan_fields(Namespace(players=separator.join(names)))["players"] == names
