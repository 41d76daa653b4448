from games.clubs.membership import join
from games.clubs.organising import make_club


def club_of(owner, *members, private=False, name="Tuesday Club"):
    club = make_club(owner, "127.0.0.1", name, private=private)
    for member in members:
        join(club, member, club.invite)
    return club
