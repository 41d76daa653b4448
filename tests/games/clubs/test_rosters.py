import pytest

from games.clubs.rosters import read_roster
from games.refusal import Malformed

BOTH = [("Ann Lee", "ann@example.org"), ("Bob O'Neil", "bob@example.org")]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\tann@example.org\r\nBob O'Neil\tbob@example.org\r\n\t\r\n",
        "ann@example.org\tAnn Lee\nBOB@example.org\tBob O'Neil",
        "1\tAnn\tLee\tann@example.org\tSales\n2\tBob\tO'Neil\tbob@example.org\tLegal",
        '\ufeffName,E-mail\nAnn Lee,ann@example.org\n"Bob O\'Neil","bob@example.org"',
        "sep=;\nVorname;Nachname;Team;E-Mail-Adresse\nAnn;Lee;A, B;ann@example.org\n"
        "Bob;O'Neil;;bob@example.org",
        "Team\tEmail\tName\tOther email\nA\tann@example.org\tAnn Lee\ta@example.com\n"
        "B\tbob@example.org\tBob O'Neil",
        'To: Ann Lee <ann@example.org>, "Bob O\'Neil" <bob@example.org>,',
        "'Ann Lee' <ann@example.org>; Bob O'Neil\n <mailto:bob@example.org>;",
        "Ann Lee ann@example.org\nBob O'Neil (bob@example.org)\nann@example.org",
        'Name\tEmail\tNote\n"Ann\r\nLee"\tann@example.org\t"a ""b""\nc"\n'
        "Bob O'Neil\tbob@example.org",
        "Ann Lee - ann@example.org.\nBob O'Neil [mailto:bob@example.org]",
        "\u202aAnn Lee\u202c\xa0<ann@example.org>\n“Bob O'Neil” <bob@example.org>",
    ],
)
def test_the_same_people_are_read_however_they_were_copied(text):
    roster = read_roster(text)
    assert (roster.people, roster.bad_rows) == (BOTH, [])


@pytest.mark.parametrize(
    ("text", "people"),
    [
        ("a@example.org, b@example.org;c@example.org", [("", f"{n}@example.org") for n in "abc"]),
        (
            'Lee, Ann <a@example.org>; "Li, Bo" <b@example.org>; c@example.org',
            [("Lee, Ann", "a@example.org"), ("Li, Bo", "b@example.org"), ("", "c@example.org")],
        ),
        ('"a@example.org" <a@example.org>', [("", "a@example.org")]),
        ('"Lee, Ann",o\'lee+cards@example.org', [("Lee, Ann", "o'lee+cards@example.org")]),
    ],
)
def test_commas_and_bare_addresses(text, people):
    assert read_roster(text).people == people


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Cy\tcy at example.org", "no e-mail address"),
        ("Cy\tcy@example", "not an e-mail address"),
        ("Cy\tcy@example,org", "not an e-mail address"),
        ("Cy\tcy@example.org\tcy@example.com", "more than one"),
        ("Cy Young\tSales\tcy@example.org", "which columns"),
        ("Cy\tann@example.org", "Ann Lee has the same address"),
        ("J\ufffdrg\tj@example.org", "lost in copying"),
        (f"{'x' * 61}\tx@example.org", "1 to 60"),
    ],
)
def test_a_bad_row_is_named_with_its_cause_and_the_others_are_read(row, cause):
    roster = read_roster(f"Ann Lee\tann@example.org\n{row}\nBob O'Neil\tbob@example.org")
    [bad] = roster.bad_rows
    assert (roster.people, bad.text, cause in bad.cause.message) == (BOTH, row, True)


def test_a_name_without_its_address_in_a_list_is_a_bad_row():
    roster = read_roster("Ann Lee <ann@example.org>; Cy; Bob O'Neil <bob@example.org>; Di")
    assert (roster.people, [row.text for row in roster.bad_rows]) == (BOTH, ["Cy", "Di"])


@pytest.mark.parametrize(
    "text",
    [
        " \n",
        "a@example.org\n" * 502,
        ",".join(f"{n}@example.org" for n in range(501)),
        "a" * 200_000,
    ],
    ids=["empty", "lines", "one line", "one word"],
)
def test_nothing_or_too_much_is_refused(text):
    with pytest.raises(Malformed, match="Paste at"):
        read_roster(text)
