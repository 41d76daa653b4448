"""The page on which a solution is pasted, checked and watched."""

import re
from urllib.parse import urlencode

import pytest
from django.utils.html import strip_tags

from frontend.reviews.paste_form import MAX_PASTED_BYTES
from games import notation, rules, solver
from tests.support.samples import sample
from tests.support.variants import SEAHAVEN

pytestmark = pytest.mark.django_db


def paste(client, solution, start="", **more):
    """As a browser sends it."""
    form = urlencode({"solution": solution.replace("\n", "\r\n"), "start": start, **more})
    return client.post("/solutions", form, content_type="application/x-www-form-urlencoded")


def verdict(page):
    assert page.status_code == 200
    shown = re.search(r'<p id="verdict".*?</p>', page.text, re.DOTALL)
    return " ".join(strip_tags(shown[0]).split())


@pytest.mark.parametrize(
    ("solution", "start", "expected"),
    [
        (sample("run-together.txt"), "", "Wins in 36 moves. Auto-play is on."),
        (sample("fc-solve-long.txt"), "", "Wins in 117 moves."),
        (sample("fc-solve-default.txt"), "", "Wins in 12 moves."),
        (sample("fc-solve-sentences.txt"), sample("small-nogap.board"), "Wins in 12 moves."),
        ("1h", "Foundations: C-K D-K H-K S-Q\n: KS", "Wins in 1 move."),
    ],
    ids=["a deal", "over 16 KiB", "pictures", "sentences", "one move"],
)
def test_a_correct_solution_is_declared_correct(client, solution, start, expected):
    assert verdict(paste(client, solution, start)).startswith(expected)


def test_a_line_that_is_watched_up_to_its_bad_move_is_not_called_a_win(client):
    assert verdict(paste(client, "5a 5a", "1", anyway="yes")).startswith("Does not win.")


def test_output_just_over_the_limit_is_refused_by_name_and_kept(client):
    output = sample("fc-solve-long.txt")
    page = paste(client, (output * 6)[: MAX_PASTED_BYTES + 1])
    assert page.status_code == 400
    assert "over the limit of 128 KiB" in page.text
    assert "Move: 6h" in page.text


def test_a_line_break_counts_as_one_character(client):
    solution = sample("run-together.txt")
    padded = solution + (" " * 99 + "\n") * 1000
    padded += " " * (MAX_PASTED_BYTES - len(padded.encode()))
    assert verdict(paste(client, padded)).startswith("Wins in 36 moves.")


@pytest.mark.parametrize(
    ("heading", "start", "variant"),
    [("#5521 seahaven", "", ""), ("", "5521", "seahaven"), ("", "Seahaven Towers #5521", "")],
)
def test_the_variant_comes_from_the_moves_the_deal_or_the_menu(client, heading, start, variant):
    line = solver.solve(rules.deal(5521, SEAHAVEN)).line
    moves = notation.write_solution(line, 5521).partition("\n")[2]
    page = paste(client, f"{heading}\n{moves}", start, variant=variant)
    assert verdict(page).startswith(f"Wins in {len(line.moves)} moves.")
    assert page.context["line"]["variant"] == "seahaven"


def test_two_variants_are_refused_and_the_menu_keeps_its_choice(client):
    page = paste(client, "#1 seahaven\n1a", variant="8x2")
    assert (page.status_code, "Both FreeCell 8×2 and Seahaven" in page.text) == (400, True)
    assert '<option value="8x2" selected>' in page.text
